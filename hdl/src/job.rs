//! The port between the link and an engine: one position in, one turn out.

use rust_hdl::prelude::*;

/// Bits in a row of stones, column 0 lowest. A smaller board leaves the upper bits clear.
pub const ROW_BITS: usize = 19;
/// Bits in a row or column number, counted from 0.
pub const COORDINATE_BITS: usize = 5;
/// Bits in a budget or a count of scans.
pub const BUDGET_BITS: usize = 30;
pub const SEED_BITS: usize = 12;
/// Bits in a value: two's complement, from -1000 (lost) to 1000 (won).
pub const VALUE_BITS: usize = 12;
/// Bits in a proof's length, in the winner's turns.
pub const DISTANCE_BITS: usize = 6;
/// The longest that an engine may take from `hurry` to `done`.
pub const HURRY_CYCLES: u64 = 100_000;
/// How long `cancel` must be held.
pub const CANCEL_CYCLES: u64 = 256;

/// The engine's end of the port.
///
/// While the engine is idle, the link writes all 19 rows, in order and at most one a clock, and
/// then pulses `start`. It holds `light`, `one_stone`, `seed` and `budget` until `done`, a pulse.
/// The results hold from `done` to the next row written. The position has room for the stones asked.
#[derive(LogicInterface, Default)]
#[join = "JobSource"]
pub struct JobSink {
    pub row_write: Signal<In, Bit>,
    pub row_index: Signal<In, Bits<COORDINATE_BITS>>,
    /// The stones of the side to move.
    pub row_own: Signal<In, Bits<ROW_BITS>>,
    pub row_other: Signal<In, Bits<ROW_BITS>>,

    pub start: Signal<In, Bit>,
    /// The side to move is light. Only Hex cares: it tells which edges to join.
    pub light: Signal<In, Bit>,
    /// The turn is one stone: Connect6's first, on an empty board, or any turn of Hex.
    pub one_stone: Signal<In, Bit>,
    pub seed: Signal<In, Bits<SEED_BITS>>,
    pub budget: Signal<In, Bits<BUDGET_BITS>>,
    /// Held from the deadline to `done`: answer with the best turn so far.
    pub hurry: Signal<In, Bit>,
    /// Held for [`CANCEL_CYCLES`]: drop the job, if any, and be idle. Reset also raises it.
    pub cancel: Signal<In, Bit>,

    pub done: Signal<Out, Bit>,
    pub first_row: Signal<Out, Bits<COORDINATE_BITS>>,
    pub first_column: Signal<Out, Bits<COORDINATE_BITS>>,
    pub second_row: Signal<Out, Bits<COORDINATE_BITS>>,
    pub second_column: Signal<Out, Bits<COORDINATE_BITS>>,
    pub value: Signal<Out, Bits<VALUE_BITS>>,
    pub won: Signal<Out, Bit>,
    pub lost: Signal<Out, Bit>,
    /// Zero unless `won` or `lost`.
    pub distance: Signal<Out, Bits<DISTANCE_BITS>>,
    pub scans: Signal<Out, Bits<BUDGET_BITS>>,
}

/// The link's end of the port; see [`JobSink`].
#[derive(LogicInterface, Default)]
#[join = "JobSink"]
pub struct JobSource {
    pub row_write: Signal<Out, Bit>,
    pub row_index: Signal<Out, Bits<COORDINATE_BITS>>,
    pub row_own: Signal<Out, Bits<ROW_BITS>>,
    pub row_other: Signal<Out, Bits<ROW_BITS>>,

    pub start: Signal<Out, Bit>,
    pub light: Signal<Out, Bit>,
    pub one_stone: Signal<Out, Bit>,
    pub seed: Signal<Out, Bits<SEED_BITS>>,
    pub budget: Signal<Out, Bits<BUDGET_BITS>>,
    pub hurry: Signal<Out, Bit>,
    pub cancel: Signal<Out, Bit>,

    pub done: Signal<In, Bit>,
    pub first_row: Signal<In, Bits<COORDINATE_BITS>>,
    pub first_column: Signal<In, Bits<COORDINATE_BITS>>,
    pub second_row: Signal<In, Bits<COORDINATE_BITS>>,
    pub second_column: Signal<In, Bits<COORDINATE_BITS>>,
    pub value: Signal<In, Bits<VALUE_BITS>>,
    pub won: Signal<In, Bit>,
    pub lost: Signal<In, Bit>,
    pub distance: Signal<In, Bits<DISTANCE_BITS>>,
    pub scans: Signal<In, Bits<BUDGET_BITS>>,
}
