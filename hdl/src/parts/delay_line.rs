use rust_hdl::prelude::*;

use super::{Delay, LutRam, constant, several};

const ADDRESS_BITS: usize = 7;

/// Delays several words by the same number of clocks, up to 129. A long delay is a ring of LUT
/// RAM, which is far smaller than its flip-flops would be.
#[derive(LogicBlock)]
pub struct DelayLine<T: Synth> {
    pub clock: Signal<In, Clock>,
    pub now: Vec<Signal<In, T>>,
    pub late: Vec<Signal<Out, T>>,

    /// One of these two is empty.
    chains: Vec<Delay<T>>,
    rings: Vec<LutRam<T, ADDRESS_BITS>>,
    address: DFF<Bits<ADDRESS_BITS>>,
    last: Constant<Bits<ADDRESS_BITS>>,
    /// The bits that the address can need. Synthesis drops the others.
    mask: Constant<Bits<ADDRESS_BITS>>,
}

impl<T: Synth> DelayLine<T> {
    pub fn new(words: usize, clocks: usize) -> Self {
        const LONGEST_CHAIN: usize = 3;
        let rings = if clocks > LONGEST_CHAIN { words } else { 0 };
        // A ring's output register is one of the clocks.
        let depth = clocks.max(2) - 1;
        with_defaults!(Self {
            now: several(words),
            late: several(words),
            chains: (rings..words).map(|_| Delay::new(clocks)).collect(),
            rings: (0..rings).map(|_| LutRam::with_depth(depth)).collect(),
            last: constant(depth - 1),
            mask: constant(depth.next_power_of_two() - 1);
            clock, address
        })
    }
}

impl<T: Synth> Logic for DelayLine<T> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, address);
        self.address.d.next = (self.address.q.val() + 1) & self.mask.val();
        if self.address.q.val() >= self.last.val() {
            self.address.d.next = 0.into();
        }
        for word in 0..self.chains.len() {
            self.chains[word].clock.next = self.clock.val();
            self.chains[word].now.next = self.now[word].val();
            self.late[word].next = self.chains[word].late.val();
        }
        for word in 0..self.rings.len() {
            self.rings[word].clock.next = self.clock.val();
            self.rings[word].write.next = true;
            self.rings[word].write_address.next = self.address.q.val();
            self.rings[word].write_data.next = self.now[word].val();
            self.rings[word].read_address.next = self.address.q.val();
            self.late[word].next = self.rings[word].read_data.val();
        }
    }
}
