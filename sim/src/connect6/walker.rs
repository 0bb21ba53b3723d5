//! Moves one lane through the tree, from the end of one task to the start of its next.

use sixfold_hdl::connect6::sizes::{
    EARNING_VISITS, FORCING_CANDIDATES, MAX_CANDIDATES, MAX_DEPTH, MAX_OPEN,
};
use sixfold_hdl::connect6::{Weights, tables};

use super::cell::{Cell, Side};
use super::counter::{Walk, pass_scans};
use super::evaluator::{Assessment, Evaluator, Ranking};
use super::grid::{Grid, Laid};
use super::node::{Address, Capacity, Node, ROOT, Tree, mean_of, seen_by};
use super::pages::{Candidate, Page, PageCache};
use super::selector::{Selected, Selection, select};
use super::task;
use super::threat::{Win, prove};
use crate::visits::narrow;

/// Work that the twin has done at once, but whose `finding` it may not use until all the `scans`
/// have been counted.
pub(super) struct Task<T> {
    pub finding: T,
    pub scans: u32,
    /// Those that its pass streamed, if it ended with one.
    pub rows: Option<u8>,
}

impl<T> From<(T, u32)> for Task<T> {
    fn from((finding, scans): (T, u32)) -> Self {
        Task { finding, scans, rows: None }
    }
}

/// A task that the walker has set a lane. It needs nothing but the lane's board.
#[derive(Clone, Copy)]
enum Order {
    Rank(u8),
    Assess { cell: Cell, surprisal: u8 },
    Prove { level: usize },
}

pub(super) enum Finding {
    Ranked { rank: u8, ranking: Ranking },
    Assessed { cell: Cell, surprisal: u8, assessment: Assessment },
    Proved(Option<Win>),
}

impl Finding {
    fn page(&self) -> Option<&Page> {
        match self {
            Finding::Ranked { ranking: Ranking { page, .. }, .. }
            | Finding::Assessed { assessment: Assessment::Odds(_, page), .. } => page.as_ref(),
            _ => None,
        }
    }
}

/// One search in flight: a board, the way to it from the root, and a task on it.
pub(super) struct Lane {
    grid: Grid,
    path: Vec<(Address, Cell)>,
    /// The path as far as it is on the board, which only a task looks at.
    laid: Vec<(Cell, Laid)>,
    order: Option<Order>,
    /// The order, once it is done.
    pub task: Option<Task<Finding>>,
}

impl Lane {
    pub fn new(root: &Grid) -> Lane {
        Lane { grid: root.clone(), path: Vec::new(), laid: Vec::new(), order: None, task: None }
    }

    pub fn has_order(&self) -> bool {
        self.order.is_some()
    }

    /// Does what it was ordered to, if anything, and gives its work in scans.
    pub fn work(&mut self, weights: &Weights, evaluator: &mut Evaluator) -> u32 {
        let Some(order) = self.order else { return 0 };
        self.lay_path();
        let (depth, mover) = (self.depth(), self.mover());
        let (finding, scans) = match order {
            Order::Rank(rank) => {
                let (ranking, scans) = task::rank(&self.grid, weights, evaluator, depth, rank);
                (Finding::Ranked { rank, ranking }, scans)
            }
            Order::Assess { cell, surprisal } => {
                let laid = self.grid.lay(cell, mover);
                let (assessment, scans) =
                    task::assess(&mut self.grid, weights, evaluator, depth + 1);
                self.grid.lift(&laid);
                (Finding::Assessed { cell, surprisal, assessment }, scans)
            }
            Order::Prove { level } => {
                let effort = weights.tree.effort(level, depth <= 2);
                let (win, scans) = prove(&mut self.grid, mover, &weights.attack, effort);
                (Finding::Proved(win), scans)
            }
        };
        let rows = finding.page().map(|page| page.rows);
        self.task = Some(Task { finding, scans, rows });
        scans + rows.map_or(0, pass_scans)
    }

