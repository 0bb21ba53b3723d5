//! The value head: the pools, one hidden layer, and the log-odds. It has a whole pass to do that in,
//! so a few multipliers serve for all its weights.

use rust_hdl::prelude::*;

use super::pools::{POOL_BITS, Pool};
use super::shape::{GAIN_SHIFT, HIDDEN_BITS, HIDDEN_SHIFT, Shape, VALUE_SPARE_CLOCKS, WIDEST};
use super::shortlist::PAGE_LATENCY;
use super::stream::TENSION_BITS;
use super::{NetworkWeights, Table};
use crate::connect6::sizes::ODDS_BITS;
use crate::parts::{
    ACTIVATION_LATENCY, Activation, Delay, LutRom, Multiplier, Total, constant, several,
    twos_complement,
};

/// The most clocks that one hidden unit may take; a [`Total`] has no longer run.
const MOST_GROUPS: usize = 24;
const GROUP_BITS: usize = clog2(MOST_GROUPS);
const UNIT_BITS: usize = clog2(WIDEST);
const WEIGHT_BITS: usize = i8::BITS as usize;
const SUM_BITS: usize = sum_bits(3 * WIDEST);
type Sum = Bits<SUM_BITS>;
type Weight = Bits<WEIGHT_BITS>;
type Unit = Bits<UNIT_BITS>;
type Group = Bits<GROUP_BITS>;
type Shift = Constant<Bits<{ clog2(UNIT_BITS + 1) }>>;
const LINK_BITS: usize = UNIT_BITS + GROUP_BITS;
const BIAS_BITS: usize = TENSION_BITS + UNIT_BITS;

/// The clocks from a unit's first group to its first products, and from its sum to its share.
const PRODUCTS: usize = 2 + 3;
const SHARING: usize = ACTIVATION_LATENCY + 3;
/// The answer comes with its page: after that is whole, and before the next one starts.
const LEAST_LATENCY: usize = PAGE_LATENCY + clog2(WIDEST) + 4;
const _: () = assert!(spare_clocks(3 * WIDEST) <= VALUE_SPARE_CLOCKS);

/// Those of a pass that the hidden units cannot have: the page's, and the pipeline's.
const fn spare_clocks(channels: usize) -> usize {
    PAGE_LATENCY + PRODUCTS + clog2(channels) + SHARING + ACTIVATION_LATENCY + 3
}

/// In two's complement, and wide enough for so many terms at their greatest.
const fn sum_bits(terms: usize) -> usize {
    POOL_BITS + WEIGHT_BITS + clog2(terms)
}

/// How many pools are weighed in one clock, and the clocks that a hidden unit then takes. A wider
/// network has more multipliers, so that a pass takes no longer.
fn ways_and_groups(shape: Shape) -> (usize, usize) {
    let most_groups =
        ((shape.least_clocks() - spare_clocks(shape.channels())) / shape.hidden).min(MOST_GROUPS);
    let ways = shape.channels().div_ceil(most_groups).max(2);
    (ways, shape.channels().div_ceil(ways))
}

/// One of the multipliers, with the pools and the weights that are its to work through. `product`
/// comes [`PRODUCTS`] clocks after `unit` and `group`.
#[derive(LogicBlock)]
struct Way {
    pub clock: Signal<In, Clock>,
    pub pools: Vec<Signal<In, Pool>>,
    pub unit: Signal<In, Unit>,
    pub group: Signal<In, Group>,
    pub product: Signal<Out, Sum>,

    groups: Vec<Constant<Group>>,
    unit_bits: Shift,
    links: LutRom<Weight, LINK_BITS>,
    pool: Delay<Pool>,
    link: Delay<Weight>,
    multiplier: Multiplier<POOL_BITS, SUM_BITS>,
}

