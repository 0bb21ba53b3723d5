//! Charges the lanes' scans to the budget.

use rust_hdl::prelude::*;

use super::Scans;
use super::rotation::QUANTUM_BITS;
use crate::connect6::sizes::QUANTUM;
use crate::connect6::unit::task::TaskScans;
use crate::job::BUDGET_BITS;

/// A visit counts from one scan to a whole quantum.
const CHARGE_BITS: usize = QUANTUM_BITS + 1;
constants!(QUANTUM);

/// `count` adds a quantum, and `collect` the last of `task_scans`: what whole quanta leave, or else
/// a whole one. `scans` shows either pulse two clocks later, and `spent` three.
#[derive(LogicBlock, Default)]
pub(super) struct ScanCounter {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub budget: Signal<In, Scans>,
    pub count: Signal<In, Bit>,
    pub collect: Signal<In, Bit>,
    pub task_scans: Signal<In, TaskScans>,
    pub scans: Signal<Out, Scans>,
    /// The scans have reached the budget.
    pub spent: Signal<Out, Bit>,

    charge: DFF<Bits<CHARGE_BITS>>,
    counted: DFF<Scans>,
    reached: DFF<Bit>,
    remainder: Signal<Local, Bits<QUANTUM_BITS>>,
    constants: Constants,
}

impl Logic for ScanCounter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, charge, counted, reached);
        self.remainder.next = self.task_scans.val().get_bits::<QUANTUM_BITS>(0);
        self.charge.d.next = 0.into();
        if self.count.val() || (self.collect.val() && self.remainder.val() == 0) {
            self.charge.d.next = QUANTUM.to_bits();
        } else if self.collect.val() {
            self.charge.d.next = bit_cast::<CHARGE_BITS, QUANTUM_BITS>(self.remainder.val());
        }
        self.counted.d.next =
            self.counted.q.val() + bit_cast::<BUDGET_BITS, CHARGE_BITS>(self.charge.q.val());
        if self.clear.val() {
            self.counted.d.next = 0.into();
        }
        self.reached.d.next = self.counted.q.val() >= self.budget.val();
        self.scans.next = self.counted.q.val();
        self.spent.next = self.reached.q.val();
    }
}
