//! Small blocks that know nothing of any game.

/// A block whose constants and parts are given before the semicolon. The signals and flip-flops
/// after it take their defaults. (`..Default::default()` cannot serve: a `Constant` has none.)
macro_rules! with_defaults {
    ($block:ident { $($given:ident: $value:expr),+; $($rest:ident),+ $(,)? }) => {
        $block { $($given: $value,)+ $($rest: Default::default(),)+ }
    };
}

mod activation;
mod adders;
mod block_rom;
mod delay;
mod delay_line;
mod far_ram;
mod multiplier;
mod ram;
mod replica;
mod total;
mod weighted_sum;

use rust_hdl::prelude::*;

pub use activation::{ACTIVATION_LATENCY, Activation};
pub use adders::Adders;
pub use block_rom::BlockRom;
pub use delay::Delay;
pub use delay_line::DelayLine;
pub use far_ram::{FAR_LATENCY, FarRam};
pub use multiplier::{FACTOR_BITS, Multiplier, WIDE_FACTOR_BITS, WIDE_LATENCY, WideMultiplier};
pub use ram::{BlockRam, LutRam};
pub use replica::Replica;
pub use total::Total;
pub use weighted_sum::WeightedSum;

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

/// A number in two's complement.
pub fn twos_complement<const BITS: usize>(number: i32) -> Bits<BITS> {
    (number as u32 & (u32::MAX >> (32 - BITS))).to_bits()
}
