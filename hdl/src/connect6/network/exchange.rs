//! The second layer: each live window sums its cells' messages, and replies to all six. It is how a
//! cell learns of the cells that the turn's other stone could go to.

use rust_hdl::prelude::*;
use sixfold_rules::connect6::WINDOW;

use super::running_sums::{RunningSums, SIX_BITS, Six};
use super::shape::{CHANNEL_BITS, GATHER_SHIFT, STEPS, WINDOW_CLASSES, WINDOW_SHIFT};
use super::stream::{Channel, FIRST_LIVE_KIND, KIND_BITS, LINES, Place, REACH, WindowKind};
use super::{NetworkWeights, Table};
use crate::parts::{
    ACTIVATION_LATENCY, Activation, Delay, DelayLine, WeightedSum, rom, several, twos_complement,
};

/// A window's sum with its bias, and the sum of a cell's windows, each with a sign.
const WINDOW_BITS: usize = SIX_BITS + 1;
const GATHER_BITS: usize = SIX_BITS + clog2(LINES) + 1;
/// The stage above the kind.
const ADDRESS_BITS: usize = KIND_BITS + 1;
type Gather = WeightedSum<SIX_BITS, GATHER_BITS>;

const WINDOWS_LATENCY: usize = 2 * RunningSums::LATENCY + ACTIVATION_LATENCY + 1 + REACH;
const GATHER_LATENCY: usize = WINDOWS_LATENCY + Gather::latency(LINES);

constants!(KIND_BITS);

/// The windows of one direction. `replies` sums the six through a cell, [`WINDOWS_LATENCY`] clocks
/// after that cell was `entering`. `kind` is of the window that ends at the entering cell.
#[derive(LogicBlock)]
struct Windows {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub second: Signal<In, Bit>,
    pub kind: Signal<In, WindowKind>,
    pub entering: Vec<Signal<In, Channel>>,
    pub leaving: Vec<Signal<In, Channel>>,
    pub replies: Vec<Signal<Out, Six>>,

    cells: RunningSums,
    sum: Signal<Local, Six>,
    widened: Signal<Local, Bits<ADDRESS_BITS>>,
    address: Delay<Bits<ADDRESS_BITS>>,
    /// That of a window which is not live takes everything away.
    biases: Vec<ROM<Bits<WINDOW_BITS>, ADDRESS_BITS>>,
    activations: Vec<Activation<WINDOW_BITS, CHANNEL_BITS>>,
    /// For the directions that reach further.
    lag: DelayLine<Channel>,
    history: DelayLine<Channel>,
    windows: RunningSums,
    constants: Constants,
}

impl Windows {
    fn new(weights: &NetworkWeights, step: usize) -> Self {
        let bias = |address: usize, channel: usize| {
            let (stage, kind) = (address >> KIND_BITS, address % (1 << KIND_BITS));
            match kind.checked_sub(FIRST_LIVE_KIND).filter(|&class| class < WINDOW_CLASSES) {
                Some(class) => {
                    let row = stage * WINDOW_CLASSES + class;
                    i32::from(weights.get(Table::Windows, row, channel)) << WINDOW_SHIFT
                }
                None => -(1 << SIX_BITS),
            }
        };
        let width = weights.shape().messages;
        with_defaults!(Self {
            entering: several(width),
            leaving: several(width),
            replies: several(width),
            cells: RunningSums::new(width, step),
            address: Delay::new(RunningSums::LATENCY),
            biases: (0..width).map(|channel| rom(|at| twos_complement(bias(at, channel)))).collect(),
            activations: (0..width).map(|_| Activation::new(WINDOW_SHIFT)).collect(),
            lag: DelayLine::new(width, 1 + REACH - (WINDOW - 1) * step),
            history: DelayLine::new(width, WINDOW * step),
            windows: RunningSums::new(width, step);
            clock, clear, second, kind, sum, widened, constants
        })
    }
}

