//! The value head: the pools, one hidden layer, and the log-odds. It has a whole pass to do that in,
//! so five multipliers serve for all its weights.

use rust_hdl::prelude::*;

use super::pools::{POOL_BITS, Pool};
use super::shape::{CHANNELS, GAIN_SHIFT, HIDDEN, HIDDEN_BITS, HIDDEN_SHIFT};
use super::stream::TENSION_BITS;
use super::{NetworkWeights, Table};
use crate::connect6::sizes::ODDS_BITS;
use crate::parts::{
    ACTIVATION_LATENCY, Activation, Delay, Multiplier, Total, constant, rom, several,
    twos_complement,
};

/// The pools that are weighed in one clock, and the clocks that a hidden unit takes.
const WAYS: usize = 4;
const GROUPS: usize = CHANNELS / WAYS;
const GROUP_BITS: usize = clog2(GROUPS);
const UNIT_BITS: usize = clog2(HIDDEN);
const WEIGHT_BITS: usize = i8::BITS as usize;
/// In two's complement, and wide enough for every term at its greatest.
const SUM_BITS: usize = POOL_BITS + WEIGHT_BITS + clog2(CHANNELS);
type Sum = Bits<SUM_BITS>;
type Weight = Bits<WEIGHT_BITS>;
const LINK_BITS: usize = UNIT_BITS + GROUP_BITS;
const BIAS_BITS: usize = TENSION_BITS + UNIT_BITS;

/// The clocks from a unit's first group to its first products, its sum, and its share of the odds.
const PRODUCTS: usize = 2 + 3;
const SUMMED: usize = PRODUCTS + Total::<SUM_BITS, SUM_BITS>::latency(WAYS, GROUPS);
const SHARED: usize = SUMMED + ACTIVATION_LATENCY + 3;

/// One of the multipliers, with the pools and the weights that are its to work through. `product`
/// comes [`PRODUCTS`] clocks after `unit` and `group`.
#[derive(LogicBlock)]
struct Way {
    pub clock: Signal<In, Clock>,
    pub pools: Vec<Signal<In, Pool>>,
    pub unit: Signal<In, Bits<UNIT_BITS>>,
    pub group: Signal<In, Bits<GROUP_BITS>>,
    pub product: Signal<Out, Sum>,

    groups: Vec<Constant<Bits<GROUP_BITS>>>,
    links: ROM<Weight, LINK_BITS>,
    pool: Delay<Pool>,
    link: Delay<Weight>,
    multiplier: Multiplier<POOL_BITS, SUM_BITS>,
}

impl Way {
    fn new(weights: &NetworkWeights, way: usize) -> Self {
        let link = |address: usize| {
            let channel = (address >> UNIT_BITS).min(GROUPS - 1) * WAYS + way;
            twos_complement(weights.get(Table::Hidden, channel, address % HIDDEN).into())
        };
        with_defaults!(Self {
            pools: several(GROUPS),
            groups: (0..GROUPS).map(constant).collect(),
            links: rom(link),
            pool: Delay::new(2),
            link: Delay::new(2);
            clock, unit, group, product, multiplier
        })
    }
}

impl Logic for Way {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, pool, link, multiplier);
        self.pool.now.next = self.pools[0].val();
        for other in 1..self.pools.len() {
            if self.group.val() == self.groups[other].val() {
                self.pool.now.next = self.pools[other].val();
            }
        }
        self.links.address.next = (bit_cast::<LINK_BITS, GROUP_BITS>(self.group.val()) << 5)
            | bit_cast::<LINK_BITS, UNIT_BITS>(self.unit.val());
        self.link.now.next = self.links.data.val();
        self.multiplier.number.next = self.pool.late.val();
        self.multiplier.factor.next = self.link.late.val();
        self.product.next = self.multiplier.product.val();
    }
}

/// Works out the log-odds from the pools, a hidden unit at a time.
///
/// `start` is a pulse. `pools` and `tension` hold from the clock after it until `done`, a pulse
/// [`Value::LATENCY`] clocks later, with which comes `odds`.
#[derive(LogicBlock)]
pub(super) struct Value {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    pub pools: Vec<Signal<In, Pool>>,
    pub tension: Signal<In, Bits<TENSION_BITS>>,
    pub done: Signal<Out, Bit>,
    pub odds: Signal<Out, Bits<ODDS_BITS>>,

