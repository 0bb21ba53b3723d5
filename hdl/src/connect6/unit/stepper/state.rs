//! The stepper's states, and its usual ways through them after `Idle`, `Fetch` and `Load`.
//!
//! | It has | States |
//! |---|---|
//! | a new task | `Begin`, `Ask` |
//! | a stone to try | `Peek`, `Gating`, `Search`, `Advance`, `Lay`, `Ask` |
//! | defences for the wall | as far as `Advance`, then `Gather` to `GatherFirst`, and `Advance` for each |
//! | none left to try | as far as `Advance`, then `Unwind` and `Lift` for each level, or `Ended` |
//! | four candidates | `Peek`, `Gating`, `Ranking`, then `Ask` or `Ranked` |
//! | a pass to ask for | `Ended` or `Ranking`, then `Ask` |
//! | a channel of the value | `Peek`, `Evaluate`, then `Ask` or `Evaluating` |

use rust_hdl::prelude::*;

use crate::connect6::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(super) enum State {
    Idle,
    /// The lane's memories are being read.
    Fetch,
    Load,
    /// The stack is being read, then the gate is at work.
    Peek,
    Gating,
    /// Start a pass of the threat search.
    Begin,
    Search,
    /// Try the frame's next pick.
    Advance,
    /// Fetch a defence's second stone, add it to the wall, and then add its first.
    Gather,
    GatherSecond,
    GatherFirst,
    Lay,
    /// `won` is the result at this level.
    Unwind,
    Lift,
    Ended,
    Ranking,
    Ranked,
    Finishing,
    Evaluate,
    Evaluating,
    Ask,
}

/// The stepper's state, and what it notes while it has a lane. None of it is kept for the lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Status {
    pub state: State,
    pub won: Bit,
    /// The task has used all its scans, and the stack is being emptied.
    pub spent: Bit,
    pub second_stone: Cell,
    /// For one clock, back in `Idle`: there is a request for a scan, one for a pass, and a finding.
    pub ask: Bit,
    pub pass: Bit,
    pub report: Bit,
}
