//! The tasks of the threat search at the root.

use rust_hdl::prelude::*;

use super::Scans;
use crate::connect6::sizes::{ROOT_PASSES, TASK_SCAN_BITS};
use crate::connect6::unit::task::{Task, TaskKind};
use crate::job::BUDGET_BITS;
use crate::parts::constant;

const PASSES: usize = ROOT_PASSES.len();

/// `job` is the narrow search, or the `wide` one, with its share of `budget`, a clock later.
#[derive(LogicBlock)]
pub(super) struct RootTask {
    pub clock: Signal<In, Clock>,
    pub budget: Signal<In, Scans>,
    pub wide: Signal<In, Bit>,
    pub job: Signal<Out, Task>,

    tasks: [Constant<Task>; PASSES],
    budget_shifts: [Constant<Bits<{ clog2(BUDGET_BITS) }>>; PASSES],
    most_scans: [Constant<Scans>; PASSES],
    shares: [Signal<Local, Scans>; PASSES],
    held: DFF<Task>,
}

impl Default for RootTask {
    fn default() -> Self {
        with_defaults!(Self {
            tasks: ROOT_PASSES.map(|pass| Constant::new(Task { kind: TaskKind::Solve, ..pass.effort(0).into() })),
            budget_shifts: ROOT_PASSES.map(|pass| constant(pass.budget_shift)),
            most_scans: ROOT_PASSES.map(|pass| constant((1u32 << pass.scan_bits) - 1));
            clock, budget, wide, job, shares, held
        })
    }
}

impl Logic for RootTask {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held);
        for pass in 0..PASSES {
            self.shares[pass].next = self.budget.val() >> self.budget_shifts[pass].val();
            if (self.shares[pass].val() & !self.most_scans[pass].val()).any() {
                self.shares[pass].next = self.most_scans[pass].val();
            }
        }
        self.held.d.next = self.tasks[0].val();
        self.held.d.next.cap = self.shares[0].val().get_bits::<TASK_SCAN_BITS>(0) | 1;
        if self.wide.val() {
            self.held.d.next = self.tasks[1].val();
            self.held.d.next.cap = self.shares[1].val().get_bits::<TASK_SCAN_BITS>(0) | 1;
        }
        self.job.next = self.held.q.val();
    }
}
