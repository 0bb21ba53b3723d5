//! Routes a design again, by its true delays.
//!
//! nextpnr's routes are legal, but often take twice the time that they need, and it does nothing
//! about hold times. This starts from them. It gives the connections with the least slack the
//! quickest wires and the quickest inputs of their [`luts`], and lengthens those that would miss a hold
//! time. The clocks and the constants stay as they are.

mod fabric;
mod luts;
mod negotiation;
mod nets;
mod search;

use std::collections::HashMap;

use super::bits::{Chip, Node};
use crate::timing::{Corner, Graph, Limit, Timing, needs};
use fabric::Fabric;
use negotiation::Negotiation;
use nets::{Layout, Net};
use search::Wish;

/// A round starts by ripping up the slow connections, and ends when no wire is shared.
const MOST_ROUNDS: usize = 12;
const MOST_PASSES: usize = 60;
/// So many rounds that gain nothing end the work.
const PATIENCE: usize = 3;
/// The passes of a round in which a connection is ripped up for being slow, and the share of the
/// aim that its path must then take: in the very first pass, and in the others.
const EAGER_PASSES: usize = 4;
const SLOW: [f32; 2] = [0.6, 0.93];
/// The price of sharing a wire at the start of a round, and its growth in each pass.
const CROWDING: f32 = 1.0;
const GROWTH: f32 = 1.6;
/// The aim is the time that all but one connection in so many keep to. With the slowest path's, one
/// hopeless path would make all the others look leisurely.
const OUTLIERS: usize = 1000;
/// The urgency of a connection with time to spare, what one at the aim has more, the power of its
/// path's length that this falls with, and the most that any has.
const LEISURE: f32 = 0.3;
const HASTE: f32 = 8.0;
const SHARPNESS: i32 = 10;
const MOST_URGENCY: f32 = 60.0;
/// What is left of an urgency after a pass. With none, two paths would take turns to be the slowest.
const MEMORY: f32 = 0.93;
/// The hold slack that is sought, and how much longer a wire takes at the slow corner than at the fast.
const HOLD_MARGIN_PS: i32 = 30;
const SLOWER: f32 = 2.5;

struct Router<'a> {
    negotiation: Negotiation<'a>,
    graph: Graph,
    nets: Vec<Net>,
    /// For each connection of each net.
    wishes: Vec<Vec<Wish>>,
}

/// The FASM of the same design with better routes. `graph` has the timing of this one.
pub fn improve(fasm: &str, chip: &Chip, graph: Graph) -> Option<String> {
    let fabric = Fabric::new(chip);
    let (layout, nets) = Layout::read(fasm, &fabric);
    let mut router = Router {
        negotiation: Negotiation::new(&fabric, &nets, &layout.reserved),
        wishes: nets.iter().map(|net| vec![Wish::default(); net.connections.len()]).collect(),
        graph,
        nets,
    };
    let (mut best, mut best_merit, mut best_round) = (None, Timing::of(&router.graph)?.merit(), 0);
    for round in 0..MOST_ROUNDS {
        if round > best_round + PATIENCE || router.round(round == 0).is_none() {
            break;
        }
        let merit = Timing::of(&router.graph)?.merit();
        log::debug!("round {round} of routing gives {merit:?}");
        if merit > best_merit {
            (best, best_merit, best_round) = (Some(router.nets.clone()), merit, round);
        }
    }
    best.map(|nets| layout.write(&nets, &fabric))
}

impl Router<'_> {
    /// `None` if the nets do not come to terms.
    fn round(&mut self, is_first: bool) -> Option<()> {
        self.negotiation.crowding = CROWDING;
        for pass in 0..MOST_PASSES {
            let is_eager = pass < EAGER_PASSES;
            let slow = if is_eager { SLOW[usize::from(pass > 0 || !is_first)] } else { f32::MAX };
            let wanting = self.weigh(slow);
            let mut count = 0;
            for ((net, wishes), wanting) in self.nets.iter_mut().zip(&self.wishes).zip(wanting) {
                let is_ripped = |&index: &usize| {
                    let route = &net.connections[index].route;
                    wanting[index] || route.is_empty() || self.negotiation.is_shared(route)
                };
                let ripped = Vec::from_iter((0..wanting.len()).filter(is_ripped));
                count += ripped.len();
                if !ripped.is_empty() {
                    self.negotiation.reroute(net, wishes, ripped)?;
                }
            }
            self.retime();
            let shared = self.negotiation.settle_up();
            log::trace!("pass {pass} routed {count} connections, and {shared} wires are shared");
            if shared == 0 && !is_eager {
                return Some(());
            }
            self.negotiation.crowding *= GROWTH;
        }
        None
    }

    /// Brings the wishes up to date, and tells which connections are `slow` or miss a hold time.
    fn weigh(&mut self, slow: f32) -> Vec<Vec<bool>> {
        let setup = needs(&self.graph, Limit::Setup, Corner::Slow);
        let [quick, sluggish] =
            [Corner::Fast, Corner::Slow].map(|at| needs(&self.graph, Limit::Hold, at));
        let mut times = Vec::from_iter(setup.values().copied());
        times.sort_unstable();
        let aim = times.iter().nth_back(times.len() / OUTLIERS).map_or(1.0, |&it| it as f32);
        let weigh_net = |(net, wishes): (&Net, &mut Vec<Wish>)| {
            let both = net.connections.iter().zip(wishes);
            Vec::from_iter(both.map(|(connection, wish)| {
                let share = setup.get(&connection.name).map_or(0.0, |&need| need as f32 / aim);
                let urgency = (LEISURE + HASTE * share.powi(SHARPNESS)).min(MOST_URGENCY);
                wish.urgency = urgency.max(MEMORY * wish.urgency);
                let missed = |needs: &HashMap<Node, i32>| {
                    needs.get(&connection.name).map_or(0, |need| need + HOLD_MARGIN_PS) as f32
                };
                let missed = (SLOWER * missed(&quick)).max(missed(&sluggish));
                if missed > 0.0 {
                    wish.least_ps = wish.least_ps.max(connection.delay.slow[1] as f32) + missed;
                }
                share > slow || missed > 0.0
            }))
        };
        self.nets.iter().zip(&mut self.wishes).map(weigh_net).collect()
    }

    /// Puts the connections' delays into the timing graph.
    fn retime(&mut self) {
        let connections = self.nets.iter_mut().flat_map(|net| &mut net.connections);
        let changed = connections.filter(|it| it.delay != it.timed);
        let changes =
            changed.map(|it| (it.name, it.delay - std::mem::replace(&mut it.timed, it.delay)));
        let changes = HashMap::<_, _>::from_iter(changes);
        for arc in self.graph.arcs_mut() {
            if let Some(&change) = arc.connection.and_then(|name| changes.get(&name)) {
                arc.delay = arc.delay + change;
            }
        }
    }
}
