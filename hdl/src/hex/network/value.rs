//! The value: two small layers on the pools, which share one multiplier.

use rust_hdl::prelude::*;

use super::pools::{Pool, PoolsIn};
use super::shape::{ODDS_SHIFT, POOL_BITS, Shape, VALUE_SHIFT};
use crate::hex::Weights;
use crate::parts::{
    ACTIVATION_LATENCY, Activation, BlockRom, Delay, LutRam, WIDE_FACTOR_BITS, WIDE_LATENCY,
    WideMultiplier, constant, rom, twos_complement,
};
use crate::search::tables::{ODDS_BITS, squash};
use crate::search::words::Mean;

const OPERAND_BITS: usize = clog2(Shape::WIDEST.channels + Shape::WIDEST.hidden);
const STEP_BITS: usize = clog2(Shape::WIDEST.value_terms() + 1);
const TOTAL_BITS: usize = POOL_BITS + WIDE_FACTOR_BITS + OPERAND_BITS;

/// One product of one unit. The operands are the pools, and then the hidden units.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Term {
    operand: Bits<OPERAND_BITS>,
    weight: Bits<WIDE_FACTOR_BITS>,
    /// A unit starts with its bias, whose operand is one.
    is_bias: Bit,
    ends_hidden: Bit,
    ends_odds: Bit,
}

/// A term that does nothing, for the idle clocks, and then every unit's terms in turn.
fn program(weights: &Weights) -> Vec<Term> {
    let (channels, weights) = (weights.shape().channels, weights.value());
    let mut terms = vec![Term::default()];
    let units = weights.hidden.iter().map(|unit| (0, unit)).chain([(channels, &weights.odds)]);
    for (first_operand, unit) in units {
        let (&bias, inputs) = unit.split_last().expect("a unit has a bias");
        terms.push(Term { weight: twos_complement(bias.into()), is_bias: true, ..Term::default() });
        terms.extend(inputs.iter().enumerate().map(|(input, &weight)| Term {
            operand: (first_operand + input).to_bits(),
            weight: twos_complement(weight.into()),
            is_bias: false,
            ends_hidden: first_operand == 0 && input == inputs.len() - 1,
            ends_odds: first_operand == channels && input == inputs.len() - 1,
        }));
    }
    terms
}

/// Takes the `pools` in order, after a pulse of `clear`. Once they are `complete` it does a term a
/// clock; `done` is a pulse, and `mean` then holds.
#[derive(LogicBlock)]
pub struct Value {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub pools: PoolsIn,
    pub done: Signal<Out, Bit>,
    pub mean: Signal<Out, Mean>,

    step: DFF<Bits<STEP_BITS>>,
    terms: BlockRom<Term, STEP_BITS>,
    operands: LutRam<Pool, OPERAND_BITS>,
    filled: DFF<Bits<OPERAND_BITS>>,
    /// The term, as it is at each stage.
    fetched: DFF<Term>,
    with_operand: DFF<Term>,
    with_product: Delay<Term>,
    with_level: Delay<Term>,
    multiplier: WideMultiplier<POOL_BITS, TOTAL_BITS>,
    total: DFF<Bits<TOTAL_BITS>>,
    hidden: Activation<TOTAL_BITS, POOL_BITS>,
    odds: Activation<TOTAL_BITS, ODDS_BITS>,
    squashed: ROM<Mean, ODDS_BITS>,
    held: DFF<Mean>,
    finished: DFF<Bit>,
    last_step: Constant<Bits<STEP_BITS>>,
    one: Constant<Pool>,
    even_odds: Constant<Bits<TOTAL_BITS>>,
}

impl Value {
    pub fn new(weights: &Weights) -> Self {
        let shape = weights.shape();
        with_defaults!(Self {
            terms: BlockRom::new(program(weights)),
            operands: LutRam::with_depth((shape.channels + shape.hidden).next_power_of_two()),
            with_product: Delay::new(WIDE_LATENCY),
            with_level: Delay::new(1 + ACTIVATION_LATENCY),
            hidden: Activation::new(VALUE_SHIFT),
            odds: Activation::new(ODDS_SHIFT),
            squashed: rom(|odds| squash(odds as u8).to_bits()),
            last_step: constant(shape.value_terms()),
            one: constant(1_u32 << VALUE_SHIFT),
            even_odds: constant(1_u32 << (ODDS_BITS - 1 + ODDS_SHIFT));
            clock, clear, pools, done, mean, step, filled, fetched, with_operand,
            multiplier, total, held, finished
        })
    }
}

impl Logic for Value {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, terms, operands, with_product, with_level, multiplier, hidden, odds);
        dff_setup!(self, clock, step, filled, fetched, with_operand, total, held, finished);
        if self.pools.complete.val() || self.step.q.val().any() {
            self.step.d.next = self.step.q.val() + 1;
        }
        if self.step.q.val() == self.last_step.val() || self.clear.val() {
            self.step.d.next = 0.into();
        }
        self.terms.address.next = self.step.q.val();
        self.fetched.d.next = self.terms.data.val();
        self.operands.read_address.next = self.fetched.q.val().operand;
        self.with_operand.d.next = self.fetched.q.val();

        self.multiplier.factor.next = self.with_operand.q.val().weight;
        self.multiplier.number.next = self.operands.read_data.val();
        if self.with_operand.q.val().is_bias {
            self.multiplier.number.next = self.one.val();
        }
        self.with_product.now.next = self.with_operand.q.val();
        self.total.d.next = self.total.q.val() + self.multiplier.product.val();
        if self.with_product.late.val().is_bias {
            self.total.d.next = self.multiplier.product.val();
        }
        self.with_level.now.next = self.with_product.late.val();
        self.hidden.sum.next = self.total.q.val();
        self.hidden.bias.next = 0.into();
        self.odds.sum.next = self.total.q.val();
        self.odds.bias.next = self.even_odds.val();

        self.operands.write.next = self.pools.given.val() || self.with_level.late.val().ends_hidden;
        self.operands.write_address.next = self.filled.q.val();
        self.operands.write_data.next = self.hidden.level.val();
        if self.pools.given.val() {
            self.operands.write_data.next = self.pools.pool.val();
        }
        if self.clear.val() {
            self.filled.d.next = 0.into();
        } else if self.pools.given.val() || self.with_level.late.val().ends_hidden {
            self.filled.d.next = self.filled.q.val() + 1;
        }

        self.squashed.address.next = self.odds.level.val();
        self.finished.d.next = self.with_level.late.val().ends_odds;
        if self.with_level.late.val().ends_odds {
            self.held.d.next = self.squashed.data.val();
        }
        self.done.next = self.finished.q.val();
        self.mean.next = self.held.q.val();
    }
}