    running: DFF<Bit>,
    unit: DFF<Bits<UNIT_BITS>>,
    group: DFF<Bits<GROUP_BITS>>,
    last_group: Constant<Bits<GROUP_BITS>>,
    ways: [Way; WAYS],
    sum: Total<SUM_BITS, SUM_BITS>,
    /// A unit's start, when its products come and when its share does; and the last unit's end.
    multiplied: Delay<Bit>,
    shared: Delay<Bit>,
    finished: Delay<Bit>,
    /// The unit whose sum is about to come.
    summing: Delay<Bits<UNIT_BITS>>,
    biases: ROM<Sum, BIAS_BITS>,
    gains: ROM<Weight, UNIT_BITS>,
    bias: DFF<Sum>,
    gain: DFF<Weight>,
    hidden: Activation<SUM_BITS, HIDDEN_BITS>,
    share: Multiplier<HIDDEN_BITS, SUM_BITS>,
    total: DFF<Sum>,
    even: Constant<Sum>,
    clamp: Activation<SUM_BITS, ODDS_BITS>,
}

impl Value {
    pub const LATENCY: usize = 1 + (HIDDEN - 1) * GROUPS + SHARED + 1 + ACTIVATION_LATENCY;

    pub fn new(weights: &NetworkWeights) -> Self {
        const { assert!(UNIT_BITS == 5 && WAYS == 4, "the logic spells these out") };
        let number = |table: Table, at: usize| i32::from(weights.numbers(table)[at]);
        let even = (number(Table::Bias, 0) + (1 << (ODDS_BITS - 1))) << GAIN_SHIFT;
        with_defaults!(Self {
            pools: several(CHANNELS),
            last_group: constant(GROUPS - 1),
            ways: std::array::from_fn(|way| Way::new(weights, way)),
            sum: Total::new(WAYS, GROUPS),
            multiplied: Delay::new(PRODUCTS),
            shared: Delay::new(SHARED - PRODUCTS),
            finished: Delay::new(Self::LATENCY - HIDDEN * GROUPS),
            summing: Delay::new(SUMMED - 1),
            biases: rom(|at| twos_complement(number(Table::HiddenBiases, at) << HIDDEN_SHIFT)),
            gains: rom(|unit| twos_complement(number(Table::Gains, unit))),
            hidden: Activation::new(HIDDEN_SHIFT),
            even: Constant::new(twos_complement(even)),
            clamp: Activation::new(GAIN_SHIFT);
            clock, clear, start, tension, done, odds, running, unit, group, bias, gain, share, total
        })
    }
}

impl Logic for Value {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, running, unit, group, total);
        clock!(
            self, clock, sum, multiplied, shared, finished, summing, bias, gain, hidden, share,
            clamp
        );
        self.finished.now.next = false;
        self.group.d.next = self.group.q.val() + 1;
        if self.group.q.val() == self.last_group.val() {
            self.group.d.next = 0.into();
            self.unit.d.next = self.unit.q.val() + 1;
            if self.unit.q.val().all() {
                self.finished.now.next = self.running.q.val();
                self.running.d.next = false;
            }
        }
        if self.shared.late.val() {
            self.total.d.next = self.total.q.val() + self.share.product.val();
        }
        if self.start.val() || self.clear.val() {
            self.running.d.next = !self.clear.val();
            self.unit.d.next = 0.into();
            self.group.d.next = 0.into();
            self.total.d.next = 0.into();
        }

        for way in 0..self.ways.len() {
            self.ways[way].clock.next = self.clock.val();
            self.ways[way].unit.next = self.unit.q.val();
            self.ways[way].group.next = self.group.q.val();
            self.sum.terms[way].next = self.ways[way].product.val();
        }
        for channel in 0..self.pools.len() {
            self.ways[channel % 4].pools[channel / 4].next = self.pools[channel].val();
        }
        self.multiplied.now.next = self.running.q.val() && self.group.q.val() == 0;
        self.sum.start.next = self.multiplied.late.val();
        self.shared.now.next = self.multiplied.late.val();

        self.summing.now.next = self.unit.q.val();
        self.biases.address.next = (bit_cast::<BIAS_BITS, TENSION_BITS>(self.tension.val()) << 5)
            | bit_cast::<BIAS_BITS, UNIT_BITS>(self.summing.late.val());
        self.bias.d.next = self.biases.data.val();
        self.gains.address.next = self.summing.late.val();
        self.gain.d.next = self.gains.data.val();
        self.hidden.sum.next = self.sum.total.val();
        self.hidden.bias.next = self.bias.q.val();
        self.share.number.next = self.hidden.level.val();
        self.share.factor.next = self.gain.q.val();

        self.clamp.sum.next = self.total.q.val();
        self.clamp.bias.next = self.even.val();
        self.odds.next = self.clamp.level.val();
        self.done.next = self.finished.late.val();
    }
}
