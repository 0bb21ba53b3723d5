//! The best-first search over stones.

use sixfold_hdl::connect6::sizes::*;
use sixfold_hdl::connect6::tables::{self, BONUS_BIAS};
use sixfold_hdl::connect6::{Effort, Profile, Weights};
use sixfold_rules::Proof;

use super::grid::{Cell, Grid, Laid, Side};
use super::lane::{self, Assessment, Candidate};
use super::node::{Address, Node, ROOT, Tree};
use super::threat::{Win, prove};

pub fn knob(index: usize) -> i32 {
    KNOBS.with(|k| k.get()[index])
}
thread_local! { pub static KNOBS: std::cell::Cell<[i32; 8]> = const { std::cell::Cell::new([0; 8]) }; pub static STATS: std::cell::Cell<[u64; 8]> = const { std::cell::Cell::new([0; 8]) }; }
fn stat(i: usize) {
    STATS.with(|s| {
        let mut v = s.get();
        v[i] += 1;
        s.set(v)
    })
}

/// What a task will report when its scans have been counted.
#[derive(Clone, Copy)]
enum Finding {
    Ranked { rank: u8, candidate: Option<Candidate> },
    Assessed { cell: Cell, doubt: u8, assessment: Assessment },
    Proved(Option<Win>),
    ProvedAtRoot(Option<Win>),
}

/// One search in flight: a board, the way to it from the root, and a task on it.
struct Lane {
    grid: Grid,
    path: Vec<(Address, Laid)>,
    task: Option<(Finding, u32)>,
}

impl Lane {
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

    fn ascend(&mut self) -> bool {
        self.path.pop().map(|(_, laid)| self.grid.lift(&laid)).is_some()
    }
}

#[derive(Clone, Copy)]
struct Decision {
    winner: Side,
    distance: u8,
    presumed: bool,
}

pub(super) struct Conclusion {
    pub stones: [Cell; 2],
    pub value: i16,
    pub proof: Option<Proof>,
    pub scans: u32,
    pub hurried: bool,
}

pub(super) struct Search<'a> {
    weights: &'a Weights,
    tree: Tree,
    lane_count: usize,
    max_depth: usize,
    budget: u32,
    scans: u32,
    answerable: bool,
    draining: bool,
    root_win: Option<Win>,
}

fn seen_by(side: Side, mean: u16) -> u16 {
    if side == Side::Us { mean } else { (1 << MEAN_BITS) - 1 - mean }
}

fn mean_of(winner: Side) -> u16 {
    if winner == Side::Us { MEAN_EVEN + MEAN_SWING } else { MEAN_EVEN - MEAN_SWING }
}

