//! What the twins of both games have in common.

use sixfold_rules::Colour;
use sixfold_rules::connect6::SIZE;
use sixfold_rules::wire::Choice;

/// A search as the link hands it to an engine; see [`sixfold_hdl::job`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Job {
    /// The stones of the side to move: a word a row, with column 0 in the lowest bit.
    pub own: [u32; SIZE],
    /// The other side's stones.
    pub other: [u32; SIZE],
    /// The colour of [`Job::own`].
    pub to_move: Colour,
    /// The turn is one stone, as the first of a Connect6 game is. In Hex it is false only where the
    /// swap rule bears on the turn.
    pub one_stone: bool,
    /// Only the low [`sixfold_hdl::job::SEED_BITS`] count.
    pub seed: u16,
    /// The scans that the search may use.
    pub budget: u32,
}

/// Software that gives the same turn, value, proof and scan count as an engine in the gateware.
pub trait Twin: Send {
    /// Searches to the job's budget. `hurry` is asked now and then; once it says yes, the search
    /// ends as the gateware's does at its deadline, and the report says so.
    fn search(&mut self, job: &Job, hurry: &mut dyn FnMut() -> bool) -> Choice;
}
