//! Moves one lane through the tree, from the end of one task to the start of its next.

use sixfold_hdl::connect6::sizes::{
    EARNING_VISITS, FORCING_CANDIDATES, MAX_CANDIDATES, MAX_DEPTH, MAX_OPEN,
};
use sixfold_hdl::connect6::{Profile, Weights, tables};

use super::cell::{Cell, Side};
use super::evaluator::{Assessment, Evaluator, Ranking};
use super::grid::{Grid, Laid};
use super::node::{Address, Node, ROOT, Tree, mean_of, seen_by};
use super::pages::{Candidate, Page, PageCache};
use super::selector::{Selected, Selection, select};
use super::task;
use super::threat::{Win, prove};

/// Work that the twin has done at once, but whose `finding` it may not use until all the `scans`
/// have been counted.
pub(super) struct Task<T> {
    pub finding: T,
    pub scans: u32,
}

impl<T> From<(T, u32)> for Task<T> {
    fn from((finding, scans): (T, u32)) -> Self {
        Task { finding, scans }
    }
}

pub(super) enum Finding {
    Ranked { rank: u8, ranking: Ranking },
    Assessed { cell: Cell, surprisal: u8, assessment: Assessment },
    Proved { win: Option<Win>, at_root_turn: bool },
}

/// One search in flight: a board, the way to it from the root, and a task on it.
pub(super) struct Lane {
    grid: Grid,
    path: Vec<(Address, Laid)>,
    pub task: Option<Task<Finding>>,
}

impl Lane {
    pub fn new(root: &Grid) -> Lane {
        Lane { grid: root.clone(), path: Vec::new(), task: None }
    }

    /// Whether a sweep must wait for its task. The root's turns are never recycled, so the long
    /// threat searches there need not end first.
    pub fn is_exposed(&self) -> bool {
        let safe =
            |task: &Task<_>| matches!(task.finding, Finding::Proved { at_root_turn: true, .. });
        !self.task.as_ref().is_none_or(safe)
    }

    fn depth(&self) -> usize {
        self.path.len()
    }

    fn address(&self) -> Address {
        self.path.last().map_or(ROOT, |&(address, _)| address)
    }

    fn mover(&self) -> Side {
        Side::at_depth(self.depth())
    }

    fn descend(&mut self, address: Address, cell: Cell) {
        let laid = self.grid.lay(cell, self.mover());
        self.path.push((address, laid));
    }

    /// False at the root.
    fn ascend(&mut self) -> bool {
        self.path.pop().map(|(_, laid)| self.grid.lift(&laid)).is_some()
    }
}

/// A result on its way up the tree.
#[derive(Clone, Copy)]
struct Decision {
    winner: Side,
    distance: u8,
    presumed: bool,
}

impl Decision {
    /// The side that starts its turn at `depth` has this win.
    fn won(depth: usize, win: Win) -> Decision {
        let distance = depth as u8 / 4 + win.turns;
        Decision { winner: Side::at_depth(depth), distance, presumed: false }
    }

    /// Closes a candidate of `mover` that gives nothing to search.
    fn void(mover: Side) -> Decision {
        Decision { winner: mover.other(), distance: 0, presumed: false }
    }
}

pub(super) struct Walker<'a> {
    weights: &'a Weights,
    evaluator: Evaluator<'a>,
    tree: Tree,
    pages: PageCache,
    lanes: usize,
    max_depth: usize,
    answerable: bool,
    draining: bool,
}

impl<'a> Walker<'a> {
    pub fn new(root: &Grid, weights: &'a Weights, profile: &Profile, seed: u16) -> Self {
        Walker {
            weights,
            evaluator: Evaluator::new(profile, weights, seed),
            tree: Tree::new(profile.nodes),
            pages: PageCache::default(),
            lanes: profile.lanes(),
            max_depth: (root.empty_cells().count() & !1).min(MAX_DEPTH),
            answerable: false,
            draining: false,
        }
    }

    pub fn into_tree(self) -> Tree {
        self.tree
    }

