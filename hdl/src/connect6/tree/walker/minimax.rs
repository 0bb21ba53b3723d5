//! Pulls a node's mean towards its best child's.

use rust_hdl::prelude::*;

use crate::connect6::sizes::{MEAN_BITS, PULL_SHIFT};
use crate::search::words::Mean;

/// The difference of two means in two's complement, with room for its sign to be shifted in.
const GAP_BITS: usize = MEAN_BITS + PULL_SHIFT;
constants!(PULL_SHIFT);

/// Watches the children go by, and works out [`pulled`](crate::connect6::tables::pulled). All the
/// means are as the side that is choosing sees them.
///
/// `contends` marks the `mean` of each child that is not decided, and `restart` forgets all that came
/// before its own clock. `pulled` comes four clocks after the last child, and two after `parent`. With no
/// such child it is `parent`.
#[derive(LogicBlock, Default)]
pub struct Minimax {
    pub clock: Signal<In, Clock>,
    pub restart: Signal<In, Bit>,
    pub parent: Signal<In, Mean>,
    pub contends: Signal<In, Bit>,
    pub mean: Signal<In, Mean>,
    pub pulled: Signal<Out, Mean>,

    latest: DFF<Mean>,
    has_latest: DFF<Bit>,
    best: DFF<Mean>,
    has_best: DFF<Bit>,
    gap: DFF<Bits<GAP_BITS>>,
    sum: DFF<Mean>,
    constants: Constants,
}

impl Logic for Minimax {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, latest, has_latest, best, has_best, gap, sum);
        self.latest.d.next = self.mean.val();
        self.has_latest.d.next = self.contends.val();
        if self.restart.val() {
            self.best.d.next = 0.into();
            self.has_best.d.next = false;
        } else if self.has_latest.q.val() && self.latest.q.val() >= self.best.q.val() {
            self.best.d.next = self.latest.q.val();
            self.has_best.d.next = true;
        }

        self.gap.d.next = 0.into();
        if self.has_best.q.val() {
            self.gap.d.next = bit_cast::<GAP_BITS, MEAN_BITS>(self.best.q.val())
                - bit_cast::<GAP_BITS, MEAN_BITS>(self.parent.val());
        }
        // The bit below the step rounds it.
        self.sum.d.next = self.parent.val()
            + self.gap.q.val().get_bits::<MEAN_BITS>(PULL_SHIFT)
            + self.gap.q.val().get_bit(PULL_SHIFT - 1);
        self.pulled.next = self.sum.q.val();
    }
}
