//! What flows through the network's layers, a place of the board a clock.

use rust_hdl::prelude::*;
use sixfold_rules::connect6::WINDOW;

use super::shape::{CHANNEL_BITS, KEY_BITS, PAGE, PAGES, PATTERNS, STEPS};
use crate::connect6::cell::{CELL_BITS, Coordinate, Lane, StoneWrite};
use crate::connect6::sizes::TENSIONS;

pub(super) const LINES: usize = STEPS.len();
/// From a cell to the far end of the longest-reaching window that starts at it.
pub(super) const REACH: usize = (WINDOW - 1) * STEPS[LINES - 1];

pub(super) type Channel = Bits<CHANNEL_BITS>;
pub(super) type Key = Bits<KEY_BITS>;
pub(super) const PATTERN_BITS: usize = clog2(PATTERNS);
pub(super) type Pattern = Bits<PATTERN_BITS>;

/// 0 for a dead window and 1 for an empty one. The classes of the live ones follow.
pub(super) type WindowKind = Bits<KIND_BITS>;
pub(super) const KIND_BITS: usize = 4;
pub(super) const FIRST_LIVE_KIND: usize = 2;

/// A candidate is its surprisal above its cell.
pub(super) const SURPRISAL_BITS: usize = 4;
pub(super) const CANDIDATE_BITS: usize = SURPRISAL_BITS + CELL_BITS;
pub(super) const PAGE_BITS: usize = PAGE * CANDIDATE_BITS;
pub(super) const PAGE_NUMBER_BITS: usize = clog2(PAGES);
pub(super) const TENSION_BITS: usize = clog2(TENSIONS);

/// A request for one pass of the network.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(in crate::connect6) struct Pass {
    pub lane: Lane,
    /// The root's opponent is to move.
    pub them: Bit,
    /// It has laid its turn's first stone.
    pub second: Bit,
    /// The page of candidates that is wanted.
    pub page: Bits<PAGE_NUMBER_BITS>,
    pub tension: Bits<TENSION_BITS>,
}

/// A pass that is under way: the first row that it sees, and how many it streams.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct View {
    pub pass: Pass,
    pub top: Coordinate,
    pub rows: Coordinate,
}

/// How passes are asked for. `stone` keeps the network's copy of the lanes' boards in step. `ask`
/// queues `pass`; a lane may have one, and its board may not change until it is answered.
#[derive(LogicInterface, Default)]
pub(in crate::connect6) struct Requests {
    pub stone: Signal<In, StoneWrite>,
    pub ask: Signal<In, Bit>,
    pub pass: Signal<In, Pass>,
}

/// What every layer knows of the place whose channels it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Place {
    /// A board starts here.
    pub first: Bit,
    pub second: Bit,
    pub empty: Bit,
    /// It is empty and in a live window. All the channels of any other place are zero.
    pub active: Bit,
    /// The board ends here.
    pub last: Bit,
}

/// What stands on a place. The border is both sides' stones at once, which kills every window.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Stone {
    pub own: Bit,
    pub other: Bit,
}

bundle! {
    /// The boards, a place a clock.
    pub(super) struct StonesOut {
        pub place: Signal<Out, Place>,
        pub stone: Signal<Out, Stone>,
    }
    pub(super) struct StonesIn;
}

bundle! {
    /// Their keys. That of a place which is not empty is zero.
    pub(super) struct KeysOut {
        pub first: Signal<Out, Bit>,
        pub last: Signal<Out, Bit>,
        pub key: Signal<Out, Key>,
    }
    pub(super) struct KeysIn;
}
