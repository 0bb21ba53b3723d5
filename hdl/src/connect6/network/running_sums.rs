//! Sums six places in line, for each channel, with two adders and not five.

use rust_hdl::prelude::*;

use super::shape::CHANNEL_BITS;
use super::stream::Channel;
use crate::parts::{DelayLine, constant, several};

/// Six channels, summed.
pub(super) const SIX_BITS: usize = CHANNEL_BITS + 3;
pub(super) type Six = Bits<SIX_BITS>;
const CHANGE_BITS: usize = CHANNEL_BITS + 1;

/// A sum is that of the place before it on its line, plus what is `entering`, less what is `leaving`,
/// which is what entered six steps ago. `sums` come [`RunningSums::LATENCY`] clocks later.
///
/// `clear` holds the sums at zero. When it falls, both inputs must have been zero for six steps.
#[derive(LogicBlock)]
pub(super) struct RunningSums {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub entering: Vec<Signal<In, Channel>>,
    pub leaving: Vec<Signal<In, Channel>>,
    pub sums: Vec<Signal<Out, Six>>,

    clearing: DFF<Bit>,
    /// In two's complement.
    changes: Vec<DFF<Bits<CHANGE_BITS>>>,
    added: Signal<Local, Channel>,
    removed: Signal<Local, Channel>,
    narrow: Signal<Local, Bits<CHANGE_BITS>>,
    change: Signal<Local, Six>,
    sign: Constant<Six>,
    extension: Constant<Six>,
    held: Vec<DFF<Six>>,
    earlier: DelayLine<Six>,
}

impl RunningSums {
    pub const LATENCY: usize = 2;

    pub fn new(width: usize, step: usize) -> Self {
        with_defaults!(Self {
            entering: several(width),
            leaving: several(width),
            sums: several(width),
            changes: several(width),
            held: several(width),
            sign: constant(1u32 << CHANNEL_BITS),
            extension: constant((1u32 << SIX_BITS) - (1 << CHANGE_BITS)),
            earlier: DelayLine::new(width, step - 1);
            clock, clear, clearing, added, removed, narrow, change
        })
    }
}

impl Logic for RunningSums {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, clearing, earlier);
        self.clearing.d.next = self.clear.val();
        for channel in 0..self.held.len() {
            self.changes[channel].clock.next = self.clock.val();
            self.added.next = self.entering[channel].val();
            self.removed.next = self.leaving[channel].val();
            self.narrow.next = self.changes[channel].q.val();
            self.changes[channel].d.next = bit_cast::<CHANGE_BITS, CHANNEL_BITS>(self.added.val())
                - bit_cast::<CHANGE_BITS, CHANNEL_BITS>(self.removed.val());
            self.change.next = bit_cast::<SIX_BITS, CHANGE_BITS>(self.narrow.val());
            if (self.change.val() & self.sign.val()).any() {
                self.change.next = self.change.val() | self.extension.val();
            }

            self.earlier.now[channel].next = self.held[channel].q.val();
            self.held[channel].clock.next = self.clock.val();
            self.held[channel].d.next = self.earlier.late[channel].val() + self.change.val();
            if self.clearing.q.val() {
                self.held[channel].d.next = 0.into();
            }
            self.sums[channel].next = self.held[channel].q.val();
        }
    }
}
