//! Charges the budget for the time that the search takes; see [`charges`].

use sixfold_hdl::connect6::charges::{self, CHILD, PARTS, PASS_EXTRA, WALK};
use sixfold_hdl::connect6::sizes::QUANTUM;

use super::pace::Pace;
use super::walker::Task;

/// One lane's way through the tree, from a finding to its next task.
#[derive(Clone, Copy, Default)]
pub(super) struct Walk {
    /// The nodes at which it chose among children.
    pub levels: u32,
    /// Those children: all of them, and those of the root.
    pub children: u32,
    pub at_root: u32,
}

impl Walk {
    pub fn weigh(&mut self, depth: usize, children: u32) {
        self.levels += u32::from(children > 0);
        self.children += children;
        self.at_root += if depth == 0 { children } else { 0 };
    }
}

pub(super) fn pass_scans(rows: u8) -> u32 {
    u32::from(rows) + PASS_EXTRA
}

/// The charge so far. It also tells a timing model of all that happens, if one is watching.
#[derive(Default)]
pub(super) struct Counter<'a> {
    /// For the rounds that are over.
    closed: u32,
    /// Each unit's work in this round. The tree's is in parts of a scan.
    scanner: u32,
    network: u32,
    tree: u32,
    pace: Option<&'a mut Pace>,
}

impl<'a> Counter<'a> {
    pub fn watched_by(pace: &'a mut Pace) -> Self {
        Counter { pace: Some(pace), ..Counter::default() }
    }

    /// With the round that is under way.
    pub fn scans(&self) -> u32 {
        self.closed + self.scanner.max(self.network).max(self.tree / PARTS)
    }

    pub fn has_spent(&self, budget: u32) -> bool {
        self.closed >= budget
    }

    /// The scheduler comes to a lane. A round ends before the first.
    pub fn peek(&mut self, lane: usize) {
        if lane == 0 {
            *self = Counter { closed: self.scans(), pace: self.pace.take(), ..Counter::default() };
        }
        self.pace.iter_mut().for_each(|pace| pace.peek(lane));
    }

    pub fn issue<T>(&mut self, lane: usize, task: &Task<T>) {
        self.pace.iter_mut().for_each(|pace| pace.issue(lane, task.scans, task.rows));
    }

    /// Counts up to a quantum of a lane's scans. True if that finishes its task.
    pub fn count<T>(&mut self, lane: usize, task: &mut Task<T>) -> bool {
        let counted = QUANTUM.min(task.scans);
        task.scans -= counted;
        let is_done = task.scans == 0;
        self.scanner += counted;
        self.network += task.rows.filter(|_| is_done).map_or(0, pass_scans);
        self.pace.iter_mut().for_each(|pace| pace.wait_for(lane, is_done));
        is_done
    }

    pub fn walk(&mut self, walk: Walk) {
        self.tree += WALK + CHILD * walk.children;
        self.pace.iter_mut().for_each(|pace| pace.walk(walk));
    }

    /// A sweep of a tree of so many nodes has `freed` some.
    pub fn sweep(&mut self, nodes: usize, freed: usize) {
        self.tree += charges::sweep(nodes);
        self.pace.iter_mut().for_each(|pace| pace.sweep(nodes, freed));
    }
}
