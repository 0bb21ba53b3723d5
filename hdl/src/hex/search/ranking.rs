use rust_hdl::prelude::*;

use crate::hex::words::Candidate;
use crate::parts::several;

/// Keeps the few candidates of the greatest merit, in order. Of equals, the earlier.
///
/// It takes an `offer` a clock. `pop` drops the `best`, and `clear` all; each shows a clock later.
#[derive(LogicBlock)]
pub struct Ranking {
    pub clock: Signal<In, Clock>,
    pub offer: Signal<In, Candidate>,
    pub pop: Signal<In, Bit>,
    pub clear: Signal<In, Bit>,
    pub best: Signal<Out, Candidate>,

    places: Vec<DFF<Candidate>>,
    outranked: Vec<Signal<Local, Bit>>,
    holder: Signal<Local, Candidate>,
    nobody: Constant<Candidate>,
}

impl Ranking {
    pub fn new(kept: usize) -> Self {
        with_defaults!(Self {
            places: several(kept),
            outranked: several(kept),
            nobody: Constant::new(Candidate::default());
            clock, offer, pop, clear, best, holder
        })
    }
}

impl Logic for Ranking {
    #[hdl_gen]
    fn update(&mut self) {
        for place in 0..self.places.len() {
            self.places[place].clock.next = self.clock.val();
            self.places[place].d.next = self.places[place].q.val();
            self.holder.next = self.places[place].q.val();
            self.outranked[place].next = self.offer.val().present
                && (!self.holder.val().present
                    || (self.offer.val().merit > self.holder.val().merit));
            if self.outranked[place].val() {
                self.places[place].d.next = self.offer.val();
            }
            if self.pop.val() {
                self.places[place].d.next = self.nobody.val();
            }
        }
        for place in 1..self.places.len() {
            if self.outranked[place - 1].val() {
                self.places[place].d.next = self.places[place - 1].q.val();
            }
            if self.pop.val() {
                self.places[place - 1].d.next = self.places[place].q.val();
            }
        }
        for place in 0..self.places.len() {
            if self.clear.val() {
                self.places[place].d.next = self.nobody.val();
            }
        }
        self.best.next = self.places[0].q.val();
    }
}
