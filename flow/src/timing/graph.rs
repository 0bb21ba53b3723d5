//! All that timing needs to know of a routed design.

use std::collections::HashMap;
use std::iter;
use std::ops::Add;

use super::{Corner, Delay};

/// A place in [`Graph::points`].
pub type PointId = usize;
/// A place in [`Graph::branches`].
pub type BranchId = usize;

#[derive(Default)]
pub struct Graph {
    /// Each comes after those that lead to it.
    pub points: Vec<Point>,
    pub checks: Vec<Check>,
    /// The trees along which the clocks spread. Each comes after its parent.
    pub branches: Vec<Branch>,
    /// What drives each root, where that is known.
    pub sources: Vec<(BranchId, PointId)>,
    /// For each root that does not run at the design's clock, its rate over that.
    pub speeds: HashMap<BranchId, f64>,
}

/// The output of a cell.
#[derive(Default)]
pub struct Point {
    pub name: String,
    pub arcs: Vec<Arc>,
    /// The edge that changes it, and how long after that reaches the cell.
    pub launch: Option<(Edge, Delay)>,
}

/// The way from a point, along wires and through a cell.
#[derive(Clone, Copy)]
pub struct Arc {
    pub from: PointId,
    pub delay: Delay,
    /// The name of the routed connection that it takes, if that is known.
    pub connection: Option<usize>,
}

/// A clock's edge, at one place on its tree.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub branch: BranchId,
    pub falling: bool,
}

/// An input that must be steady from its setup time before an edge until its hold time after.
pub struct Check {
    pub name: String,
    pub data: Arc,
    pub edge: Edge,
    pub window: Window,
}

#[derive(Clone, Copy)]
pub struct Window {
    pub setup: Delay,
    pub hold: Delay,
}

pub struct Branch {
    parent: Option<BranchId>,
    /// The source of its clock. Paths are timed only between branches of one root.
    pub root: BranchId,
    /// Since the root.
    pub arrival: Delay,
    /// How much shorter than its period one cycle may be.
    pub jitter_ps: i32,
}

impl Graph {
    pub fn add_clock(&mut self, jitter_ps: i32) -> BranchId {
        let root = self.branches.len();
        self.branches.push(Branch { parent: None, root, arrival: Delay::default(), jitter_ps });
        root
    }

    pub fn add_branch(&mut self, parent: BranchId, delay: Delay) -> BranchId {
        let Branch { root, arrival, jitter_ps, .. } = self.branches[parent];
        let arrival = arrival + delay;
        self.branches.push(Branch { parent: Some(parent), root, arrival, jitter_ps });
        self.branches.len() - 1
    }

    pub fn arcs_mut(&mut self) -> impl Iterator<Item = &mut Arc> {
        let into_points = self.points.iter_mut().flat_map(|point| &mut point.arcs);
        into_points.chain(self.checks.iter_mut().map(|check| &mut check.data))
    }

    /// An input that data reaches from another clock than its own.
    pub fn crossing(&self) -> Option<&Check> {
        let mut roots = Vec::<Vec<BranchId>>::new();
        for point in &self.points {
            let launched = point.launch.map(|(edge, _)| self.branches[edge.branch].root);
            let mut here = Vec::from_iter(
                point.arcs.iter().flat_map(|arc| roots[arc.from].clone()).chain(launched),
            );
            here.sort_unstable();
            here.dedup();
            roots.push(here);
        }
        let is_other =
            |check: &Check, root: &BranchId| *root != self.branches[check.edge.branch].root;
        self.checks
            .iter()
            .find(|check| roots[check.data.from].iter().any(|root| is_other(check, root)))
    }

    /// The spread of the way that a clock shares to two branches. One wire cannot be both slow and
    /// fast, so this much of their skew is not real.
    pub fn shared_spread(&self, [one, other]: [BranchId; 2], corner: Corner) -> i32 {
        let rootwards =
            |from: BranchId| iter::successors(Some(from), |&id| self.branches[id].parent);
        let mut others = rootwards(other).peekable();
        let fork = rootwards(one).find(|&id| {
            while others.next_if(|&other| other > id).is_some() {}
            others.peek() == Some(&id)
        });
        fork.map_or(0, |fork| self.branches[fork].arrival.spread(corner))
    }
}

impl Arc {
    pub fn new(from: PointId, delay: Delay) -> Arc {
        Arc { from, delay, connection: None }
    }
}

impl Add<Delay> for Arc {
    type Output = Arc;

    fn add(self, delay: Delay) -> Arc {
        Arc { delay: self.delay + delay, ..self }
    }
}
