use super::*;

/// Half as long at the fast corner, and up to `spread` longer at each.
fn delay(slow: i32, spread: i32) -> Delay {
    Delay { fast: [slow / 2, slow / 2 + spread], slow: [slow, slow + spread] }
}

/// A clock with a jitter of 30, and three branches: two on one row, and one on another.
fn clocked() -> (Graph, [Edge; 3]) {
    let mut graph = Graph::default();
    let root = graph.add_clock(30);
    let trunk = graph.add_branch(root, delay(1000, 500));
    let [row, other] = [(); 2].map(|()| graph.add_branch(trunk, delay(400, 200)));
    let branches = [row, row, other].map(|row| graph.add_branch(row, delay(100, 10)));
    (graph, branches.map(|branch| Edge { branch, falling: false }))
}

impl Graph {
    fn register(&mut self, edge: Edge, time_ps: i32) -> PointId {
        let launch = Some((edge, delay(time_ps, 0)));
        self.points.push(Point { name: format!("q{time_ps}"), launch, arcs: Vec::new() });
        self.points.len() - 1
    }

    fn take(&mut self, from: &[PointId], edge: Edge) -> Option<Timing> {
        let arcs = from.iter().map(|&from| Arc::new(from, delay(200, 0))).collect();
        self.points.push(Point { name: "lut".into(), arcs, launch: None });
        let data = Arc::new(self.points.len() - 1, delay(100, 0));
        let window = Window { setup: delay(60, 0), hold: delay(80, 0) };
        self.checks = vec![Check { name: "d".into(), data, edge, window }];
        Timing::of(self)
    }
}

fn figures(timing: Option<Timing>) -> (i32, Option<f64>) {
    let timing = timing.unwrap();
    (timing.setup.worth_ps(), timing.hold_slack_ns())
}

#[test]
fn only_the_clocks_unshared_way_counts_as_skew() {
    let (mut graph, [here, beside, far]) = clocked();
    let q = [graph.register(here, 400)];
    assert_eq!(figures(graph.take(&q, here)), (700 + 60 + 30, Some(0.31)));
    assert_eq!(figures(graph.take(&q, beside)), (790 + 10, Some(0.3)));
    assert_eq!(figures(graph.take(&q, far)), (790 + 210, Some(0.1)));
}

#[test]
fn an_earlier_arrival_is_the_worst_if_its_clock_is_further_off() {
    let (mut graph, [here, _, far]) = clocked();
    let both = [graph.register(here, 500), graph.register(far, 400)];
    let timing = graph.take(&both, here).unwrap();
    assert_eq!(timing.fmax_mhz(), 1000.0);
    assert!(timing.to_string().starts_with(
        "The slowest path, at the slow corner:
  0.400 ns  +0.400  q400
  0.600 ns  +0.200  lut
  0.700 ns  +0.100  d
  0.790 ns  +0.090  setup time and jitter
  1.000 ns  +0.210  clock skew, which gives the shortest period

The path with the least hold slack, at the fast corner:"
    ));
}

#[test]
fn a_quick_path_to_another_row_misses_its_hold() {
    let (mut graph, [here, beside, far]) = clocked();
    let q = [graph.register(here, 100)];
    assert!(graph.take(&q, beside).unwrap().holds());
    assert!(!graph.take(&q, far).unwrap().holds());
}

#[test]
fn the_other_edge_halves_the_time_and_another_clock_is_not_timed() {
    let (mut graph, [here, ..]) = clocked();
    let q = [graph.register(here, 400)];
    assert_eq!(figures(graph.take(&q, Edge { falling: true, ..here })), (2 * 790, None));
    let branch = graph.add_clock(0);
    assert!(graph.take(&q, Edge { branch, falling: false }).is_none());
}

#[test]
fn a_faster_clock_has_its_share_of_the_period_and_a_crossing_is_named() {
    let (mut graph, [here, ..]) = clocked();
    let own = graph.register(here, 400);
    assert_eq!(graph.take(&[own], here).unwrap().crossing, None);

    graph.speeds.insert(graph.branches[here.branch].root, 4.0);
    let other = Edge { branch: graph.add_clock(0), falling: false };
    let both = [own, graph.register(other, 900)];
    let timing = graph.take(&both, here).unwrap();
    assert_eq!((timing.setup.worth_ps(), timing.crossing.as_deref()), (4 * 790, Some("d")));
}
