//! Charges the budget for the time that the search takes.

use rust_hdl::prelude::*;

use super::Scans;
use super::rotation::QUANTUM_BITS;
use crate::connect6::charges::{self, CHILD, PARTS, PASS_EXTRA, WALK};
use crate::connect6::sizes::{QUANTUM, TASK_SCAN_BITS};
use crate::connect6::unit::task::Finding;
use crate::job::{BUDGET_BITS, COORDINATE_BITS};
use crate::parts::constant;

/// Room for a round's work. That of the tree is counted in parts of a scan.
const ROUND_BITS: usize = 15;
const PART_BITS: usize = PARTS.ilog2() as usize;
const TREE_BITS: usize = ROUND_BITS + PART_BITS;
/// The clocks from any work to the `scans` that show it.
pub(super) const COUNTING_CLOCKS: usize = 5;
type Round = Bits<ROUND_BITS>;
constants!(CHILD, PART_BITS, PASS_EXTRA, QUANTUM, WALK);

bundle! {
    /// The counter's end of the pulses that tell it of work, each as [`charges`] describes.
    pub(super) struct WorkSink {
        /// A quantum of a lane's scans; or the last of them, and any pass.
        pub count: Signal<In, Bit>,
        pub collect: Signal<In, Bit>,
        /// At most one of these three comes in a clock.
        pub walk: Signal<In, Bit>,
        pub child: Signal<In, Bit>,
        pub sweep: Signal<In, Bit>,
        /// The round is over. It comes once `scans` shows all of its work.
        pub close: Signal<In, Bit>,
    }

    pub(super) struct WorkSource;
}

/// Sums each unit's work in a round, and charges that of the busiest. `finding` comes with
/// `collect`. `spent` follows `close` by two clocks.
#[derive(LogicBlock)]
pub(super) struct ScanCounter {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub budget: Signal<In, Scans>,
    pub work: WorkSink,
    pub finding: Signal<In, Finding>,
    /// With the round that is under way.
    pub scans: Signal<Out, Scans>,
    /// The rounds that are over have reached the budget.
    pub spent: Signal<Out, Bit>,

    remainder: Signal<Local, Bits<QUANTUM_BITS>>,
    more_scanner: DFF<Round>,
    more_network: DFF<Round>,
    more_tree: DFF<Bits<TREE_BITS>>,
    scanner: DFF<Round>,
    network: DFF<Round>,
    tree: DFF<Bits<TREE_BITS>>,
    busier: DFF<Round>,
    busiest: DFF<Round>,
    closed: DFF<Scans>,
    total: DFF<Scans>,
    reached: DFF<Bit>,
    sweep: Constant<Bits<TREE_BITS>>,
    constants: Constants,
}

impl ScanCounter {
    pub fn new(nodes: usize) -> Self {
        with_defaults!(Self {
            sweep: constant(charges::sweep(nodes));
            clock, clear, budget, work, finding, scans, spent, remainder, more_scanner, more_network,
            more_tree, scanner, network, tree, busier, busiest, closed, total, reached, constants
        })
    }
}

impl Logic for ScanCounter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, more_scanner, more_network, more_tree, scanner, network, tree);
        dff_setup!(self, clock, busier, busiest, closed, total, reached);
        // The last of a task's scans are what whole quanta leave, or else a whole one.
        self.remainder.next = bit_cast::<QUANTUM_BITS, TASK_SCAN_BITS>(self.finding.val().scans);
        self.more_scanner.d.next = 0.into();
        if self.work.count.val() || (self.work.collect.val() && self.remainder.val() == 0) {
            self.more_scanner.d.next = QUANTUM.to_bits();
        } else if self.work.collect.val() {
            self.more_scanner.d.next = bit_cast::<ROUND_BITS, QUANTUM_BITS>(self.remainder.val());
        }
        self.more_network.d.next = 0.into();
        if self.work.collect.val() && self.finding.val().has_page {
            self.more_network.d.next =
                bit_cast::<ROUND_BITS, COORDINATE_BITS>(self.finding.val().rows) + PASS_EXTRA.val();
        }
        self.more_tree.d.next = 0.into();
        if self.work.walk.val() {
            self.more_tree.d.next = WALK.to_bits();
        } else if self.work.child.val() {
            self.more_tree.d.next = CHILD.to_bits();
        } else if self.work.sweep.val() {
            self.more_tree.d.next = self.sweep.val();
        }

        self.scanner.d.next = self.scanner.q.val() + self.more_scanner.q.val();
        self.network.d.next = self.network.q.val() + self.more_network.q.val();
        self.tree.d.next = self.tree.q.val() + self.more_tree.q.val();
        self.busier.d.next = self.scanner.q.val();
        if self.network.q.val() > self.scanner.q.val() {
            self.busier.d.next = self.network.q.val();
        }
        self.busiest.d.next = self.tree.q.val().get_bits::<ROUND_BITS>(PART_BITS);
        if self.busier.q.val() > self.tree.q.val().get_bits::<ROUND_BITS>(PART_BITS) {
            self.busiest.d.next = self.busier.q.val();
        }
        self.total.d.next =
            self.closed.q.val() + bit_cast::<BUDGET_BITS, ROUND_BITS>(self.busiest.q.val());

        if self.work.close.val() || self.clear.val() {
            self.closed.d.next = self.total.q.val();
            self.scanner.d.next = 0.into();
            self.network.d.next = 0.into();
            self.tree.d.next = 0.into();
        }
        if self.clear.val() {
            self.closed.d.next = 0.into();
        }
        self.reached.d.next = self.closed.q.val() >= self.budget.val();
        self.scans.next = self.total.q.val();
        self.spent.next = self.reached.q.val();
    }
}