impl Logic for Windows {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, cells, address, lag, history, windows);
        self.cells.clear.next = self.clear.val();
        self.windows.clear.next = self.clear.val();
        self.widened.next = bit_cast::<ADDRESS_BITS, KIND_BITS>(self.kind.val());
        self.address.now.next = self.widened.val().replace_bit(KIND_BITS, self.second.val());
        for channel in 0..self.replies.len() {
            self.cells.entering[channel].next = self.entering[channel].val();
            self.cells.leaving[channel].next = self.leaving[channel].val();
            self.biases[channel].address.next = self.address.late.val();
            self.activations[channel].clock.next = self.clock.val();
            self.sum.next = self.cells.sums[channel].val();
            self.activations[channel].sum.next = bit_cast::<WINDOW_BITS, SIX_BITS>(self.sum.val());
            self.activations[channel].bias.next = self.biases[channel].data.val();
            self.lag.now[channel].next = self.activations[channel].level.val();
            self.history.now[channel].next = self.lag.late[channel].val();
            self.windows.entering[channel].next = self.lag.late[channel].val();
            self.windows.leaving[channel].next = self.history.late[channel].val();
            self.replies[channel].next = self.windows.sums[channel].val();
        }
    }
}

/// Takes a cell a clock, with the kinds of the windows that end at it. Its outputs come
/// [`Exchange::LATENCY`] clocks later. When `clear` falls, the inputs must have been zero that long,
/// and for a step more.
#[derive(LogicBlock)]
pub(super) struct Exchange {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub place_in: Signal<In, Place>,
    pub kinds: [Signal<In, WindowKind>; LINES],
    pub messages: Vec<Signal<In, Channel>>,
    pub place: Signal<Out, Place>,
    pub gathered: Vec<Signal<Out, Channel>>,

    /// A chain, which gives each direction the messages of six of its steps ago.
    history: [DelayLine<Channel>; LINES],
    lines: [Windows; LINES],
    sums: Vec<Gather>,
    activations: Vec<Activation<GATHER_BITS, CHANNEL_BITS>>,
    summed: DelayLine<Place>,
    activated: Delay<Place>,
    /// That of a cell which is not active takes everything away.
    biases: ROM<Bits<GATHER_BITS>, 1>,
}

impl Exchange {
    pub const LATENCY: usize = GATHER_LATENCY + ACTIVATION_LATENCY;

    pub fn new(weights: &NetworkWeights) -> Self {
        let further = |line: usize| STEPS[line] - if line == 0 { 0 } else { STEPS[line - 1] };
        let width = weights.shape().messages;
        with_defaults!(Self {
            messages: several(width),
            gathered: several(width),
            history: std::array::from_fn(|line| DelayLine::new(width, WINDOW * further(line))),
            lines: STEPS.map(|step| Windows::new(weights, step)),
            sums: (0..width).map(|_| Gather::new(&[1; LINES])).collect(),
            activations: (0..width).map(|_| Activation::new(GATHER_SHIFT)).collect(),
            summed: DelayLine::new(1, GATHER_LATENCY),
            activated: Delay::new(ACTIVATION_LATENCY),
            biases: rom(|active| twos_complement([-(1 << (GATHER_BITS - 1)), 0][active]));
            clock, clear, place_in, kinds, place
        })
    }
}

impl Logic for Exchange {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, summed, activated);
        self.summed.now[0].next = self.place_in.val();
        self.activated.now.next = self.summed.late[0].val();
        self.place.next = self.activated.late.val();
        self.biases.address.next = bit_cast::<1, 1>(self.summed.late[0].val().active.into());
        for line in 0..self.lines.len() {
            self.history[line].clock.next = self.clock.val();
            self.lines[line].clock.next = self.clock.val();
            self.lines[line].clear.next = self.clear.val();
            self.lines[line].second.next = self.place_in.val().second;
            self.lines[line].kind.next = self.kinds[line].val();
        }
        for channel in 0..self.messages.len() {
            self.history[0].now[channel].next = self.messages[channel].val();
            for line in 1..self.history.len() {
                self.history[line].now[channel].next = self.history[line - 1].late[channel].val();
            }
            for line in 0..self.lines.len() {
                self.lines[line].entering[channel].next = self.messages[channel].val();
                self.lines[line].leaving[channel].next = self.history[line].late[channel].val();
                self.sums[channel].inputs[line].next = self.lines[line].replies[channel].val();
            }
            self.sums[channel].clock.next = self.clock.val();
            self.activations[channel].clock.next = self.clock.val();
            self.activations[channel].sum.next = self.sums[channel].sum.val();
            self.activations[channel].bias.next = self.biases.data.val();
            self.gathered[channel].next = self.activations[channel].level.val();
        }
    }
}