impl Way {
    fn new(weights: &NetworkWeights, way: usize) -> Self {
        let shape = weights.shape();
        let ((ways, groups), unit_bits) = (ways_and_groups(shape), clog2(shape.hidden));
        // The last group may have no pool for this way, and then has no weight.
        let link = |address: usize| {
            let channel = (address >> unit_bits).min(groups - 1) * ways + way;
            let unit = (address % (1 << unit_bits)).min(shape.hidden - 1);
            let link =
                (channel < shape.channels()).then(|| weights.get(Table::Hidden, channel, unit));
            twos_complement(link.unwrap_or(0).into())
        };
        with_defaults!(Self {
            pools: several((way..shape.channels()).step_by(ways).len()),
            groups: (0..groups).map(constant).collect(),
            unit_bits: constant(unit_bits),
            links: LutRom::new(unit_bits + clog2(groups), link),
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
        self.links.address.next = (bit_cast::<LINK_BITS, GROUP_BITS>(self.group.val())
            << self.unit_bits.val())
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
/// with which comes `odds`. That is [`LEAST_LATENCY`] clocks later or more, and within the quickest pass.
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
    unit: DFF<Unit>,
    group: DFF<Group>,
    last_group: Constant<Group>,
    last_unit: Constant<Unit>,
    /// The bits that the counters need. Synthesis drops the others.
    unit_mask: Constant<Unit>,
    group_mask: Constant<Group>,
    unit_bits: Shift,
    ways: Vec<Way>,
    products: Vec<Signal<Local, Sum>>,
    sum: Total<SUM_BITS, SUM_BITS>,
    /// A unit's start, when its products come and when its share does; and the last unit's end.
    multiplied: Delay<Bit>,
    shared: Delay<Bit>,
    finished: Delay<Bit>,
    /// The unit whose sum is about to come.
    summing: Delay<Unit>,
    biases: LutRom<Sum, BIAS_BITS>,
    gains: LutRom<Weight, UNIT_BITS>,
    bias: DFF<Sum>,
    gain: Delay<Weight>,
    hidden: Activation<SUM_BITS, HIDDEN_BITS>,
    share: Multiplier<HIDDEN_BITS, SUM_BITS>,
    total: DFF<Sum>,
    even: Constant<Sum>,
    clamp: Activation<SUM_BITS, ODDS_BITS>,
}

impl Value {
    pub fn new(weights: &NetworkWeights) -> Self {
        let shape = weights.shape();
        let ((ways, groups), unit_bits) = (ways_and_groups(shape), clog2(shape.hidden));
        let bits = sum_bits(shape.channels().max(shape.hidden + 1));
        let summed = PRODUCTS + Total::<SUM_BITS, SUM_BITS>::latency(ways, groups);
        let draining = summed - groups + SHARING + 2 + ACTIVATION_LATENCY;
        // An address is a row above a unit.
        let number = |table: Table, address: usize| {
            let unit = (address % (1 << unit_bits)).min(shape.hidden - 1);
            i32::from(weights.get(table, address >> unit_bits, unit))
        };
        let bias = |address| twos_complement(number(Table::HiddenBiases, address) << HIDDEN_SHIFT);
        let even = (number(Table::Bias, 0) + (1 << (ODDS_BITS - 1))) << GAIN_SHIFT;
        with_defaults!(Self {
            pools: several(shape.channels()),
            last_group: constant(groups - 1),
            last_unit: constant(shape.hidden - 1),
            unit_mask: constant(shape.hidden.next_power_of_two() - 1),
            group_mask: constant(groups.next_power_of_two() - 1),
            unit_bits: constant(unit_bits),
            ways: (0..ways).map(|way| Way::new(weights, way)).collect(),
            products: several(ways),
            sum: Total::new(ways, groups),
            multiplied: Delay::new(PRODUCTS),
            shared: Delay::new(summed + SHARING - PRODUCTS),
            finished: Delay::new(draining.max(LEAST_LATENCY.saturating_sub(shape.hidden * groups))),
            summing: Delay::new(summed - 1),
            biases: LutRom::new(TENSION_BITS + unit_bits, bias),
            gains: LutRom::new(unit_bits, |unit| twos_complement(number(Table::Gains, unit))),
            // A gain need not wait for its level if the next unit's comes later than that.
            gain: Delay::new(if groups > ACTIVATION_LATENCY { 1 } else { 1 + ACTIVATION_LATENCY }),
            hidden: Activation::within(bits, HIDDEN_SHIFT),
            even: Constant::new(twos_complement(even)),
            clamp: Activation::within(bits, GAIN_SHIFT);
            clock, clear, start, tension, done, odds, running, unit, group, bias, share, total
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
        self.group.d.next = (self.group.q.val() + 1) & self.group_mask.val();
        if self.group.q.val() == self.last_group.val() {
            self.group.d.next = 0.into();
            self.unit.d.next = (self.unit.q.val() + 1) & self.unit_mask.val();
            if self.unit.q.val() == self.last_unit.val() {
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
            self.products[way].next = self.ways[way].product.val();
            self.sum.terms[way].next = self.products[way].val();
        }
        for channel in 0..self.pools.len() {
            self.ways[channel % self.products.len()].pools[channel / self.products.len()].next =
                self.pools[channel].val();
        }
        self.multiplied.now.next = self.running.q.val() && self.group.q.val() == 0;
        self.sum.start.next = self.multiplied.late.val();
        self.shared.now.next = self.multiplied.late.val();

        self.summing.now.next = self.unit.q.val();
        self.biases.address.next = (bit_cast::<BIAS_BITS, TENSION_BITS>(self.tension.val())
            << self.unit_bits.val())
            | bit_cast::<BIAS_BITS, UNIT_BITS>(self.summing.late.val());
        self.bias.d.next = self.biases.data.val();
        self.gains.address.next = self.summing.late.val();
        self.gain.now.next = self.gains.data.val();
        self.hidden.sum.next = self.sum.total.val();
        self.hidden.bias.next = self.bias.q.val();
        self.share.number.next = self.hidden.level.val();
        self.share.factor.next = self.gain.late.val();

        self.clamp.sum.next = self.total.q.val();
        self.clamp.bias.next = self.even.val();
        self.odds.next = self.clamp.level.val();
        self.done.next = self.finished.late.val();
    }
}
