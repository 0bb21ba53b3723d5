//! The walker's states, and its usual ways through them after `Idle`, `Fetch` and `Await`.
//!
//! | It has | States |
//! |---|---|
//! | a lane at the root | `Root`, then `Choose` and `Select` for each level, `Claim`, `Issue` |
//! | a turn's first stone | `Take`, `Allocate`, `Link`, `Grow`, `Choose`, `Claim`, `Issue` |
//! | its second stone | `Take`, `Compare`, `Issue` |
//! | a turn that the tree has in the other order | `Take`, `Compare`, `Retract`, `Decide`, `Choose` |
//! | either stone, on a page | `Recall` after `Await` or after `Claim`, then `Take` |
//! | the turn's value | `Take` to `Grow`, `BackUp`, `Ascend` for each level, `Settle`, `Root` |
//! | a win | `Take`, `Decide`, then `Climb` to `Decide` for each node that it decides, `BackUp` |

use rust_hdl::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(super) enum State {
    Idle,
    /// The lane's node is read, and is on its way from the memory.
    Fetch,
    Await,
    /// As `Fetch`, for a `Rank` whose finding has a page, which goes into the cache.
    Store,
    /// Set out from the root, unless the lane has done so once.
    Root,
    /// Take in the lane's finding.
    Take,
    Choose,
    Select,
    /// Hand out the node's next candidate.
    Claim,
    /// Look for that candidate in the cache of pages.
    Recall,
    /// Look for a second stone among the older first stones, and take it back if it is one.
    Compare,
    Retract,
    Issue,
    /// Make a node for the stone that is already on the board.
    Allocate,
    Link,
    Grow,
    Decide,
    /// Leave a node that has just been decided for its parent.
    Climb,
    /// Write the node, read the whole path, and wait until the root has been written back.
    BackUp,
    Ascend,
    Settle,
}
