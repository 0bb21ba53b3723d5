use rust_hdl::prelude::*;

use super::words::Count;
use crate::job::BUDGET_BITS;
use crate::parts::constant;

/// A search's count of its budget.
///
/// `start` is a pulse, and each `visit` is charged as it begins. From three clocks after that,
/// `spent` says that another is not to be had: the budget or the tree has no room for it, or the
/// leader, whose visits are counted by `advanced`, has over half of all that the budget allows.
#[derive(LogicBlock)]
pub struct Allowance {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub budget: Signal<In, Bits<BUDGET_BITS>>,
    pub visit: Signal<In, Bit>,
    pub advanced: Signal<In, Bit>,
    pub used: Signal<Out, Bits<BUDGET_BITS>>,
    pub spent: Signal<Out, Bit>,

    charged: DFF<Bits<BUDGET_BITS>>,
    after_another: DFF<Bits<BUDGET_BITS>>,
    twice_leaders: DFF<Bits<BUDGET_BITS>>,
    visits: DFF<Count>,
    is_spent: DFF<Bit>,
    cost: Constant<Bits<BUDGET_BITS>>,
    most_visits: Constant<Count>,
}

impl Allowance {
    pub fn new(visit_scans: u32, nodes: usize) -> Self {
        with_defaults!(Self {
            cost: constant(visit_scans),
            most_visits: constant(nodes);
            clock, start, budget, visit, advanced, used, spent, charged, after_another,
            twice_leaders, visits, is_spent
        })
    }
}

impl Logic for Allowance {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, charged, after_another, twice_leaders, visits, is_spent);
        self.after_another.d.next = self.charged.q.val() + self.cost.val();
        if self.visit.val() {
            self.charged.d.next = self.charged.q.val() + self.cost.val();
            self.visits.d.next = self.visits.q.val() + 1;
        }
        if self.advanced.val() {
            self.twice_leaders.d.next = self.twice_leaders.q.val() + (self.cost.val() << 1);
        }
        if self.start.val() {
            self.charged.d.next = 0.into();
            self.twice_leaders.d.next = 0.into();
            self.visits.d.next = 0.into();
        }
        self.is_spent.d.next = self.after_another.q.val() > self.budget.val()
            || self.twice_leaders.q.val() > self.budget.val()
            || self.visits.q.val() == self.most_visits.val();
        self.used.next = self.charged.q.val();
        self.spent.next = self.is_spent.q.val();
    }
}
