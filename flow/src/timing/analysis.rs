//! Static timing analysis: the worst path of a graph for one limit, at one corner.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter;

use super::graph::{Arc, Check, Edge, Graph, PointId};
use super::path::Path;
use super::{Corner, Delay};

/// The two ways in which data can miss its clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// It comes too late for the next edge.
    Setup,
    /// It comes so soon that it spoils what the same edge should have taken.
    Hold,
}

/// The worst time at which data from one edge reaches a point. For [`Limit::Hold`] every time is
/// negated, so that the greatest is the worst for both limits.
#[derive(Clone, Copy)]
struct Arrival {
    edge: Edge,
    time_ps: i32,
    from: Option<PointId>,
}

struct Analysis<'a> {
    graph: &'a Graph,
    limit: Limit,
    corner: Corner,
    /// For each point. It may need several, since each edge has its own skew against a check.
    arrivals: Vec<Vec<Arrival>>,
}

/// The worst path to each of so many inputs, the worst first.
pub fn worst_paths(graph: &Graph, limit: Limit, corner: Corner, count: usize) -> Vec<Path> {
    let analysis = Analysis::new(graph, limit, corner);
    let mut endings = Vec::from_iter(graph.checks.iter().filter_map(|it| analysis.ending(it)));
    endings.sort_by_key(|ending| Reverse(ending.worth_ps()));
    endings.into_iter().take(count).map(|ending| analysis.trace(ending)).collect()
}

/// For each connection, what the worst path along it needs: see [`Analysis::need`].
pub fn needs(graph: &Graph, limit: Limit, corner: Corner) -> HashMap<usize, i32> {
    let analysis = Analysis::new(graph, limit, corner);
    let latest = |point: PointId| analysis.arrivals[point].iter().map(|it| it.time_ps).max();
    // What a path needs beyond the time at which it reaches each point.
    let (mut rests, mut needs) = (vec![None; graph.points.len()], HashMap::new());
    let mut note = |rests: &mut [Option<i32>], arc: &Arc, rest_ps: i32| {
        let Some(time_ps) = latest(arc.from) else { return };
        rests[arc.from] = rests[arc.from].max(Some(rest_ps));
        if let Some(name) = arc.connection {
            let need_ps = needs.entry(name).or_insert(i32::MIN);
            *need_ps = (time_ps + rest_ps).max(*need_ps);
        }
    };
    for ending in graph.checks.iter().filter_map(|check| analysis.ending(check)) {
        let data = &ending.check.data;
        note(&mut rests, data, ending.worth_ps() - latest(data.from).unwrap_or(0));
    }
    for (id, point) in graph.points.iter().enumerate().rev() {
        let Some(rest_ps) = rests[id] else { continue };
        point
            .arcs
            .iter()
            .for_each(|arc| note(&mut rests, arc, rest_ps + analysis.worst(arc.delay)));
    }
    needs
}

/// The worst arrival at a check, with its [`Analysis::need`].
struct Ending<'a> {
    check: &'a Check,
    arrival: Arrival,
    need_ps: i32,
    times: f64,
}

impl Ending<'_> {
    fn worth_ps(&self) -> i32 {
        (f64::from(self.need_ps) * self.times) as i32
    }
}

impl<'a> Analysis<'a> {
    fn new(graph: &'a Graph, limit: Limit, corner: Corner) -> Self {
        let mut analysis = Analysis { graph, limit, corner, arrivals: Vec::new() };
        for point in 0..graph.points.len() {
            let arrivals = analysis.arrivals_at(point);
            analysis.arrivals.push(arrivals);
        }
        analysis
    }

