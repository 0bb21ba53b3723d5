//! The engine behind the link's job port.

use rust_hdl::prelude::*;

use super::cell::{Cell, Slot, Touch};
use super::conductor::Conductor;
use super::loader::{Loader, Orientation};
use super::tree::{Tree, TreeControl};
use super::unit::Unit;
use super::unit::task::{Finding, Task};
use super::{Profile, Weights};
use crate::job::{JobSink, VALUE_BITS};
use crate::parts::{constant, several};

/// Searches for a Connect6 turn; see [`JobSink`].
#[derive(LogicBlock)]
pub struct Engine {
    pub clock: Signal<In, Clock>,
    pub job: JobSink,

    loader: Loader,
    conductor: Conductor,
    tree: Tree,
    units: Vec<Unit>,
    numbers: Vec<Constant<Bits<2>>>,
    /// The units lie far apart, so the ways to them and back have a register each.
    issues: Vec<DFF<Bit>>,
    touches: Vec<DFF<Touch>>,
    slot: DFF<Slot>,
    order: DFF<Task>,
    finding: DFF<Finding>,
    clear: DFF<Bit>,

    orientations: [Orientation; 2],
    centre: Constant<Cell>,
    mean: Signal<Local, Bits<13>>,
    value: DFF<Bits<VALUE_BITS>>,
    won: DFF<Bit>,
    lost: DFF<Bit>,
    done: DFF<Bit>,
}

impl Engine {
    pub fn new(profile: &Profile, weights: &Weights) -> Self {
        with_defaults!(Self {
            conductor: Conductor::new(profile),
            tree: Tree::new(profile, &weights.tree),
            units: (0..profile.scanners).map(|_| Unit::new(weights)).collect(),
            numbers: (0..profile.scanners).map(constant).collect(),
            issues: several(profile.scanners),
            touches: several(profile.scanners),
            centre: constant(9u32 << 5 | 9);
            clock, job, loader, slot, order, finding, clear, orientations, mean, value, won, lost, done
        })
    }
}

impl Logic for Engine {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, loader, conductor, tree, slot, order, finding, clear);
        clock!(self, clock, value, won, lost, done);
        self.clear.d.next = self.job.cancel.val();
        self.loader.clear.next = self.clear.q.val();
        self.loader.row_write.next = self.job.row_write.val();
        self.loader.row_index.next = self.job.row_index.val();
        self.loader.row_own.next = self.job.row_own.val();
        self.loader.row_other.next = self.job.row_other.val();
        self.loader.seed.next = self.job.seed.val().get_bits::<3>(0);
        self.loader.start.next = self.job.start.val() && !self.job.one_stone.val();

        self.conductor.clear.next = self.clear.q.val();
        self.conductor.start.next = self.loader.done.val();
        self.conductor.budget.next = self.job.budget.val();
        self.conductor.hurry.next = self.job.hurry.val();
        self.conductor.finding.next = self.finding.q.val();
        self.tree.clear.next = self.clear.q.val();
        self.tree.max_depth.next = self.loader.max_depth.val();
        TreeControl::join(&mut self.conductor.tree, &mut self.tree.port);

        self.slot.d.next = self.conductor.slot.val();
        self.order.d.next = self.conductor.job.val();
        self.finding.d.next = self.units[0].finding.val();
        for unit in 0..self.units.len() {
            self.issues[unit].clock.next = self.clock.val();
            self.issues[unit].d.next = false;
            self.touches[unit].clock.next = self.clock.val();
            self.touches[unit].d.next = self.loader.touch.val();
            if self.conductor.unit.val() == self.numbers[unit].val() {
                self.issues[unit].d.next = self.conductor.issue.val();
                self.finding.d.next = self.units[unit].finding.val();
                if !self.loader.touch.val().valid {
                    self.touches[unit].d.next = self.conductor.touch.val();
                }
            }
            self.units[unit].clock.next = self.clock.val();
            self.units[unit].clear.next = self.clear.q.val();
            self.units[unit].slot.next = self.slot.q.val();
            self.units[unit].issue.next = self.issues[unit].q.val();
            self.units[unit].job.next = self.order.q.val();
            self.units[unit].touch.next = self.touches[unit].q.val();
        }

        // The answer. A first stone goes in the centre, unsearched.
        for stone in 0..2 {
            self.orientations[stone].clock.next = self.clock.val();
            self.orientations[stone].seed.next = self.job.seed.val().get_bits::<3>(0);
        }
        self.orientations[0].point.next = self.conductor.conclusion.val().first;
        self.orientations[1].point.next = self.conductor.conclusion.val().second;
        self.mean.next = self.conductor.conclusion.val().mean;
        self.value.d.next = bit_cast::<12, 11>(self.mean.val().get_bits::<11>(2)) - 1024;
        self.won.d.next = self.conductor.conclusion.val().won && !self.job.one_stone.val();
        self.lost.d.next = self.conductor.conclusion.val().lost && !self.job.one_stone.val();
        if self.job.one_stone.val() {
            self.orientations[0].point.next = self.centre.val();
            self.value.d.next = 0.into();
        } else if self.conductor.conclusion.val().won {
            self.value.d.next = 1000.into();
        } else if self.conductor.conclusion.val().lost {
            self.value.d.next = 3096.into();
        }
        self.done.d.next =
            self.conductor.done.val() || (self.job.start.val() && self.job.one_stone.val());

        self.job.done.next = self.done.q.val();
        self.job.first_row.next = self.orientations[0].row.val();
        self.job.first_column.next = self.orientations[0].column.val();
        self.job.second_row.next = self.orientations[1].row.val();
        self.job.second_column.next = self.orientations[1].column.val();
        self.job.value.next = self.value.q.val();
        self.job.won.next = self.won.q.val();
        self.job.lost.next = self.lost.q.val();
        self.job.distance.next = 0.into();
        if self.won.q.val() || self.lost.q.val() {
            self.job.distance.next = bit_cast::<6, 5>(self.conductor.conclusion.val().distance);
        }
        self.job.scans.next = self.conductor.scans.val();
    }
}
