//! The twin of one design, asked for the best few turns of a position in either game.

use serde::Serialize;
use sixfold_hdl::Gateware;
use sixfold_rules::record::Record;
use sixfold_sim::analysis::{Analyser, Analysis, End, Room};

use crate::{Finding, Study};

/// The budgets of the searches in turn, in hundredths of the last.
const DEPTHS: [u64; 5] = [1, 4, 12, 36, 100];

/// Ranks up to `count` turns from where a record stops; none if the board shows the game's end.
/// After a half turn they all begin with its stone.
pub struct Analyst<G: Study> {
    engine: String,
    board_budget: u32,
    analyser: Box<dyn Analyser<G>>,
}

/// What one search found, and whose search it was.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(bound = "T: ToString")]
pub struct Advice<T> {
    /// See [`Analyst::engine`].
    pub engine: String,
    /// The work that was done.
    pub scans: u64,
    /// The board could make this very search within its time for a turn.
    pub as_board: bool,
    /// `None` if more time could tell more.
    pub end: Option<End>,
    /// The best first.
    pub candidates: Vec<Finding<T>>,
}

impl<G: Study> Analyst<G> {
    /// For positions on the design's board.
    pub fn new(design: &G::Design) -> Self {
        let (engine, board_budget) = (format!("the twin of {design}"), design.link().budget);
        Analyst { engine, board_budget, analyser: G::analyser(design) }
    }

    /// Its name, as in `the twin of the full Connect6 design`.
    pub fn engine(&self) -> &str {
        &self.engine
    }

    /// What the board completes within its time for a turn.
    pub fn board_budget(&self) -> u32 {
        self.board_budget
    }

    /// The turn that the twin would play. `None` if the game is over.
    pub fn best(&self, game: &G, budget: u32) -> Option<Finding<G::Turn>> {
        self.search(&Record::new(game.clone()), budget, 1, &mut || false).candidates.pop()
    }

    /// One search, which ends early if `stop` says so.
    pub fn search(
        &self,
        record: &Record<G>,
        budget: u32,
        count: usize,
        stop: &mut dyn FnMut() -> bool,
    ) -> Advice<G::Turn> {
        let found = self.advice(record, || self.analyser.search(record, budget, count, stop));
        // A search may run a little over its budget, or end far short of it.
        let is_in_time = found.scans.min(budget.into()) <= u64::from(self.board_budget);
        Advice { as_board: found.as_board && is_in_time, ..found }
    }

    /// Ever deeper searches up to `budget`. They end at a proof, or when the chip's tree is full.
    pub fn deepen(
        &self,
        record: &Record<G>,
        budget: u32,
        count: usize,
        mut stop: impl FnMut() -> bool,
    ) -> impl Iterator<Item = Advice<G::Turn>> {
        let mut is_settled = false;
        DEPTHS.into_iter().map_while(move |depth| {
            if is_settled || stop() {
                return None;
            }
            let budget = (u64::from(budget) * depth).div_ceil(100) as u32;
            let found = self.search(record, budget, count, &mut stop);
            // A larger budget may still turn a presumption into a proof.
            is_settled =
                matches!(found.end, Some(End::Proven | End::Full)) || found.candidates.is_empty();
            Some(found)
        })
    }

    /// A search in a computer's `room` instead of the chip's. `watch` is shown how it stands four
    /// times a second, and says whether to go on.
    pub fn go_on(
        &self,
        record: &Record<G>,
        room: Room,
        count: usize,
        mut watch: impl FnMut(Advice<G::Turn>) -> bool,
    ) -> Advice<G::Turn> {
        let mut watch = |so_far| watch(self.advice(record, || so_far));
        self.advice(record, || self.analyser.go_on(record, room, count, &mut watch))
    }

    fn advice(
        &self,
        Record { game, .. }: &Record<G>,
        analyse: impl FnOnce() -> Analysis<G::Turn>,
    ) -> Advice<G::Turn> {
        let engine = self.engine.clone();
        if game.outcome().is_some() {
            return Advice { engine, scans: 0, as_board: true, end: None, candidates: Vec::new() };
        }
        let Analysis { scans, is_gatewares, end, candidates } = analyse();
        let candidates = candidates.into_iter().filter_map(|it| Finding::new(it, game.to_move()));
        Advice { engine, scans, as_board: is_gatewares, end, candidates: candidates.collect() }
    }
}
