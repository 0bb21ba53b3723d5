//! Runs the network's gateware in Verilator with a tap on each layer, for the tests.

use sixfold_hdl::connect6::network::shape::{PAGE, STRIDE, Shape};
use sixfold_hdl::connect6::network::{NetworkWeights, verilog};
use sixfold_hdl::job::CANCEL_CYCLES;
use sixfold_rules::connect6::SIZE;

use crate::board::{Design, Pins, SimulatedBoard, VerilatedBoard};
use crate::connect6::stones::CELLS;

const PLACES: usize = SIZE * STRIDE;

/// What one layer gives in one pass.
pub type Rows = Vec<Vec<usize>>;

/// A pass to ask for.
pub struct Question {
    /// Each stone's place, and whether it is of the side to move at the root.
    pub stones: Vec<(usize, bool)>,
    pub them: bool,
    pub second: bool,
    pub page: usize,
    pub tension: usize,
}

/// The layers, each after those that it depends on: its name, the signal that comes with a pass's
/// first row, its most rows in a pass, and the signals of a row. A cell that is not active
/// shows zeros for its patterns.
fn layers(shape: Shape) -> [(&'static str, &'static str, usize, Vec<String>); 8] {
    let each = |name: &str, count| Vec::from_iter((0..count).map(|at| format!("{name}${at}")));
    let page = (0..PAGE).map(|at| format!("page[{at} * 14 +: 14]")).collect();
    let channels = shape.embedded + shape.messages + shape.mixed;
    let patterns = each("patterns.place[3] * network.patterns.patterns", 8);
    [
        ("patterns", "patterns.place[0]", PLACES, patterns),
        ("embedding", "embedding.place[0]", PLACES, each("embedding.channels", shape.embedded)),
        ("exchange", "exchange.place[0]", PLACES, each("exchange.gathered", shape.messages)),
        ("mixing", "mixing.place[0]", PLACES, each("mixing.mixed", shape.mixed)),
        ("priors", "priors.keys$first", PLACES, vec!["priors.keys$key".into()]),
        ("shortlist", "done", 1, page),
        ("pools", "done", 1, each("pools.pools", channels)),
        ("value", "done", 1, vec!["odds".into()]),
    ]
}

/// A word for each clock: `clear`, and then each lane's `StoneWrite`s and its `Pass`.
fn inputs(questions: &[Question]) -> Vec<usize> {
    let mut inputs = vec![1 << 31; CANCEL_CYCLES as usize];
    for (lane, question) in questions.iter().enumerate() {
        inputs.extend(question.stones.iter().map(|&(place, us)| {
            1 | lane << 1 | usize::from(CELLS[place].0) << 5 | 1 << if us { 15 } else { 16 }
        }));
        let (them, second) = (usize::from(question.them), usize::from(question.second));
        let pass = lane | them << 4 | second << 5 | question.page << 6 | question.tension << 8;
        inputs.push(1 << 30 | pass << 1);
    }
    inputs.extend(vec![0; (questions.len() + 2) * Shape::pass_clocks(SIZE)]);
    inputs
}

/// Each layer's name, and its rows in each pass. The passes follow each other as closely as they can.
pub fn tapped(
    weights: &NetworkWeights,
    seed: u16,
    questions: &[Question],
) -> [(&'static str, Vec<Rows>); 8] {
    let layers = layers(weights.shape());
    let signals = layers
        .iter()
        .flat_map(|(_, first, _, row)| [*first].into_iter().chain(row.iter().map(String::as_str)));
    let tap = |(at, signal)| format!("assign tapped[16 * {at} +: 16] = network.{signal};");
    let taps = Vec::from_iter(signals.enumerate().map(tap));
    let verilog = format!(
        "`define SEED {seed}\n`define COUNT {}\n`define TAPS {}\n{}{}",
        taps.len(),
        taps.join(" \\\n"),
        include_str!("taps.v"),
        verilog(weights).unwrap()
    );
    let bench = Design {
        verilog,
        top: "taps".into(),
        pins: Pins::default(),
        clock_hz: 8,
        baud: 1,
        is_trusted: true,
    };
    let mut board = VerilatedBoard::new(&bench).unwrap();
    let mut step = |switches: usize| {
        let shown = board.leds();
        board.set_switches(switches as u8);
        board.run(1).map(|()| usize::from(shown)).unwrap()
    };

    let mut found = layers.each_ref().map(|layer| (layer.0, Vec::<Rows>::new()));
    for word in inputs(questions) {
        for switches in (0..32).map(|bit| word >> bit & 1).chain([0b010, 0b100]) {
            step(switches);
        }
        let mut read = || (0..4).map(|nibble| step(0) << (4 * nibble)).sum::<usize>();
        for ((_, _, count, signals), (_, passes)) in layers.iter().zip(&mut found) {
            let (first, row) = (read(), Vec::from_iter(signals.iter().map(|_| read())));
            passes.extend((first == 1).then(Rows::new));
            if let Some(rows) = passes.last_mut().filter(|rows| rows.len() < *count) {
                rows.push(row);
            }
        }
    }
    found
}
