//! The value of a unit that has no network: it weighs the channels' scans into features, and those into the odds.

use rust_hdl::prelude::*;

use super::task::{ASSESS_SCAN_BITS, TaskScans};
use crate::connect6::cell::{LANE_BITS, Lane};
use crate::connect6::scanner::SCAN_VALUE_BITS;
use crate::connect6::sizes::{
    ACTIVATION_BITS, ACTIVATION_MAX, FEATURE_SHIFT, FEATURES, MAX_CHANNELS, ODDS_BITS, ODDS_SHIFT,
    TASK_SCAN_BITS, TENSIONS,
};
use crate::connect6::{ValueWeights, tables};
use crate::parts::{FACTOR_BITS, LutRam, Multiplier, constant, rom, twos_complement};

const SUM_BITS: usize = ACTIVATION_BITS + FACTOR_BITS + CHANNEL_BITS + 1;
const FEATURE_BITS: usize = clog2(FEATURES);
const TENSION_BITS: usize = clog2(TENSIONS);
const CHANNEL_BITS: usize = clog2(MAX_CHANNELS);
const LINK_ADDRESS_BITS: usize = CHANNEL_BITS + FEATURE_BITS;
const BIAS_ADDRESS_BITS: usize = TENSION_BITS + FEATURE_BITS;
/// The bits, apart from a sign, that make a value, a feature or the odds too great.
const VALUE_EXCESS_BITS: usize = SCAN_VALUE_BITS - ACTIVATION_BITS;
const FEATURE_EXCESS_BITS: usize = SUM_BITS - 1 - FEATURE_SHIFT - ACTIVATION_BITS;
const ODDS_EXCESS_BITS: usize = SUM_BITS - 1 - ODDS_SHIFT - ODDS_BITS;
const ODDS_MAX: usize = (1 << ODDS_BITS) - 1;
/// The features' products, after the multiplier's three clocks and before two to clamp their sum.
const BEATS: usize = FEATURES + 5;

/// Two's complement, and wide enough for every term at its greatest.
type Sum = Bits<SUM_BITS>;
type Activation = Bits<ACTIVATION_BITS>;
const SUM_ADDRESS_BITS: usize = LANE_BITS + FEATURE_BITS;
constants!(
    ACTIVATION_BITS,
    ACTIVATION_MAX,
    BEATS,
    FEATURES,
    FEATURE_BITS,
    FEATURE_SHIFT,
    ODDS_BITS,
    ODDS_MAX,
    ODDS_SHIFT,
    SUM_BITS
);

/// One channel's share of one feature, on its way down the pipeline.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Step {
    valid: Bit,
    lane: Lane,
    feature: Bits<FEATURE_BITS>,
    tension: Bits<TENSION_BITS>,
    /// Of the channels.
    first: Bit,
    last: Bit,
}

/// The inputs are taken in a clock that has both `start` and `ready`. Channel 0 starts the features
/// afresh. `done` is a pulse 27 clocks after the `last` channel starts, and `odds` holds from then.
#[derive(LogicInterface, Default)]
pub(super) struct EvaluatorPort {
    pub ready: Signal<Out, Bit>,
    pub start: Signal<In, Bit>,
    pub lane: Signal<In, Lane>,
    pub channel: Signal<In, Bits<CHANNEL_BITS>>,
    pub value: Signal<In, Bits<SCAN_VALUE_BITS>>,
    /// The task's scans, this channel's among them.
    pub scans: Signal<In, TaskScans>,
    /// `channel` is the last.
    pub last: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,
    pub odds: Signal<Out, Bits<ODDS_BITS>>,
}

/// Keeps each lane's features, and adds a channel's share to one of them each clock.
#[derive(LogicBlock)]
pub(super) struct Evaluator {
    pub clock: Signal<In, Clock>,
    pub port: EvaluatorPort,