    /// Brings the board up to date. One path mostly begins as the last did.
    fn lay_path(&mut self) {
        let both = self.laid.iter().zip(&self.path);
        let kept = both.take_while(|((laid, _), (_, cell))| laid == cell).count();
        self.laid.drain(kept..).rev().for_each(|(_, laid)| self.grid.lift(&laid));
        for (depth, &(_, cell)) in self.path.iter().enumerate().skip(kept) {
            self.laid.push((cell, self.grid.lay(cell, Side::at_depth(depth))));
        }
    }

    /// Whether a sweep must wait for its task. The root's turns are never recycled, so the long
    /// threat searches there need not end first.
    pub fn is_exposed(&self) -> bool {
        let is_safe = |order| matches!(order, Order::Prove { level: 1.. }) && self.depth() == 2;
        !self.order.is_none_or(is_safe)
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
        self.path.push((address, cell));
    }

    /// False at the root.
    fn ascend(&mut self) -> bool {
        self.path.pop().is_some()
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
    tree: Tree,
    pages: PageCache,
    lanes: usize,
    max_depth: usize,
    answerable: bool,
    draining: bool,
    walk: Walk,
}

impl<'a> Walker<'a> {
    pub fn new(root: &Grid, weights: &'a Weights, capacity: Capacity) -> Self {
        Walker {
            weights,
            tree: Tree::new(capacity),
            pages: PageCache::new(capacity.cached_pages),
            lanes: capacity.lanes,
            max_depth: (root.empty_cells().count() & !1).min(MAX_DEPTH),
            answerable: false,
            draining: false,
            walk: Walk::default(),
        }
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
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
    /// out again, once. `None` if there was nothing to do.
    pub fn serve(&mut self, lane: &mut Lane) -> Option<Walk> {
        lane.order = None;
        if lane.task.is_none() && (self.draining || self.decided()) {
            return None;
        }
        if let Some(task) = lane.task.take() {
            self.take(lane, task.finding);
        }
        if lane.order.is_none() && !self.draining && !self.decided() {
            self.tree.visit(ROOT);
            self.choose(lane);
        }
        Some(std::mem::take(&mut self.walk))
    }

    fn take(&mut self, lane: &mut Lane, finding: Finding) {
        let (address, depth, mover) = (lane.address(), lane.depth(), lane.mover());
        match finding {
            Finding::Proved(Some(win)) => self.decide(lane, Decision::won(depth, win), false),
            Finding::Proved(None) => self.back_up(lane, None),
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
        lane.order = Some(Order::Assess { cell, surprisal });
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
                lane.order = Some(Order::Prove { level: 0 });
                return;
            }
            let may_claim = match node.open {
                0 => node.tried < self.candidates(depth),
                MAX_OPEN => false,
                _ => node.tried < self.weights.tree.quiet_candidates(depth),
            };
            let Selected { selection, pulled, children } =
                select(&self.tree, address, lane.mover(), may_claim, &self.weights.tree);
            self.tree[address].mean = pulled;
            self.walk.weigh(depth, children);
            match selection {
                Selection::Nothing => return self.back_up(lane, None),
                Selection::Untried => return self.claim(lane),
                Selection::Child(address) => {
                    let visits = narrow(self.tree.visit(address));
                    lane.descend(address, self.tree[address].cell);
                    let earned = EARNING_VISITS.iter().position(|&earning| earning == visits);
                    if let Some(earned) = earned.filter(|_| depth % 2 == 1) {
                        lane.order = Some(Order::Prove { level: earned + 1 });
                        return;
                    }
                }
            }
        }
    }

    fn candidates(&self, depth: usize) -> u8 {
        self.weights.tree.quiet_candidates(depth) + FORCING_CANDIDATES
    }

    fn claim(&mut self, lane: &mut Lane) {
        let node = &mut self.tree[lane.address()];
        let rank = node.tried;
        node.tried += 1;
        node.open += 1;
        let quiet = rank < self.weights.tree.quiet_candidates(lane.depth());
        if let Some(page) = self.pages.holding(lane.address(), rank.into()).filter(|_| quiet) {
            return self.try_candidate(lane, rank, page.candidate(rank.into()));
        }
        lane.order = Some(Order::Rank(rank));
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
                node.mean = tables::backed_up(node.mean, narrow(node.visits), result);
            }
            if !lane.ascend() {
                return;
            }
        }
    }
}
