//! Small blocks that know nothing of any game.

/// A block whose constants and parts are given before the semicolon. The signals and flip-flops
/// after it take their defaults. (`..Default::default()` cannot serve: a `Constant` has none.)
macro_rules! with_defaults {
    ($block:ident { $($given:ident: $value:expr),+; $($rest:ident),+ $(,)? }) => {
        $block { $($given: $value,)+ $($rest: Default::default(),)+ }
    };
}

/// Both ends of a bundle of wires. The first end is written out, and the second has the same
/// signals, running the other way. A parent connects two children with `Second::join`, and hands
/// an end of its own on to a child with `End::link`.
macro_rules! bundle {
    (opposite In) => { Out };
    (opposite Out) => { In };
    (
        $(#[$doc:meta])*
        $visibility:vis struct $end:ident {
            $($(#[$signal_doc:meta])* pub $signal:ident: Signal<$direction:ident, $kind:ty>,)+
        }
        $(#[$other_doc:meta])*
        $other_visibility:vis struct $other:ident;
    ) => {
        $(#[$doc])*
        #[derive(LogicInterface, Default)]
        $visibility struct $end {
            $($(#[$signal_doc])* pub $signal: Signal<$direction, $kind>,)+
        }

        $(#[$other_doc])*
        #[derive(LogicInterface, Default)]
        $other_visibility struct $other {
            $($(#[$signal_doc])* pub $signal: Signal<bundle!(opposite $direction), $kind>,)+
        }

        impl $other {
            /// Connects the two ends.
            pub fn join(&mut self, other: &mut $end) {
                $(self.$signal.join(&mut other.$signal);)+
            }
        }
    };
}

mod activation;
mod adders;
mod block_rom;
#[macro_use]
mod constants;
mod delay;
mod delay_line;
mod far_ram;
mod lut_rom;
mod multiplier;
mod optional;
mod ram;
mod replica;
mod total;
mod weighted_sum;

use rust_hdl::prelude::*;

pub use activation::{ACTIVATION_LATENCY, Activation};
pub use adders::Adders;
pub use block_rom::BlockRom;
pub use constants::Operand;
pub use delay::Delay;
pub use delay_line::DelayLine;
pub use far_ram::{FAR_LATENCY, FarRam};
pub use lut_rom::LutRom;
pub use multiplier::{FACTOR_BITS, Multiplier, WIDE_FACTOR_BITS, WIDE_LATENCY, WideMultiplier};
pub use optional::Optional;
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