    fn ending(&self, check: &'a Check) -> Option<Ending<'a>> {
        let endings = self.arrivals[check.data.from].iter().filter_map(|&arrival| {
            let (need_ps, times) = self.need(check, arrival)?;
            Some(Ending { check, arrival, need_ps, times })
        });
        endings.max_by_key(Ending::worth_ps)
    }

    fn worst(&self, delay: Delay) -> i32 {
        match self.limit {
            Limit::Setup => delay.most(self.corner),
            Limit::Hold => -delay.least(self.corner),
        }
    }

    fn best(&self, delay: Delay) -> i32 {
        self.worst(delay) - delay.spread(self.corner)
    }

    fn clock(&self, edge: Edge) -> Delay {
        self.graph.branches[edge.branch].arrival
    }

    fn arrivals_at(&self, point: PointId) -> Vec<Arrival> {
        let point = &self.graph.points[point];
        let launched = point.launch.map(|(edge, delay)| Arrival {
            edge,
            time_ps: self.worst(self.clock(edge) + delay),
            from: None,
        });
        let passed = point.arcs.iter().flat_map(|arc| {
            self.arrivals[arc.from].iter().map(|earlier| Arrival {
                edge: earlier.edge,
                time_ps: earlier.time_ps + self.worst(arc.delay),
                from: Some(arc.from),
            })
        });
        let mut arrivals = Vec::from_iter(passed.chain(launched));
        arrivals.sort_by_key(|arrival| (arrival.edge, Reverse(arrival.time_ps)));
        arrivals.dedup_by_key(|arrival| arrival.edge);

        // Whatever the check, an arrival gets back at most its own clock's spread. Those that are
        // further behind it than that can never be the worst.
        let floor = |it: &Arrival| it.time_ps - self.clock(it.edge).spread(self.corner);
        let kind = |it: &Arrival| (self.graph.branches[it.edge.branch].root, it.edge.falling);
        if let Some(leader) = arrivals.iter().copied().max_by_key(floor) {
            arrivals.retain(|it| kind(it) != kind(&leader) || it.time_ps >= floor(&leader));
        }
        arrivals
    }

    /// The check's own time, with the clock's jitter.
    fn margin(&self, check: &Check) -> i32 {
        match self.limit {
            Limit::Setup => {
                let jitter_ps = self.graph.branches[check.edge.branch].jitter_ps;
                check.window.setup.most(self.corner) + jitter_ps
            }
            Limit::Hold => check.window.hold.most(self.corner),
        }
    }

    /// The time that a path needs, and how many times that goes into a period of the design's
    /// clock; or else the time by which it misses its hold, and 1.
    fn need(&self, check: &Check, arrival: Arrival) -> Option<(i32, f64)> {
        let branches = [arrival.edge.branch, check.edge.branch];
        let [launching, taking] = branches.map(|branch| self.graph.branches[branch].root);
        let speed = self.graph.speeds.get(&taking).copied().unwrap_or(1.0);
        // From one edge to the other there is half a period, to arrive in and to hold for.
        let times = match (self.limit, arrival.edge.falling == check.edge.falling) {
            _ if launching != taking => return None,
            (Limit::Setup, true) => speed,
            (Limit::Setup, false) => 2.0 * speed,
            (Limit::Hold, true) => 1.0,
            (Limit::Hold, false) => return None,
        };
        let data = arrival.time_ps + self.worst(check.data.delay);
        let clock =
            self.best(self.clock(check.edge)) + self.graph.shared_spread(branches, self.corner);
        Some((data + self.margin(check) - clock, times))
    }

    fn trace(&self, Ending { check, arrival: last, need_ps, times }: Ending) -> Path {
        let earlier = |&(_, arrival): &(PointId, Arrival)| {
            let from = arrival.from?;
            Some((from, *self.arrivals[from].iter().find(|it| it.edge == last.edge)?))
        };
        let start_ps = self.worst(self.clock(last.edge));
        let step = |time_ps: i32, name: &String| ((time_ps - start_ps).abs(), name.clone());
        let points = iter::successors(Some((check.data.from, last)), earlier);
        let mut steps =
            Vec::from_iter(points.map(|(id, at)| step(at.time_ps, &self.graph.points[id].name)));
        steps.reverse();
        steps.push(step(last.time_ps + self.worst(check.data.delay), &check.name));
        Path {
            limit: self.limit,
            corner: self.corner,
            need_ps,
            times,
            margin_ps: self.margin(check),
            steps,
        }
    }
}