    /// Leaves the root no other first stone than this, for analysis in mid-turn.
    pub fn commit_to(&mut self, cell: Cell) {
        self.tree.add(ROOT, Node { cell, visits: 1, ..self.tree[ROOT] });
        self.tree[ROOT] = Node { tried: MAX_CANDIDATES, open: 1, ..self.tree[ROOT] };
    }

    /// The tree holds a whole turn.
    pub fn answerable(&self) -> bool {
        self.answerable
    }

    pub fn decided(&self) -> bool {
        self.tree[ROOT].winner.is_some()
    }

    /// The memory is nearly full, and the lanes are leaving the tree for a sweep.
    pub fn draining(&self) -> bool {
        self.draining
    }

    /// False if no room could be made.
    pub fn sweep(&mut self) -> bool {
        self.draining = !self.tree.sweep();
        !self.draining
    }

    /// Takes in what the lane has found, if anything. A lane that is then back at the root sets
    /// out again, once.
    pub fn serve(&mut self, lane: &mut Lane) {
        if let Some(task) = lane.task.take() {
            self.take(lane, task.finding);
        }
        if lane.task.is_none() && !self.draining && !self.decided() {
            self.tree[ROOT].visits = self.tree[ROOT].visits.saturating_add(1);
            self.choose(lane);
        }
    }

    fn take(&mut self, lane: &mut Lane, finding: Finding) {
        let (address, depth, mover) = (lane.address(), lane.depth(), lane.mover());
        match finding {
            Finding::Proved { win: Some(win), .. } => {
                self.decide(lane, Decision::won(depth, win), false)
            }
            Finding::Proved { win: None, .. } => self.back_up(lane, None),
            Finding::Ranked { rank, ranking: Ranking { candidate, page } } => {
                if page.is_some() {
                    self.pages.store(address, page);
                }
                self.try_candidate(lane, rank, candidate);
            }
            // A refuted turn gets no node, unless it might have to be played.
            Finding::Assessed { assessment: Assessment::Won(win), .. } if depth > 1 => {
                self.decide(lane, Decision::won(depth + 1, win), true);
            }
            Finding::Assessed { cell, surprisal, assessment } => {
                let page = if let Assessment::Odds(_, page) = assessment { page } else { None };
                self.grow(lane, cell, surprisal, page);
                match assessment {
                    Assessment::Won(win) => self.decide(lane, Decision::won(depth + 1, win), false),
                    Assessment::Threatened => self.choose(lane),
                    Assessment::Odds(odds, _) => {
                        self.back_up(lane, Some(seen_by(mover.other(), tables::squash(odds))));
                    }
                }
            }
        }
    }

    /// A first stone gets a node at once. A second ends a turn, which is assessed first.
    fn try_candidate(&mut self, lane: &mut Lane, rank: u8, candidate: Option<Candidate>) {
        let (node, depth, mover) = (&mut self.tree[lane.address()], lane.depth(), lane.mover());
        let Some(Candidate { cell, surprisal, forced }) = candidate else {
            node.tried = MAX_CANDIDATES;
            return self.decide(lane, Decision::void(mover), true);
        };
        node.presumed |= node.winner.is_none() && !forced;
        // A block's rank says too little to lower its prior.
        let surprisal =
            if forced { surprisal } else { surprisal.max(tables::least_surprisal(rank)) };
        if depth % 2 == 0 {
            self.grow(lane, cell, surprisal, None);
            return self.choose(lane);
        }
        // The turn belongs below the older of its two stones.
        if self.tree.older_siblings(lane.address()).any(|(_, older)| older.cell == cell) {
            return self.decide(lane, Decision::void(mover), true);
        }
        let laid = lane.grid.lay(cell, mover);
        let (assessment, scans) =
            task::assess(&mut lane.grid, self.weights, &mut self.evaluator, depth + 1);
        lane.grid.lift(&laid);
        lane.task = Some((Finding::Assessed { cell, surprisal, assessment }, scans).into());
    }

