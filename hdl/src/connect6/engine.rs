//! The engine behind the link's job port.

use rust_hdl::prelude::*;
use sixfold_rules::Report;
use sixfold_rules::connect6::SIZE;

use super::cell::MAX_LANES;
use super::loader::{Loader, Orientation, SYMMETRY_BITS};
use super::scheduler::Scheduler;
use super::sizes::{MEAN_BITS, MEAN_EVEN, VALUE_SHIFT};
use super::tree::{Tree, UpkeepSource, WalkSource};
use super::unit::Unit;
use super::unit::task::{DISTANCE_BITS, TaskSource};
use super::{Profile, Weights};
use crate::job;
use crate::job::{COORDINATE_BITS, JobSink, VALUE_BITS};

/// A mean's top bits, less those of an even game, are the value that is reported.
const COARSE_BITS: usize = MEAN_BITS - VALUE_SHIFT;
const EVEN: u16 = MEAN_EVEN >> VALUE_SHIFT;
const CERTAIN: u16 = Report::CERTAIN.unsigned_abs();
const CENTRE: usize = (SIZE / 2) << COORDINATE_BITS | (SIZE / 2);
constants!(CENTRE, CERTAIN, EVEN, VALUE_SHIFT);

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
    unit: Unit,
    clear: DFF<Bit>,

    orientations: [Orientation; 2],
    mean: Signal<Local, Bits<MEAN_BITS>>,
    value: DFF<Bits<VALUE_BITS>>,
    won: DFF<Bit>,
    lost: DFF<Bit>,
    done: DFF<Bit>,
    constants: Constants,
}

impl Engine {
    pub fn new(profile: &Profile, weights: &Weights) -> Self {
        assert!(profile.lanes <= MAX_LANES);
        with_defaults!(Self {
            loader: Loader::new(profile.lanes),
            scheduler: Scheduler::new(profile),
            tree: Tree::new(profile, weights),
            unit: Unit::new(profile, weights);
            clock, job, clear, orientations, mean, value, won, lost, done, constants
        })
    }
}

impl crate::job::Engine for Engine {
    fn ports(&mut self) -> (&mut Signal<In, Clock>, &mut JobSink) {
        (&mut self.clock, &mut self.job)
    }
}

impl Logic for Engine {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, loader, scheduler, tree, unit, clear, value, won, lost, done);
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
        self.scheduler.loaded.next = self.loader.stone.val();

        self.tree.clear.next = self.clear.q.val();
        self.tree.max_depth.next = self.loader.max_depth.val();
        WalkSource::join(&mut self.scheduler.walk, &mut self.tree.walk);
        UpkeepSource::join(&mut self.scheduler.upkeep, &mut self.tree.upkeep);
        TaskSource::join(&mut self.tree.tasks, &mut self.scheduler.from_tree);

        self.unit.clear.next = self.clear.q.val();
        self.unit.seed.next = self.job.seed.val();
        self.unit.lane.next = self.scheduler.lane.val();
        TaskSource::join(&mut self.scheduler.to_unit, &mut self.unit.tasks);

        // The answer. A first stone goes in the centre, unsearched.
        for which in 0..self.orientations.len() {
            self.orientations[which].clock.next = self.clock.val();
            self.orientations[which].seed.next = self.job.seed.val().get_bits::<SYMMETRY_BITS>(0);
        }
        self.orientations[0].point.next = self.scheduler.conclusion.val().first;
        self.orientations[1].point.next = self.scheduler.conclusion.val().second;
        self.mean.next = self.scheduler.conclusion.val().mean;
        self.value.d.next = bit_cast::<VALUE_BITS, COARSE_BITS>(
            self.mean.val().get_bits::<COARSE_BITS>(VALUE_SHIFT),
        ) - EVEN.val();
        self.won.d.next = self.scheduler.conclusion.val().won && !self.job.one_stone.val();
        self.lost.d.next = self.scheduler.conclusion.val().lost && !self.job.one_stone.val();
        if self.job.one_stone.val() {
            self.orientations[0].point.next = CENTRE.to_bits();
            self.value.d.next = 0.into();
        } else if self.scheduler.conclusion.val().won {
            self.value.d.next = CERTAIN.to_bits();
        } else if self.scheduler.conclusion.val().lost {
            self.value.d.next = bits::<VALUE_BITS>(0) - CERTAIN.val();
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
            self.job.distance.next = bit_cast::<{ job::DISTANCE_BITS }, DISTANCE_BITS>(
                self.scheduler.conclusion.val().distance,
            );
        }
        self.job.scans.next = self.scheduler.scans.val();
    }
}
