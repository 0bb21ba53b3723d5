use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use super::flood::Flood;
use super::words::{Plan, Row};

/// A playout unit: it fills a board a row at each `shift`, top row first, and floods it.
///
/// The last board leaves as the next one enters. One clock after a row has left, `agrees` marks its
/// cells that had the winner's colour. For `busy` and `dark_won`, see [`Flood`].
#[derive(LogicBlock)]
pub struct Unit {
    pub clock: Signal<In, Clock>,
    pub shift: Signal<In, Bit>,
    pub plan: Signal<In, Plan>,
    pub random: Signal<In, Row>,
    pub busy: Signal<Out, Bit>,
    pub dark_won: Signal<Out, Bit>,
    pub agrees: Signal<Out, Row>,

    flood: Flood,
    agreed: DFF<Row>,
    unpaired: Signal<Local, Row>,
}

impl Unit {
    pub fn new(size: Size) -> Self {
        with_defaults!(Self {
            flood: Flood::new(size);
            clock, shift, plan, random, busy, dark_won, agrees, agreed, unpaired
        })
    }
}

impl Logic for Unit {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, flood);
        dff_setup!(self, clock, agreed);
        self.unpaired.next = self.plan.val().empty
            & !self.plan.val().opposes_left
            & !self.plan.val().opposes_above
            & !self.plan.val().opposes_above_right;
        self.flood.shift.next = self.shift.val();
        self.flood.entering.next = self.plan.val().dark
            | (self.unpaired.val() & self.random.val())
            | (self.plan.val().opposes_left & !(self.random.val() << 1))
            | (self.plan.val().opposes_above & !self.flood.bottom.val())
            | (self.plan.val().opposes_above_right & !(self.flood.bottom.val() >> 1));

        self.agreed.d.next = !self.flood.top.val();
        if self.flood.dark_won.val() {
            self.agreed.d.next = self.flood.top.val();
        }
        self.busy.next = self.flood.busy.val();
        self.dark_won.next = self.flood.dark_won.val();
        self.agrees.next = self.agreed.q.val();
    }
}