    /// Goes down until there is a task to do.
    fn choose(&mut self, lane: &mut Lane) {
        loop {
            let (address, depth) = (lane.address(), lane.depth());
            let node = self.tree[address];
            if node.winner.is_some() || self.draining {
                return self.back_up(lane, node.winner.map(mean_of));
            }
            if depth == self.max_depth {
                return self.prove(lane, 0);
            }
            let may_claim = match node.open {
                0 => node.tried < self.candidates(depth),
                MAX_OPEN => false,
                _ => node.tried < self.weights.tree.quiet_candidates(depth < 2),
            };
            let Selected { selection, pulled } =
                select(&self.tree, address, lane.mover(), may_claim, &self.weights.tree);
            self.tree[address].mean = pulled;
            match selection {
                Selection::Nothing => return self.back_up(lane, None),
                Selection::Untried => return self.claim(lane),
                Selection::Child(address) => {
                    let child = &mut self.tree[address];
                    child.visits = child.visits.saturating_add(1);
                    lane.descend(address, child.cell);
                    let earned = EARNING_VISITS.iter().position(|&visits| visits == child.visits);
                    if let Some(earned) = earned.filter(|_| depth % 2 == 1) {
                        return self.prove(lane, earned + 1);
                    }
                }
            }
        }
    }

    fn candidates(&self, depth: usize) -> u8 {
        self.weights.tree.quiet_candidates(depth < 2) + FORCING_CANDIDATES
    }

    fn claim(&mut self, lane: &mut Lane) {
        let node = &mut self.tree[lane.address()];
        let rank = node.tried;
        node.tried += 1;
        node.open += 1;
        let quiet = rank < self.weights.tree.quiet_candidates(lane.depth() < 2);
        if let Some(page) = self.pages.holding(lane.address(), rank.into()).filter(|_| quiet) {
            return self.try_candidate(lane, rank, page.candidate(rank.into()));
        }
        let (ranking, scans) =
            task::rank(&lane.grid, self.weights, &mut self.evaluator, lane.depth(), rank);
        lane.task = Some((Finding::Ranked { rank, ranking }, scans).into());
    }

    fn prove(&mut self, lane: &mut Lane, level: usize) {
        let at_root_turn = lane.depth() == 2 && level > 0;
        let (mover, effort) = (lane.mover(), self.weights.tree.effort(level, lane.depth() <= 2));
        let (win, scans) = prove(&mut lane.grid, mover, &self.weights.attack, effort);
        lane.task = Some((Finding::Proved { win, at_root_turn }, scans).into());
    }

    fn grow(&mut self, lane: &mut Lane, cell: Cell, surprisal: u8, page: Option<Page>) {
        let parent = lane.address();
        let node =
            Node { cell, surprisal, visits: 1, mean: self.tree[parent].mean, ..Node::default() };
        lane.descend(self.tree.add(parent, node), cell);
        // The address may have been another node's.
        self.pages.store(lane.address(), page);
        self.answerable |= lane.depth() == 2;
        self.draining |= self.tree.room() <= self.lanes;
    }

    /// Carries a result up for as long as it decides nodes. With `retry`, a lane whose own
    /// candidate was refuted tries another at the same node.
    fn decide(&mut self, lane: &mut Lane, mut decision: Decision, mut retry: bool) {
        loop {
            let candidates = self.candidates(lane.depth());
            let node = &mut self.tree[lane.address()];
            if let Some(winner) = node.winner {
                return self.back_up(lane, Some(mean_of(winner)));
            }
            let refuted = decision.winner != lane.mover();
            if refuted {
                node.open -= 1;
                decision.distance = decision.distance.max(node.distance);
                decision.presumed |= node.presumed;
            }
            (node.distance, node.presumed) = (decision.distance, decision.presumed);
            if refuted && (node.open > 0 || node.tried < candidates) {
                return match retry {
                    true => self.choose(lane),
                    false => self.back_up(lane, Some(mean_of(decision.winner))),
                };
            }
            node.winner = Some(decision.winner);
            if !lane.ascend() {
                return;
            }
            retry = false;
        }
    }

    /// Returns to the root, moving each mean on the way towards `result`.
    fn back_up(&mut self, lane: &mut Lane, result: Option<u16>) {
        loop {
            let node = &mut self.tree[lane.address()];
            if let Some(result) = result {
                node.mean = tables::backed_up(node.mean, node.visits, result);
            }
            if !lane.ascend() {
                return;
            }
        }
    }
}
