//! The engine behind the link's job port.

use rust_hdl::prelude::*;
use sixfold_rules::Report;
use sixfold_rules::connect6::SIZE;

use super::cell::{Cell, MAX_LANES, MAX_SLOTS, Slot, StoneWrite, UNIT_BITS};
use super::loader::{Loader, Orientation, SYMMETRY_BITS};
use super::scheduler::Scheduler;
use super::sizes::{MEAN_BITS, MEAN_EVEN};
use super::tree::{Tree, TreeControl};
use super::unit::Unit;
use super::unit::task::{DISTANCE_BITS, Finding, Task};
use super::{Profile, Weights};
use crate::job::{COORDINATE_BITS, DISTANCE_BITS as PORT_DISTANCE_BITS, JobSink, VALUE_BITS};
use crate::parts::{constant, several};

/// A mean's top bits, less those of an even game, are the value that is reported.
const COARSE_BITS: usize = VALUE_BITS - 1;
// The logic spells these out as shifts and places.
const _: () = assert!(MEAN_BITS - COARSE_BITS == 2);

/// Searches for a Connect6 turn. [`JobSink`] has the handshake.
///
/// The game's first stone is `done` a clock after `start`. Any other turn takes the [`Loader`]'s
/// few thousand clocks, and then as long as its budget lasts or until it is decided.
#[derive(LogicBlock)]
pub struct Engine {
    pub clock: Signal<In, Clock>,
    pub job: JobSink,

    loader: Loader,
    scheduler: Scheduler,
    tree: Tree,
    units: Vec<Unit>,
    numbers: Vec<Constant<Bits<UNIT_BITS>>>,
    /// The units lie far apart, so the ways to them and back have a register each.
    issues: Vec<DFF<Bit>>,
    stones: Vec<DFF<StoneWrite>>,
    slot: DFF<Slot>,
    order: DFF<Task>,
    finding: DFF<Finding>,
    clear: DFF<Bit>,

    orientations: [Orientation; 2],
    centre: Constant<Cell>,
    certain: Constant<Bits<VALUE_BITS>>,
    even: Constant<Bits<VALUE_BITS>>,
    mean: Signal<Local, Bits<MEAN_BITS>>,
    value: DFF<Bits<VALUE_BITS>>,
    won: DFF<Bit>,
    lost: DFF<Bit>,
    done: DFF<Bit>,
}

impl Engine {
    pub fn new(profile: &Profile, weights: &Weights) -> Self {
        let layout = profile.layout(weights);
        assert!(layout.slots <= MAX_SLOTS && profile.lanes() <= MAX_LANES);
        with_defaults!(Self {
            loader: Loader::new(layout.slots),
            scheduler: Scheduler::new(&layout),
            tree: Tree::new(profile, weights),
            units: (0..layout.units).map(|_| Unit::new(weights, &layout)).collect(),
            numbers: (0..layout.units).map(constant).collect(),
            issues: several(layout.units),
            stones: several(layout.units),
            certain: constant(Report::CERTAIN.unsigned_abs()),
            even: constant(MEAN_EVEN >> (MEAN_BITS - COARSE_BITS)),
            centre: constant((SIZE / 2) << COORDINATE_BITS | (SIZE / 2));
            clock, job, slot, order, finding, clear, orientations, mean, value, won, lost, done
        })
    }
}

impl Logic for Engine {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, loader, scheduler, tree, slot, order, finding, clear);
        clock!(self, clock, value, won, lost, done);
        self.clear.d.next = self.job.cancel.val();
        self.loader.clear.next = self.clear.q.val();
        self.loader.row_write.next = self.job.row_write.val();
        self.loader.row_index.next = self.job.row_index.val();
        self.loader.row_own.next = self.job.row_own.val();
        self.loader.row_other.next = self.job.row_other.val();
        self.loader.seed.next = self.job.seed.val().get_bits::<SYMMETRY_BITS>(0);
        self.loader.start.next = self.job.start.val() && !self.job.one_stone.val();

        self.scheduler.clear.next = self.clear.q.val();
        self.scheduler.start.next = self.loader.done.val();
        self.scheduler.budget.next = self.job.budget.val();
        self.scheduler.hurry.next = self.job.hurry.val();
        self.scheduler.finding.next = self.finding.q.val();
        self.tree.clear.next = self.clear.q.val();
        self.tree.max_depth.next = self.loader.max_depth.val();
        TreeControl::join(&mut self.scheduler.tree, &mut self.tree.port);

        self.slot.d.next = self.scheduler.slot.val();
        self.order.d.next = self.scheduler.job.val();
        self.finding.d.next = self.units[0].finding.val();
        self.tree.page.next = self.units[0].page.val();
        for unit in 0..self.units.len() {
            self.issues[unit].clock.next = self.clock.val();
            self.issues[unit].d.next = false;
            self.stones[unit].clock.next = self.clock.val();
            self.stones[unit].d.next = self.loader.stone.val();
            if self.scheduler.unit.val() == self.numbers[unit].val() {
                self.issues[unit].d.next = self.scheduler.issue.val();
                self.finding.d.next = self.units[unit].finding.val();
                self.tree.page.next = self.units[unit].page.val();
                if !self.loader.stone.val().valid {
                    self.stones[unit].d.next = self.scheduler.stone.val();
                }
            }
            self.units[unit].clock.next = self.clock.val();
            self.units[unit].clear.next = self.clear.q.val();
            self.units[unit].seed.next = self.job.seed.val();
            self.units[unit].slot.next = self.slot.q.val();
            self.units[unit].issue.next = self.issues[unit].q.val();
            self.units[unit].job.next = self.order.q.val();
            self.units[unit].stone.next = self.stones[unit].q.val();
        }

        // The answer. A first stone goes in the centre, unsearched.
        for stone in 0..2 {
            self.orientations[stone].clock.next = self.clock.val();
            self.orientations[stone].seed.next = self.job.seed.val().get_bits::<SYMMETRY_BITS>(0);
        }
        self.orientations[0].point.next = self.scheduler.conclusion.val().first;
        self.orientations[1].point.next = self.scheduler.conclusion.val().second;
        self.mean.next = self.scheduler.conclusion.val().mean;
        self.value.d.next =
            bit_cast::<VALUE_BITS, COARSE_BITS>(self.mean.val().get_bits::<COARSE_BITS>(2))
                - self.even.val();
        self.won.d.next = self.scheduler.conclusion.val().won && !self.job.one_stone.val();
        self.lost.d.next = self.scheduler.conclusion.val().lost && !self.job.one_stone.val();
        if self.job.one_stone.val() {
            self.orientations[0].point.next = self.centre.val();
            self.value.d.next = 0.into();
        } else if self.scheduler.conclusion.val().won {
            self.value.d.next = self.certain.val();
        } else if self.scheduler.conclusion.val().lost {
            self.value.d.next = bits::<VALUE_BITS>(0) - self.certain.val();
        }
        self.done.d.next =
            self.scheduler.done.val() || (self.job.start.val() && self.job.one_stone.val());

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
            self.job.distance.next = bit_cast::<PORT_DISTANCE_BITS, DISTANCE_BITS>(
                self.scheduler.conclusion.val().distance,
            );
        }
        self.job.scans.next = self.scheduler.scans.val();
    }
}
