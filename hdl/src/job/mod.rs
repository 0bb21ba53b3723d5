//! The port between the link and an engine: one position in, one turn out.

#![allow(missing_docs, reason = "rust-hdl's derives add public methods that have none")]

mod driver;

use rust_hdl::prelude::*;

pub use driver::{Driver, DriverError};

/// Bits in a row of stones, column 0 lowest. A smaller board leaves the upper bits clear.
pub const ROW_BITS: usize = 19;
/// Bits in a row or column number, counted from 0.
pub const COORDINATE_BITS: usize = 5;
/// Bits in a budget or a count of scans.
pub const BUDGET_BITS: usize = 30;
/// Bits in a seed.
pub const SEED_BITS: usize = 12;
/// Bits in a value: two's complement, from -1000 (lost) to 1000 (won).
pub const VALUE_BITS: usize = 12;
/// Bits in a proof's length, in the winner's turns.
pub const DISTANCE_BITS: usize = 6;
/// The longest that an engine may take from `hurry` to `done`.
pub const HURRY_CYCLES: u64 = 100_000;
/// How long `cancel` must be held.
pub const CANCEL_CYCLES: u64 = 256;

/// A block that chooses turns. Its only ports are two fields, named `clock` and `job`.
pub trait Engine: Block {
    /// Those two fields.
    fn ports(&mut self) -> (&mut Signal<In, Clock>, &mut JobSink);
}

bundle! {
    /// The engine's end of the port.
    ///
    /// While the engine is idle, the link writes all 19 rows, in order and at most one a clock, and
    /// then pulses `start`. It holds `light`, `one_stone`, `seed` and `budget` until `done`, a pulse.
    /// The results hold from `done` to the next row written. The position has room for the stones asked.
    pub struct JobSink {
        /// Writes one row of the position.
        pub row_write: Signal<In, Bit>,
        /// The row that is written.
        pub row_index: Signal<In, Bits<COORDINATE_BITS>>,
        /// Its stones of the side to move.
        pub row_own: Signal<In, Bits<ROW_BITS>>,
        /// Its stones of the other side.
        pub row_other: Signal<In, Bits<ROW_BITS>>,

        /// A pulse that starts the search.
        pub start: Signal<In, Bit>,
        /// The side to move is light. Only Hex cares: it tells which edges to join.
        pub light: Signal<In, Bit>,
        /// The turn is just one stone: Connect6's first, on an empty board, or any turn of Hex that the
        /// swap rule does not bear on. Where it does, to name the other side's stone is to swap.
        pub one_stone: Signal<In, Bit>,
        /// Varies the play. The same job with the same seed gives the same turn.
        pub seed: Signal<In, Bits<SEED_BITS>>,
        /// The scans that the search may use.
        pub budget: Signal<In, Bits<BUDGET_BITS>>,
        /// Held from the deadline to `done`: answer with the best turn so far.
        pub hurry: Signal<In, Bit>,
        /// Held for [`CANCEL_CYCLES`]: drop the job, if any, and be idle. Reset also raises it.
        pub cancel: Signal<In, Bit>,

        /// A pulse that ends the search.
        pub done: Signal<Out, Bit>,
        /// The row of the turn's first stone.
        pub first_row: Signal<Out, Bits<COORDINATE_BITS>>,
        /// Its column.
        pub first_column: Signal<Out, Bits<COORDINATE_BITS>>,
        /// The row of the second stone, unless the turn is `one_stone` or the game is Hex.
        pub second_row: Signal<Out, Bits<COORDINATE_BITS>>,
        /// Its column.
        pub second_column: Signal<Out, Bits<COORDINATE_BITS>>,
        /// For the side to move; see [`VALUE_BITS`].
        pub value: Signal<Out, Bits<VALUE_BITS>>,
        /// A win is proven.
        pub won: Signal<Out, Bit>,
        /// A loss is proven.
        pub lost: Signal<Out, Bit>,
        /// The proof's length, in the winner's turns. Zero unless `won` or `lost`.
        pub distance: Signal<Out, Bits<DISTANCE_BITS>>,
        /// The scans that the search used.
        pub scans: Signal<Out, Bits<BUDGET_BITS>>,
    }

    /// The link's end of the port.
    pub struct JobSource;
}