    /// `steps[n]` set out `n` clocks ago.
    steps: [DFF<Step>; 6],
    held_channel: DFF<Bits<CHANNEL_BITS>>,
    activation: DFF<Activation>,
    activation_late: DFF<Activation>,
    link: DFF<Bits<FACTOR_BITS>>,
    linker: Multiplier<ACTIVATION_BITS, SUM_BITS>,
    sums: LutRam<Sum, SUM_ADDRESS_BITS>,
    earlier: DFF<Sum>,
    sum: DFF<Sum>,
    feature: DFF<Activation>,
    gain: DFF<Bits<FACTOR_BITS>>,
    gainer: Multiplier<ACTIVATION_BITS, SUM_BITS>,
    /// Bit `n` is set `n` clocks after the first of a lane's finished features.
    beats: DFF<Bits<BEATS>>,
    total: DFF<Sum>,
    clamped: DFF<Bits<ODDS_BITS>>,

    tensions: ROM<Bits<TENSION_BITS>, ASSESS_SCAN_BITS>,
    links: ROM<Bits<FACTOR_BITS>, LINK_ADDRESS_BITS>,
    biases: ROM<Sum, BIAS_ADDRESS_BITS>,
    gains: ROM<Bits<FACTOR_BITS>, FEATURE_BITS>,
    bias: Constant<Sum>,
    last_channel: Constant<Bits<CHANNEL_BITS>>,
    constants: Constants,
}

impl Evaluator {
    pub fn new(weights: &ValueWeights, lanes: usize) -> Self {
        let sum = |number: i32| twos_complement(number);
        let link = |index: usize| {
            weights.channels.get(index / FEATURES).map_or(0, |row| row.links[index % FEATURES])
        };
        let biases = weights.biases.as_flattened();
        let bias = (i32::from(weights.bias) + (1 << (ODDS_BITS - 1))) << ODDS_SHIFT;
        with_defaults!(Self {
            sums: LutRam::with_depth(lanes * FEATURES),
            tensions: rom(|scans| tables::tension(scans.saturating_sub(1) as u32).to_bits()),
            links: rom(|index| (link(index) as u8).to_bits()),
            biases: rom(|index| sum(i32::from(biases[index]) << FEATURE_SHIFT)),
            gains: rom(|feature| (weights.gains[feature] as u8).to_bits()),
            bias: Constant::new(sum(bias)),
            last_channel: constant(weights.channels.len() - 1);
            clock, port, steps, held_channel, activation, activation_late, link, linker, earlier, sum, feature, gain,
            gainer, beats, total, clamped, constants
        })
    }
}

