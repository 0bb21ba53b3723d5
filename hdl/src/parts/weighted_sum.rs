use rust_hdl::prelude::*;

use super::{constant, several};

const SHIFT_BITS: usize = clog2(i16::BITS as usize);

/// Sums its inputs, each times a constant that is zero or a power of two of either sign. It is a
/// tree of adders with a register after each, so `sum` comes [`WeightedSum::latency`] clocks later.
///
/// An input with a negative weight is inverted, not subtracted. That keeps each adder unsigned and
/// as narrow as its terms, and makes `sum` too great by [`WeightedSum::excess`].
#[derive(LogicBlock)]
pub struct WeightedSum<const INPUT_BITS: usize, const BITS: usize> {
    pub clock: Signal<In, Clock>,
    pub inputs: Vec<Signal<In, Bits<INPUT_BITS>>>,
    pub sum: Signal<Out, Bits<BITS>>,

    flips: Vec<Constant<Bits<INPUT_BITS>>>,
    shifts: Vec<Constant<Bits<SHIFT_BITS>>>,
    flipped: Signal<Local, Bits<INPUT_BITS>>,
    /// A heap: the children of `n` are `2n + 1` and `2n + 2`, and the terms are the last level.
    heap: Vec<Signal<Local, Bits<BITS>>>,
    sums: Vec<DFF<Bits<BITS>>>,
    /// The bits that each place in the heap can need. Synthesis drops the others.
    masks: Vec<Constant<Bits<BITS>>>,
}

impl<const INPUT_BITS: usize, const BITS: usize> WeightedSum<INPUT_BITS, BITS> {
    const INPUT_MAX: u32 = (1 << INPUT_BITS) - 1;

    pub const fn latency(inputs: usize) -> usize {
        clog2(inputs)
    }

    pub fn excess(weights: &[i16]) -> i32 {
        weights.iter().map(|&weight| -i32::from(weight.min(0)) * Self::INPUT_MAX as i32).sum()
    }

    pub fn new(weights: &[i16]) -> Self {
        let adders = weights.len().next_power_of_two() - 1;
        // The greatest value of each place, and the or of its weights, whose lowest bit it starts at.
        let mut bounds = vec![(0, 0); 2 * adders + 1];
        for (bound, weight) in bounds[adders..].iter_mut().zip(weights) {
            let size = u32::from(weight.unsigned_abs());
            *bound = (size * Self::INPUT_MAX, size);
        }
        for node in (0..adders).rev() {
            let (left, right) = (bounds[2 * node + 1], bounds[2 * node + 2]);
            bounds[node] = (left.0 + right.0, left.1 | right.1);
        }
        let mask = |&(most, sizes): &(u32, u32)| {
            constant(((most + 1).next_power_of_two() - 1) & (sizes | sizes.wrapping_neg()))
        };
        let flip = |&weight: &i16| constant(if weight < 0 { Self::INPUT_MAX } else { 0 });
        let shift = |weight: &i16| constant(weight.unsigned_abs().max(1).ilog2());
        with_defaults!(Self {
            inputs: several(weights.len()),
            flips: weights.iter().map(flip).collect(),
            shifts: weights.iter().map(shift).collect(),
            heap: several(bounds.len()),
            sums: several(adders),
            masks: bounds.iter().map(mask).collect();
            clock, sum, flipped
        })
    }
}

impl<const INPUT_BITS: usize, const BITS: usize> Logic for WeightedSum<INPUT_BITS, BITS> {
    #[hdl_gen]
    fn update(&mut self) {
        for node in 0..self.heap.len() {
            self.heap[node].next = 0.into();
        }
        for leaf in 0..self.inputs.len() {
            self.flipped.next = self.inputs[leaf].val() ^ self.flips[leaf].val();
            self.heap[self.sums.len() + leaf].next =
                (bit_cast::<BITS, INPUT_BITS>(self.flipped.val()) << self.shifts[leaf].val())
                    & self.masks[self.sums.len() + leaf].val();
        }
        for node in 0..self.sums.len() {
            self.heap[node].next = self.sums[node].q.val() & self.masks[node].val();
        }
        for node in 0..self.sums.len() {
            self.sums[node].clock.next = self.clock.val();
            self.sums[node].d.next = self.heap[2 * node + 1].val() + self.heap[2 * node + 2].val();
        }
        self.sum.next = self.heap[0].val();
    }
}
