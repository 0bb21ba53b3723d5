//! Small blocks that know nothing of any game.

/// A block whose constants and parts are given before the semicolon. The signals and flip-flops
/// after it take their defaults. (`..Default::default()` cannot serve: a `Constant` has none.)
macro_rules! with_defaults {
    ($block:ident { $($given:ident: $value:expr),+; $($rest:ident),+ $(,)? }) => {
        $block { $($given: $value,)+ $($rest: Default::default(),)+ }
    };
}

mod block_ram;
mod delay;
mod lut_ram;
mod multiplier;
mod replica;
mod total;

use rust_hdl::prelude::*;

pub use block_ram::BlockRam;
pub use delay::Delay;
pub use lut_ram::LutRam;
pub use multiplier::Multiplier;
pub use replica::Replica;
pub use total::Total;

pub fn constant<const BITS: usize>(value: impl ToBits) -> Constant<Bits<BITS>> {
    Constant::new(value.to_bits())
}

/// `count` blocks or signals, each as it is by default.
pub fn several<T: Default>(count: usize) -> Vec<T> {
    std::iter::repeat_with(T::default).take(count).collect()
}

/// A table of `entry(address)` for every address.
pub fn rom<D: Synth, const BITS: usize>(entry: impl Fn(usize) -> D) -> ROM<D, BITS> {
    (0..1 << BITS).map(entry).into()
}
