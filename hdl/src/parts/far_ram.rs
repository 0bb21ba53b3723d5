use rust_hdl::prelude::*;

use super::{BlockRam, Delay, Replica, constant, several};

/// The clocks from a [`FarRam`]'s address to its word.
pub const FAR_LATENCY: usize = 4;

/// A large memory with one port. It lies all over the chip, so it is cut into banks, each with
/// registers on both sides.
#[derive(LogicBlock)]
pub struct FarRam<T: Synth, const ADDRESS_BITS: usize> {
    pub clock: Signal<In, Clock>,
    pub address: Signal<In, Bits<ADDRESS_BITS>>,
    pub write: Signal<In, Bit>,
    pub written: Signal<In, T>,
    pub word: Signal<Out, T>,

    banks: Vec<BlockRam<T, ADDRESS_BITS>>,
    /// Each bank's first address, and the bits in which those differ.
    firsts: Vec<Constant<Bits<ADDRESS_BITS>>>,
    upper_bits: Constant<Bits<ADDRESS_BITS>>,
    first: Signal<Local, Bits<ADDRESS_BITS>>,
    asked: Vec<Replica<Bits<ADDRESS_BITS>>>,
    writing: Vec<DFF<Bit>>,
    entering: DFF<T>,
    leaving: Vec<DFF<T>>,
    read_first: Delay<Bits<ADDRESS_BITS>>,
    chosen: DFF<T>,
}

impl<T: Synth, const ADDRESS_BITS: usize> FarRam<T, ADDRESS_BITS> {
    /// The words of a `bank` are a power of two.
    pub fn new(depth: usize, bank: usize) -> Self {
        let firsts = (0..depth).step_by(bank);
        with_defaults!(Self {
            banks: firsts.clone().map(|first| BlockRam::with_depth(bank.min(depth - first))).collect(),
            firsts: firsts.clone().map(constant).collect(),
            upper_bits: constant((depth.next_power_of_two() - 1) & !(bank - 1)),
            asked: firsts.clone().map(|_| Replica::new(true)).collect(),
            writing: several(firsts.len()),
            leaving: several(firsts.len()),
            read_first: Delay::new(FAR_LATENCY - 1);
            clock, address, write, written, word, first, entering, chosen
        })
    }
}

impl<T: Synth, const ADDRESS_BITS: usize> Logic for FarRam<T, ADDRESS_BITS> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, entering, read_first, chosen);
        self.first.next = self.address.val() & self.upper_bits.val();
        self.read_first.now.next = self.first.val();
        self.entering.d.next = self.written.val();
        self.chosen.d.next = self.leaving[0].q.val();
        for bank in 0..self.banks.len() {
            self.asked[bank].clock.next = self.clock.val();
            self.asked[bank].d.next = self.address.val() & !self.upper_bits.val();
            self.writing[bank].clock.next = self.clock.val();
            self.writing[bank].d.next =
                self.write.val() && self.first.val() == self.firsts[bank].val();

            self.banks[bank].clock.next = self.clock.val();
            self.banks[bank].write.next = self.writing[bank].q.val();
            self.banks[bank].write_address.next = self.asked[bank].q.val();
            self.banks[bank].write_data.next = self.entering.q.val();
            self.banks[bank].read_address.next = self.asked[bank].q.val();

            self.leaving[bank].clock.next = self.clock.val();
            self.leaving[bank].d.next = self.banks[bank].read_data.val();
            if self.read_first.late.val() == self.firsts[bank].val() {
                self.chosen.d.next = self.leaving[bank].q.val();
            }
        }
        self.word.next = self.chosen.q.val();
    }
}