impl<'a> Search<'a> {
    pub fn run(
        grid: &Grid,
        weights: &'a Weights,
        profile: &Profile,
        budget: u32,
        hurry: &mut dyn FnMut() -> bool,
    ) -> Conclusion {
        let mut s = Search {
            weights,
            tree: Tree::new(profile.nodes),
            lane_count: profile.lanes(),
            max_depth: (grid.empty_cells().count() & !1).min(MAX_DEPTH),
            budget,
            scans: 0,
            answerable: false,
            draining: false,
            root_win: None,
        };
        s.tree[ROOT].mean = MEAN_EVEN;
        let mut lanes: Vec<Lane> = (0..profile.lanes())
            .map(|_| Lane { grid: grid.clone(), path: Vec::new(), task: None })
            .collect();
        let (win, scans) = prove(&mut lanes[0].grid, Side::Us, &weights.attack, s.root_effort(0));
        s.scans = scans;
        s.root_win = win;
        let mut hurried = false;
        if win.is_none() {
            let (win, scans) =
                prove(&mut lanes[0].grid, Side::Us, &weights.attack, s.root_effort(1));
            lanes[0].task = Some((Finding::ProvedAtRoot(win), scans));
            'all: loop {
                hurried |= hurry();
                for i in 0..lanes.len() {
                    let proving = matches!(lanes[0].task, Some((Finding::ProvedAtRoot(_), _)));
                    let decided = s.tree[ROOT].winner.is_some();
                    if s.root_win.is_some()
                        || s.answerable && (hurried || s.scans >= budget)
                        || decided && !proving
                    {
                        break 'all;
                    }
                    if decided && i != 0 {
                        continue;
                    }
                    if s.draining
                        && lanes
                            .iter()
                            .all(|l| matches!(l.task, None | Some((Finding::ProvedAtRoot(_), _))))
                    {
                        stat(5);
                        if !s.tree.sweep() {
                            break 'all;
                        }
                        s.draining = false;
                    }
                    s.serve(&mut lanes[i]);
                }
            }
        }
        if let Some(win) = s.root_win {
            let stones = if win.turns == 1 { lane::finish(grid) } else { win.stones };
            return Conclusion {
                stones,
                value: 1000,
                proof: Some(Proof::Win(win.turns)),
                scans: s.scans,
                hurried,
            };
        }
        let mut best = None;
        for (a, first) in s.tree.children(ROOT) {
            for (_, second) in s.tree.children(a) {
                let key = match second.winner {
                    Some(Side::Us) => (3, u16::from(!second.presumed), !u16::from(second.distance)),
                    None => (2, second.visits, second.mean),
                    Some(Side::Them) => (1, u16::from(second.presumed), u16::from(second.distance)),
                };
                if best.is_none_or(|(k, _, _)| key > k) {
                    best = Some((key, [first.cell, second.cell], *second));
                }
            }
        }
        let (_, stones, node) = best.expect("answerable");
        let root = s.tree[ROOT];
        let proof = root.winner.filter(|_| !root.presumed).map(|w| {
            if w == Side::Us { Proof::Win(root.distance) } else { Proof::Loss(root.distance) }
        });
        let value = match proof {
            Some(Proof::Win(_)) => 1000,
            Some(_) => -1000,
            None => (node.winner.map_or(node.mean, mean_of) >> 2) as i16 - 1024,
        };
        Conclusion { stones, value, proof, scans: s.scans, hurried }
    }

    fn root_effort(&self, pass: usize) -> Effort {
        Effort {
            first: ROOT_FIRST_WIDTH[pass],
            second: ROOT_SECOND_WIDTH[pass],
            turns: 1,
            scans: (self.budget >> ROOT_BUDGET_SHIFT[pass]).clamp(1, ROOT_SCANS[pass]),
        }
    }

    fn serve(&mut self, lane: &mut Lane) {
        if let Some((finding, left)) = &mut lane.task {
            let counted = QUANTUM.min(*left);
            self.scans += counted;
            *left -= counted;
            if *left > 0 {
                return;
            }
            let finding = *finding;
            lane.task = None;
            self.take(lane, finding);
        }
        if lane.task.is_none()
            && !self.draining
            && self.tree[ROOT].winner.is_none()
            && self.root_win.is_none()
        {
            stat(0);
            self.tree[ROOT].visits = self.tree[ROOT].visits.saturating_add(1);
            self.choose(lane);
        }
    }

    fn choose(&mut self, lane: &mut Lane) {
        loop {
            let (address, depth, mover) = (lane.address(), lane.depth(), lane.mover());
            let node = self.tree[address];
            if node.winner.is_some() || self.draining {
                return self.back_up(lane, node.winner.map(mean_of));
            }
            if depth == self.max_depth {
                return self.prove(lane, 0);
            }
            stat(1);
            let w = &self.weights.tree;
            let base = BONUS_BIAS + u16::from(w.exploration) + tables::log(node.visits) / 2;
            let appeal = |mean: u16, doubt: u8, visits: u16| {
                mean + tables::bonus(base - 4 * u16::from(doubt) - tables::log(visits))
            };
            let mut best: Option<(u16, Address)> = None;
            let mut doubt = tables::doubt_of_rank(node.tried);
            for (address, child) in self.tree.children(address) {
                stat(2);
                doubt = doubt.max(child.doubt);
                let appeal =
                    appeal(seen_by(mover, child.mean), child.doubt, child.visits.saturating_add(1));
                if child.winner.is_none() && best.is_none_or(|(best, _)| appeal >= best) {
                    best = Some((appeal, address));
                }
            }
            let fresh =
                appeal(seen_by(mover, node.mean).saturating_sub(w.first_visit_penalty), doubt, 1);
            if node.tried < self.candidates(depth)
                && node.open < MAX_OPEN
                && best.is_none_or(|(best, _)| fresh > best)
            {
                self.tree[address].tried += 1;
                self.tree[address].open += 1;
                let (candidate, scans) = lane::rank(&lane.grid, self.weights, depth, node.tried);
                lane.task = Some((Finding::Ranked { rank: node.tried, candidate }, scans));
                return;
            }
            let Some((_, child)) = best else {
                stat(3);
                return self.back_up(lane, None);
            };
            let visits = self.tree[child].visits.saturating_add(1);
            self.tree[child].visits = visits;
            lane.descend(child, self.tree[child].cell);
            if let Some(earned) = EARNING_VISITS.iter().position(|&v| v == visits)
                && depth & 1 == 1
            {
                return self.prove(lane, earned + 1);
            }
        }
    }

    fn candidates(&self, depth: usize) -> u8 {
        if depth < 2 { MAX_CANDIDATES } else { self.weights.tree.candidates }
    }

    fn prove(&mut self, lane: &mut Lane, effort: usize) {
        let mover = lane.mover();
        let (win, scans) =
            prove(&mut lane.grid, mover, &self.weights.attack, self.weights.tree.efforts[effort]);
        lane.task = Some((Finding::Proved(win), scans));
    }

    fn grow(&mut self, lane: &mut Lane, cell: Cell, doubt: u8) {
        stat(4);
        let parent = lane.address();
        let child = self.tree.add(
            parent,
            Node { cell, doubt, visits: 1, mean: self.tree[parent].mean, ..Node::default() },
        );
        lane.descend(child, cell);
        self.answerable |= lane.depth() == 2;
        self.draining |= self.tree.room() <= self.lane_count;
    }

    fn take(&mut self, lane: &mut Lane, finding: Finding) {
        let (address, depth, mover) = (lane.address(), lane.depth(), lane.mover());
        let won = |depth: usize, win: Win| Decision {
            winner: Side::at_depth(depth),
            distance: depth as u8 / 4 + win.turns,
            presumed: false,
        };
        match finding {
            Finding::ProvedAtRoot(win) => self.root_win = win,
            Finding::Proved(Some(win)) => self.decide(lane, won(depth, win), false),
            Finding::Proved(None) => self.back_up(lane, None),
            Finding::Ranked { candidate: None, .. } => {
                self.tree[address].tried = MAX_CANDIDATES;
                self.decide(
                    lane,
                    Decision { winner: mover.other(), distance: 0, presumed: false },
                    true,
                );
            }
            Finding::Ranked { rank, candidate: Some(Candidate { cell, gap, forced }) } => {
                if self.tree[address].winner.is_none() {
                    self.tree[address].presumed |= !forced;
                }
                let doubt = (gap >> self.weights.tree.gap_shift)
                    .min(MAX_DOUBT)
                    .max(tables::doubt_of_rank(rank));
                if depth & 1 == 0 {
                    self.grow(lane, cell, doubt);
                    return self.choose(lane);
                }
                if knob(0) == 1 {
                    let parent = if depth > 1 { lane.path[depth - 2].0 } else { ROOT };
                    let first = self.tree[address].cell;
                    if self.tree.children(parent).any(|(a, n)| {
                        n.cell == cell && self.tree.children(a).any(|(_, m)| m.cell == first)
                    }) {
                        stat(7);
                        return self.decide(
                            lane,
                            Decision { winner: mover.other(), distance: 0, presumed: false },
                            true,
                        );
                    }
                }
                let laid = lane.grid.lay(cell, mover);
                let (assessment, scans) = lane::assess(&mut lane.grid, self.weights, mover.other());
                lane.grid.lift(&laid);
                lane.task = Some((Finding::Assessed { cell, doubt, assessment }, scans));
            }
            Finding::Assessed { assessment: Assessment::Won(win), .. } if depth > 1 => {
                stat(6);
                self.decide(lane, won(depth + 1, win), true)
            }
            Finding::Assessed { cell, doubt, assessment } => {
                self.grow(lane, cell, doubt);
                match assessment {
                    Assessment::Won(win) => self.decide(lane, won(depth + 1, win), false),
                    Assessment::Threatened => self.choose(lane),
                    Assessment::Odds(odds) => {
                        self.back_up(lane, Some(seen_by(mover.other(), tables::squash(odds))))
                    }
                }
            }
        }
    }

    fn decide(&mut self, lane: &mut Lane, mut decision: Decision, mut retry: bool) {
        loop {
            let candidates = self.candidates(lane.depth());
            let node = &mut self.tree[lane.address()];
            if node.winner.is_some() {
                let mean = node.winner.map(mean_of);
                return self.back_up(lane, mean);
            }
            if decision.winner != lane.mover() {
                node.open -= 1;
                decision.distance = decision.distance.max(node.distance);
                decision.presumed |= node.presumed;
            }
            (node.distance, node.presumed) = (decision.distance, decision.presumed);
            if decision.winner != lane.mover() && (node.open > 0 || node.tried < candidates) {
                let retry = match knob(1) {
                    1 => true,
                    2 => false,
                    _ => retry,
                };
                return if retry {
                    self.choose(lane)
                } else {
                    self.back_up(lane, Some(mean_of(decision.winner)))
                };
            }
            node.winner = Some(decision.winner);
            if !lane.ascend() {
                return;
            }
            retry = false;
        }
    }

    fn back_up(&mut self, lane: &mut Lane, result: Option<u16>) {
        loop {
            let node = &mut self.tree[lane.address()];
            if let Some(result) = result {
                let shift = node.visits.max(1).ilog2().min(MEAN_MAX_SHIFT);
                let step = (i32::from(result) - i32::from(node.mean) + (1 << shift >> 1)) >> shift;
                node.mean = (i32::from(node.mean) + step) as u16;
            }
            if !lane.ascend() {
                return;
            }
        }
    }
}
