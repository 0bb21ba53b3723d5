//! Rust's constants, for use in logic.

use rust_hdl::prelude::*;

/// Declares `Constants`. A block that has a field of that type may use these constants in its
/// `update` wherever it could use a loop's index, and [`emit`](crate::verilog::emit) writes in their
/// values. `NAME.val()` serves as an operand, and `NAME.to_bits()` as a word.
macro_rules! constants {
    ($($name:ident),+ $(,)?) => {
        #[allow(unused_imports, reason = "places and indices do without it")]
        use $crate::parts::Operand as _;

        #[derive(Default)]
        struct Constants;

        impl Logic for Constants {
            fn update(&mut self) {}
        }

        impl Block for Constants {
            fn connect_all(&mut self) {}

            fn update_all(&mut self) {}

            fn has_changed(&self) -> bool {
                false
            }

            fn accept(&self, _name: &str, probe: &mut dyn Probe) {
                $(probe.visit_atom(stringify!($name), &$crate::parts::constant::<32>($name));)+
            }
        }
    };
}

/// A number of any type, as rust-hdl's operators want it.
pub trait Operand: ToBits + Sized {
    fn val(self) -> u64 {
        self.to_bits::<32>().to_u64()
    }
}

impl<T: ToBits> Operand for T {}
