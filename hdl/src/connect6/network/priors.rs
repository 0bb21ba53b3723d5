//! The policy head: a cell's key, which is the logarithm of its prior.

use rust_hdl::prelude::*;

use super::shape::{
    CHANNEL_BITS, CHANNEL_MAX, DITHER_BITS, DITHER_START, DITHER_TAPS, IDLE_KEY, KEY_BITS,
    PRIOR_SHIFT, WIDEST,
};
use super::stream::{Channel, Key, KeysOut, Place};
use super::{NetworkWeights, Table};
use crate::job::SEED_BITS;
use crate::parts::{
    ACTIVATION_LATENCY, Activation, Delay, WeightedSum, constant, rom, several, twos_complement,
};

/// A channel times a weight of either sign, counted from the least.
const SHARE_BITS: usize = CHANNEL_BITS + 5;
const SUM_BITS: usize = sum_bits(WIDEST);
/// The stage above the channel.
const ADDRESS_BITS: usize = CHANNEL_BITS + 1;
const REGISTER_BITS: usize = u16::BITS as usize;
type Sum = WeightedSum<SHARE_BITS, SUM_BITS>;

constants!(CHANNEL_BITS);

/// Room for every share, and a sign.
const fn sum_bits(width: usize) -> usize {
    SHARE_BITS + clog2(width) + 1
}

/// Takes a cell a clock. Its key comes four clocks later, and one more for each level of the sum.
#[derive(LogicBlock)]
pub(super) struct Priors {
    pub clock: Signal<In, Clock>,
    pub seed: Signal<In, Bits<SEED_BITS>>,
    pub place: Signal<In, Place>,
    pub mixed: Vec<Signal<In, Channel>>,
    pub keys: KeysOut,

    level: Signal<Local, Channel>,
    address: Signal<Local, Bits<ADDRESS_BITS>>,
    products: Vec<ROM<Bits<SHARE_BITS>, ADDRESS_BITS>>,
    shares: Vec<DFF<Bits<SHARE_BITS>>>,
    sum: Sum,
    /// A clock before the sum, to start the dither.
    summing: Delay<Place>,
    dither: DFF<Bits<REGISTER_BITS>>,
    dither_start: Constant<Bits<REGISTER_BITS>>,
    dither_taps: Constant<Bits<REGISTER_BITS>>,
    biases: ROM<Bits<SUM_BITS>, DITHER_BITS>,
    activation: Activation<SUM_BITS, KEY_BITS>,
    activated: Delay<Place>,
    idle: Constant<Key>,
    place_held: DFF<Place>,
    key_held: DFF<Key>,
    constants: Constants,
}

impl Priors {
    pub fn new(weights: &NetworkWeights) -> Self {
        let width = weights.shape().mixed;
        let least = i32::from(Table::Priors.range().start() * CHANNEL_MAX);
        let share = |address: usize, channel: usize| {
            let weight = weights.get(Table::Priors, address >> CHANNEL_BITS, channel);
            i32::from(weight * (address as i16 & CHANNEL_MAX)) - least
        };
        let bias = |dither: usize| {
            ((dither as i32 + (1 << (KEY_BITS - 1))) << PRIOR_SHIFT) + width as i32 * least
        };
        with_defaults!(Self {
            mixed: several(width),
            products: (0..width).map(|channel| rom(|at| twos_complement(share(at, channel)))).collect(),
            shares: several(width),
            sum: Sum::new(&vec![1; width]),
            summing: Delay::new(Sum::latency(width)),
            dither_start: constant(DITHER_START),
            dither_taps: constant(DITHER_TAPS),
            biases: rom(|dither| twos_complement(bias(dither))),
            activation: Activation::within(sum_bits(width), PRIOR_SHIFT),
            activated: Delay::new(1 + ACTIVATION_LATENCY),
            idle: constant(IDLE_KEY);
            clock, seed, place, keys, level, address, dither, place_held, key_held, constants
        })
    }
}

impl Logic for Priors {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, sum, summing, dither, activation, activated, place_held, key_held);
        for channel in 0..self.mixed.len() {
            self.level.next = self.mixed[channel].val();
            self.address.next = bit_cast::<ADDRESS_BITS, CHANNEL_BITS>(self.level.val());
            self.products[channel].address.next =
                self.address.val().replace_bit(CHANNEL_BITS, self.place.val().second);
            self.shares[channel].clock.next = self.clock.val();
            self.shares[channel].d.next = self.products[channel].data.val();
            self.sum.inputs[channel].next = self.shares[channel].q.val();
        }
        self.summing.now.next = self.place.val();
        self.activated.now.next = self.summing.late.val();

        self.dither.d.next = self.dither.q.val() >> 1;
        if self.summing.late.val().first {
            self.dither.d.next =
                self.dither_start.val() | bit_cast::<REGISTER_BITS, SEED_BITS>(self.seed.val());
        } else if self.dither.q.val().get_bit(0) {
            self.dither.d.next = (self.dither.q.val() >> 1) ^ self.dither_taps.val();
        }
        self.biases.address.next = self.dither.q.val().get_bits::<DITHER_BITS>(0);
        self.activation.sum.next = self.sum.sum.val();
        self.activation.bias.next = self.biases.data.val();

        self.key_held.d.next = self.activation.level.val();
        if !self.activated.late.val().empty {
            self.key_held.d.next = 0.into();
        } else if !self.activated.late.val().active {
            self.key_held.d.next = self.idle.val();
        } else if self.activation.level.val() <= self.idle.val() {
            self.key_held.d.next = self.idle.val() + 1;
        }
        self.place_held.d.next = self.activated.late.val();
        self.keys.first.next = self.place_held.q.val().first;
        self.keys.last.next = self.place_held.q.val().last;
        self.keys.key.next = self.key_held.q.val();
    }
}
