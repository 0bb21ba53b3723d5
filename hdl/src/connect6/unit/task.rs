//! What the tree search asks of a lane, and what it gets back.

use rust_hdl::prelude::*;

use crate::connect6::Effort;
use crate::connect6::cell::{CELL_BITS, Cell, Coordinate, StoneWrite};
use crate::connect6::network::shape::PAGE;
use crate::connect6::scanner::{KEY_BITS, Key, ScanValue, Stones, ThreatCount};
use crate::connect6::sizes::{MAX_ATTACK_TURNS, MAX_CANDIDATES, ODDS_BITS, PICKS, TASK_SCAN_BITS};
use crate::search::words::{SURPRISAL_BITS, Surprisal};

/// These hold the scans of an `Assess`, whose threat search has at most 256.
pub const ASSESS_SCAN_BITS: usize = 9;
pub const WIDTH_BITS: usize = clog2(MAX_CANDIDATES as usize + 1);
pub const DISTANCE_BITS: usize = TURN_BITS + 1;
pub const TURN_BITS: usize = clog2(MAX_ATTACK_TURNS as usize + 1);
pub const CANDIDATE_BITS: usize = CELL_BITS + SURPRISAL_BITS;
pub const POINTS_BITS: usize = PICKS * CELL_BITS;
pub const KEYS_BITS: usize = PICKS * KEY_BITS;
/// A count that stops at two.
pub const FEW_THREATS_BITS: usize = 2;

/// The cells of a scan's picks, and their keys, the best lowest.
pub type Points = Bits<POINTS_BITS>;
pub type Keys = Bits<KEYS_BITS>;
/// The scans of one task.
pub type TaskScans = Bits<TASK_SCAN_BITS>;
/// A number of candidates, or a candidate's rank.
pub type Width = Bits<WIDTH_BITS>;
/// A number of the winner's turns.
pub type Distance = Bits<DISTANCE_BITS>;
/// A number of turns in one threat search.
pub type Turns = Bits<TURN_BITS>;
/// The biased log-odds that the side to move wins.
pub type Odds = Bits<ODDS_BITS>;
/// The candidates that a pass of the network gives, the best lowest: each a cell below its
/// surprisal. A cell of all ones means that there is none.
pub type Page = Bits<{ PAGE * CANDIDATE_BITS }>;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum TaskKind {
    /// Find the candidate of a rank.
    Rank,
    /// Search for a win by threats.
    Prove,
    /// As `Prove`, and if the win is in one turn, find its stones too.
    Solve,
    /// As `Prove`, and if there is no win and nothing to block, work out the value.
    Assess,
}

/// A piece of work on the board that a lane holds. The lane leaves that board as it was, unless it
/// solves the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Task {
    pub kind: TaskKind,
    /// The root's opponent is to move.
    pub them: Bit,
    /// For `Rank`: this is a turn's second stone, it must promise a threat, and the rank wanted.
    pub second: Bit,
    pub forcing: Bit,
    pub rank: Width,
    pub first_width: Width,
    pub second_width: Width,
    pub turns: Turns,
    pub exact: Turns,
    pub cap: TaskScans,
}

impl From<Effort> for Task {
    fn from(Effort { first, second, turns, exact, scans }: Effort) -> Task {
        Task {
            kind: TaskKind::Prove,
            first_width: first.to_bits(),
            second_width: second.to_bits(),
            turns: turns.to_bits(),
            exact: exact.to_bits(),
            cap: scans.to_bits(),
            ..Task::default()
        }
    }
}

/// How far a task has got and, once it is `done`, its answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Finding {
    pub done: Bit,
    pub scans: TaskScans,
    /// There is a candidate of that rank, or a win.
    pub found: Bit,
    /// The side to move must block.
    pub forced: Bit,
    /// The candidate, or the winning turn.
    pub first: Cell,
    pub second: Cell,
    pub surprisal: Surprisal,
    pub turns: Distance,
    pub odds: Odds,
    /// The task ended with a pass, so a [`Page`] goes with it. That holds the candidate of a `Rank`.
    pub has_page: Bit,
    /// Those that the pass streamed.
    pub rows: Coordinate,
}

bundle! {
    /// The end of a port that is given the tasks of one lane at a time.
    ///
    /// `issue`, a pulse, gives the lane a `job`; it must have none running. A `stone` in the same
    /// clock or earlier is on the board by the first scan.
    pub struct TaskSink {
        pub issue: Signal<In, Bit>,
        pub job: Signal<In, Task>,
        pub stone: Signal<In, StoneWrite>,
        /// It shows no scans until the task has begun.
        pub finding: Signal<Out, Finding>,
        /// It comes before a finding that has one, and holds with it.
        pub page: Signal<Out, Page>,
    }

    pub struct TaskSource;
}

/// What a scan is for, which sets its weights.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum Purpose {
    Quiet,
    Attack,
    Block,
    /// Find the stones that make six.
    Finish,
    /// A channel of the value; or with a network, a pass in place of a scan.
    Value,
}

/// A lane's request for its next scan.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Request {
    pub purpose: Purpose,
    /// The scan is from the side of the root's opponent.
    pub them: Bit,
    pub second: Bit,
    pub channel: Width,
    /// The rest are the scanner's [`Query`](crate::connect6::scanner::Query).
    pub filling: Bit,
    pub focused: Bit,
    pub focus: Stones,
    pub paged: Bit,
    pub last_key: Key,
    pub last_point: Cell,
}

/// What is kept of a scan.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Summary {
    /// The scanning side's threats, counted up to two.
    pub own_threats: Bits<FEW_THREATS_BITS>,
    pub other_threats: ThreatCount,
    pub value: ScanValue,
    pub points: Points,
    pub keys: Keys,
}
