//! Finds the cheapest route for one connection, by A*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::fabric::{Fabric, Span, Step};
use super::luts::Entry;

/// In picoseconds: to pass a switch box across and up, to leave for another at all, and to enter a site.
const PACES: [f32; 2] = [44.0, 33.0];
const LEAVING: f32 = 90.0;
const ENTERING: f32 = 130.0;
/// What a wire costs the other nets, if it is quicker than this.
const LEAST_RENT: f32 = 130.0;

/// What a connection asks of its route.
#[derive(Clone, Copy, Default)]
pub struct Wish {
    /// What a picosecond costs, beside the rent of the wires.
    pub urgency: f32,
    /// The delay that a hold time needs.
    pub least_ps: f32,
}

/// How much a node is wanted.
#[derive(Clone, Copy, Default)]
pub struct Demand {
    pub nets: u16,
    pub is_reserved: bool,
    /// It grows for as long as several nets have the node.
    pub history: f32,
}

/// A node that the net has already, and what it costs to start from there.
#[derive(Clone, Copy)]
pub struct Start {
    pub node: u32,
    pub delay_ps: f32,
    pub cost: f32,
}

#[derive(Clone, Copy, Default)]
struct Label {
    /// The number of the search that reached it.
    search: u32,
    is_settled: bool,
    cost: f32,
    rank: f32,
    delay_ps: f32,
    /// There is none for a start.
    back: Option<(u32, Step)>,
}

pub struct Search {
    labels: Vec<Label>,
    number: u32,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
}

/// A little less than the delay from a node to its goal.
fn estimate(from: Span, goal: Span) -> f32 {
    let [across, up] = from.distance(goal).map(f32::from);
    ENTERING + if across + up == 0.0 { 0.0 } else { LEAVING + PACES[0] * across + PACES[1] * up }
}

impl Search {
    pub fn new(nodes: usize) -> Search {
        Search { labels: vec![Label::default(); nodes], number: 0, queue: BinaryHeap::new() }
    }

    /// The start that it takes, and each step from there with the delay so far. A node that other
    /// nets have costs `crowding` times its rent more for each.
    pub fn route(
        &mut self,
        fabric: &Fabric,
        (demands, crowding): (&[Demand], f32),
        starts: &[Start],
        entries: &[Entry],
        wish: Wish,
    ) -> Option<(u32, Vec<(Step, f32)>)> {
        self.number += 1;
        self.queue.clear();
        let (goal, search) = (fabric.span(entries[0].node), self.number);
        // A route that would be too quick ranks the worse, so the search strays until it is not.
        let rank = |cost: f32, delay_ps: f32, ahead_ps: f32| {
            let too_quick = (wish.least_ps - delay_ps - ahead_ps).max(0.0);
            cost + (wish.urgency + 1.0) * (ahead_ps + 4.0 * too_quick)
        };
        for &Start { node, delay_ps, cost } in starts {
            let rank = rank(cost, delay_ps, estimate(fabric.span(node), goal));
            let label = Label { search, is_settled: false, cost, rank, delay_ps, back: None };
            self.labels[node as usize] = label;
            self.queue.push(Reverse((rank.to_bits(), node)));
        }
        while let Some(Reverse((_, node))) = self.queue.pop() {
            let here = self.labels[node as usize];
            if here.is_settled {
                continue;
            } else if here.back.is_some() && entries.iter().any(|entry| entry.node == node) {
                return Some(self.trace(node));
            }
            self.labels[node as usize].is_settled = true;
            let is_there = fabric.span(node).distance(goal) == [0, 0];
            fabric.each_step(node, is_there, |step, step_ps| {
                let (known, demand) =
                    (&mut self.labels[step.node as usize], demands[step.node as usize]);
                let is_closed =
                    known.search == search && (known.is_settled || known.back.is_none());
                if is_closed || demand.is_reserved {
                    return;
                }
                let entry = entries.iter().find(|entry| is_there && entry.node == step.node);
                let (more_ps, ahead_ps) = match entry {
                    Some(entry) => (step_ps + entry.delay.slow[1] as f32, 0.0),
                    None => (step_ps, estimate(fabric.span(step.node), goal)),
                };
                let rent = step_ps.max(LEAST_RENT) + demand.history;
                let rent = rent * (1.0 + crowding * f32::from(demand.nets));
                let (cost, delay_ps) =
                    (here.cost + wish.urgency * more_ps + rent, here.delay_ps + more_ps);
                let (rank, back) = (rank(cost, delay_ps, ahead_ps), Some((node, step)));
                if known.search != search || rank < known.rank {
                    *known = Label { search, is_settled: false, cost, rank, delay_ps, back };
                    self.queue.push(Reverse((rank.to_bits(), step.node)));
                }
            });
        }
        None
    }

    fn trace(&self, mut node: u32) -> (u32, Vec<(Step, f32)>) {
        let mut steps = Vec::new();
        while let Label { back: Some((from, step)), delay_ps, .. } = self.labels[node as usize] {
            steps.push((step, delay_ps));
            node = from;
        }
        steps.reverse();
        (node, steps)
    }
}