impl Logic for Evaluator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, held_channel, link, earlier, sum, feature, gain, beats, total);
        dff_setup!(self, clock, activation, activation_late, clamped);
        clock!(self, clock, linker, sums, gainer);
        for stage in 0..self.steps.len() {
            self.steps[stage].clock.next = self.clock.val();
        }
        for stage in 1..self.steps.len() {
            self.steps[stage].d.next = self.steps[stage - 1].q.val();
        }

        // A channel is taken in, and sets out once for each feature.
        self.port.ready.next = !self.steps[0].q.val().valid;
        self.port.last.next = self.port.channel.val() == self.last_channel.val();
        self.tensions.address.next =
            bit_cast::<ASSESS_SCAN_BITS, TASK_SCAN_BITS>(self.port.scans.val());
        self.steps[0].d.next = self.steps[0].q.val();
        if self.steps[0].q.val().valid {
            self.steps[0].d.next.feature = self.steps[0].q.val().feature + 1;
            self.steps[0].d.next.valid = self.steps[0].q.val().feature != (FEATURES - 1).val();
        } else {
            self.steps[0].d.next.valid = self.port.start.val();
            self.steps[0].d.next.lane = self.port.lane.val();
            self.steps[0].d.next.tension = self.tensions.data.val();
            self.steps[0].d.next.first = self.port.channel.val() == 0;
            self.steps[0].d.next.last = self.port.last.val();
            self.held_channel.d.next = self.port.channel.val();
            self.activation.d.next = self.port.value.val().get_bits::<ACTIVATION_BITS>(0);
            if self.port.value.val().get_bits::<VALUE_EXCESS_BITS>(ACTIVATION_BITS).any() {
                self.activation.d.next = ACTIVATION_MAX.to_bits();
            }
        }

        // Its share is added to what the feature had, or to the feature's bias.
        self.links.address.next =
            (bit_cast::<LINK_ADDRESS_BITS, CHANNEL_BITS>(self.held_channel.q.val())
                << FEATURE_BITS.val())
                | bit_cast::<LINK_ADDRESS_BITS, FEATURE_BITS>(self.steps[0].q.val().feature);
        self.link.d.next = self.links.data.val();
        self.activation_late.d.next = self.activation.q.val();
        self.linker.number.next = self.activation_late.q.val();
        self.linker.factor.next = self.link.q.val();
        self.sums.read_address.next =
            (bit_cast::<SUM_ADDRESS_BITS, LANE_BITS>(self.steps[2].q.val().lane)
                << FEATURE_BITS.val())
                | bit_cast::<SUM_ADDRESS_BITS, FEATURE_BITS>(self.steps[2].q.val().feature);
        self.biases.address.next =
            (bit_cast::<BIAS_ADDRESS_BITS, TENSION_BITS>(self.steps[3].q.val().tension)
                << FEATURE_BITS.val())
                | bit_cast::<BIAS_ADDRESS_BITS, FEATURE_BITS>(self.steps[3].q.val().feature);
        self.earlier.d.next = self.sums.read_data.val();
        if self.steps[3].q.val().first {
            self.earlier.d.next = self.biases.data.val();
        }
        self.sum.d.next = self.earlier.q.val() + self.linker.product.val();
        self.sums.write.next = self.steps[5].q.val().valid;
        self.sums.write_address.next =
            (bit_cast::<SUM_ADDRESS_BITS, LANE_BITS>(self.steps[5].q.val().lane)
                << FEATURE_BITS.val())
                | bit_cast::<SUM_ADDRESS_BITS, FEATURE_BITS>(self.steps[5].q.val().feature);
        self.sums.write_data.next = self.sum.q.val();

        // The features go on to their gains, which matters only after the last channel.
        self.feature.d.next = self.sum.q.val().get_bits::<ACTIVATION_BITS>(FEATURE_SHIFT);
        if self.sum.q.val().get_bit(SUM_BITS - 1) {
            self.feature.d.next = 0.into();
        } else if self
            .sum
            .q
            .val()
            .get_bits::<FEATURE_EXCESS_BITS>(FEATURE_SHIFT + ACTIVATION_BITS)
            .any()
        {
            self.feature.d.next = ACTIVATION_MAX.to_bits();
        }
        self.gains.address.next = self.steps[5].q.val().feature;
        self.gain.d.next = self.gains.data.val();
        self.gainer.number.next = self.feature.q.val();
        self.gainer.factor.next = self.gain.q.val();
        self.beats.d.next = (self.beats.q.val() << 1).replace_bit(
            0,
            self.steps[5].q.val().valid
                && self.steps[5].q.val().last
                && self.steps[5].q.val().feature == 0,
        );
        // Their products come from beat 3, after the multiplier's three clocks.
        self.total.d.next = self.total.q.val() + self.gainer.product.val();
        if self.beats.q.val().get_bit(2) {
            self.total.d.next = self.bias.val();
        }
        if self.beats.q.val().get_bit(BEATS - 2) {
            self.clamped.d.next = self.total.q.val().get_bits::<ODDS_BITS>(ODDS_SHIFT);
            if self.total.q.val().get_bit(SUM_BITS - 1) {
                self.clamped.d.next = 0.into();
            } else if self.total.q.val().get_bits::<ODDS_EXCESS_BITS>(ODDS_SHIFT + ODDS_BITS).any()
            {
                self.clamped.d.next = ODDS_MAX.to_bits();
            }
        }
        self.port.done.next = self.beats.q.val().get_bit(BEATS - 1);
        self.port.odds.next = self.clamped.q.val();
    }
}
