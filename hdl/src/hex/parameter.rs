use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

/// A [`Constant`] that has a default, so that a constructor need name only what it sets.
pub struct Parameter<T: Synth>(Constant<T>);

impl<T: Synth> Parameter<T> {
    pub fn val(&self) -> T {
        self.0.val()
    }
}

impl<const N: usize> Parameter<Bits<N>> {
    pub fn new(value: impl TryInto<u64>) -> Self {
        Parameter(Constant::new(bits(value.try_into().ok().expect("no parameter is negative"))))
    }

    /// A row with every cell of the board set.
    pub fn full_row(size: Size) -> Self {
        Self::new((1_u32 << size.get()) - 1)
    }
}

impl<T: Synth> Default for Parameter<T> {
    fn default() -> Self {
        Parameter(Constant::new(T::default()))
    }
}

impl<T: Synth> Logic for Parameter<T> {
    fn update(&mut self) {}
}

impl<T: Synth> Block for Parameter<T> {
    fn connect_all(&mut self) {}

    fn update_all(&mut self) {}

    fn has_changed(&self) -> bool {
        false
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        self.0.accept(name, probe);
    }
}
