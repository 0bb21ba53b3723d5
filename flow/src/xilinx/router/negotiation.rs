//! Lets the nets bargain for wires, as PathFinder does (McMurchie and Ebeling, 1995).
//!
//! A net may take a wire that another has, for a price that rises until no wire is shared. The nets
//! with the least slack are the last to give way.

use std::collections::{HashMap, HashSet};

use super::fabric::{Fabric, Step};
use super::nets::Net;
use super::search::{Demand, Search, Start, Wish};
use crate::xilinx::bits::Node;

/// In picoseconds: what a node's rent rises by for each pass in which it is shared, and what one more
/// branch delays those that are there.
const GRUDGE: f32 = 40.0;
const BRANCH: f32 = 11.0;

pub struct Negotiation<'a> {
    fabric: &'a Fabric<'a>,
    demands: Vec<Demand>,
    search: Search,
    /// What it costs to share a node, in rents.
    pub crowding: f32,
}

/// A node of the net that is being routed.
struct Twig {
    back: Option<(u32, Step)>,
    delay_ps: f32,
    /// That of the most urgent connection through it.
    urgency: f32,
}

impl<'a> Negotiation<'a> {
    pub fn new(fabric: &'a Fabric<'a>, nets: &[Net], reserved: &HashSet<Node>) -> Self {
        let nodes = fabric.chip.node_rc.len();
        let mut demands = vec![Demand::default(); nodes];
        reserved.iter().for_each(|&node| demands[node].is_reserved = true);
        for node in nets.iter().flat_map(|net| net.steps().into_keys()) {
            demands[node as usize].nets += 1;
        }
        Negotiation { fabric, demands, search: Search::new(nodes), crowding: 0.0 }
    }

    pub fn is_shared(&self, route: &[Step]) -> bool {
        route.iter().any(|step| self.demands[step.node as usize].nets > 1)
    }

    /// Raises the rent of the nodes that are shared, and counts them.
    pub fn settle_up(&mut self) -> usize {
        let shared = self.demands.iter_mut().filter(|demand| demand.nets > 1);
        shared.map(|demand| demand.history += GRUDGE).count()
    }

    /// Routes the `ripped` connections again, the most urgent first. `None` if one has no way.
    pub fn reroute(
        &mut self,
        net: &mut Net,
        wishes: &[Wish],
        mut ripped: Vec<usize>,
    ) -> Option<()> {
        net.steps().into_keys().for_each(|node| self.demands[node as usize].nets -= 1);
        ripped.iter().for_each(|&index| net.connections[index].route.clear());
        let mut tree =
            HashMap::from([(net.source, Twig { back: None, delay_ps: 0.0, urgency: 0.0 })]);
        for (connection, wish) in net.connections.iter().zip(wishes) {
            let mut delay_ps = 0.0;
            let steps = connection.route.iter().map(|&step| {
                delay_ps += self.fabric.delay(step, self.fabric.load(step)).slow[1] as f32;
                (step, delay_ps)
            });
            graft(&mut tree, net.source, steps, wish.urgency);
        }
        ripped.sort_by(|&one, &other| wishes[other].urgency.total_cmp(&wishes[one].urgency));
        for index in ripped {
            let (connection, wish) = (&mut net.connections[index], wishes[index]);
            let starts = tree.iter().map(|(&node, &Twig { delay_ps, urgency, .. })| Start {
                node,
                delay_ps,
                cost: wish.urgency * delay_ps + urgency * BRANCH,
            });
            let (starts, market) = (Vec::from_iter(starts), (&self.demands[..], self.crowding));
            let (start, steps) =
                self.search.route(self.fabric, market, &starts, &connection.entries, wish)?;
            let back = std::iter::successors(tree[&start].back, |(from, _)| tree[from].back);
            let mut whole = Vec::from_iter(back.map(|(_, step)| (step, 0.0)));
            whole.reverse();
            whole.extend(steps);
            connection.route = whole.iter().map(|&(step, _)| step).collect();
            graft(&mut tree, net.source, whole.into_iter(), wish.urgency);
        }
        tree.remove(&net.source);
        tree.into_keys().for_each(|node| self.demands[node as usize].nets += 1);
        net.time(self.fabric);
        Some(())
    }
}

fn graft(
    tree: &mut HashMap<u32, Twig>,
    mut from: u32,
    route: impl Iterator<Item = (Step, f32)>,
    urgency: f32,
) {
    tree.entry(from).and_modify(|source| source.urgency = source.urgency.max(urgency));
    for (step, delay_ps) in route {
        let twig =
            tree.entry(step.node).or_insert(Twig { back: Some((from, step)), delay_ps, urgency });
        (twig.urgency, from) = (twig.urgency.max(urgency), step.node);
    }
}
