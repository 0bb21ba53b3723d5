//! The search tree, and the three blocks that take turns at its memory.

mod chooser;
mod column;
mod memory;
mod ports;
mod recycler;
#[cfg(test)]
mod tests;
mod walker;

use rust_hdl::prelude::*;

use super::cell::Depth;
use super::unit::task::TaskSource;
use super::{Profile, Weights};
use chooser::Chooser;
pub(super) use chooser::Conclusion;
use memory::{Access, Arrival, NodeMemory};
use ports::{UpkeepSink, WalkSink};
pub(super) use ports::{UpkeepSource, WalkSource};
use recycler::{AllocationSource, Recycler};
use walker::Walker;

/// The nodes, with the walker, the recycler and the chooser.
///
/// A read comes back to the walker in three clocks, and to the other two in four.
/// `clear`, held for a few clocks, leaves only a new root.
#[derive(LogicBlock)]
pub(super) struct Tree {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub max_depth: Signal<In, Depth>,
    pub walk: WalkSink,
    pub tasks: TaskSource,
    pub upkeep: UpkeepSink,

    memory: NodeMemory,
    walker: Walker,
    recycler: Recycler,
    chooser: Chooser,
    /// Only the walker is in a hurry, so the reads of the other two wait a clock here.
    slow_read: DFF<Access>,
}

impl Tree {
    pub fn new(profile: &Profile, weights: &Weights) -> Self {
        with_defaults!(Self {
            memory: NodeMemory::new(profile.nodes),
            walker: Walker::new(profile, weights),
            recycler: Recycler::new(profile);
            clock, clear, max_depth, walk, tasks, upkeep, chooser, slow_read
        })
    }
}

impl Logic for Tree {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, memory, walker, recycler, chooser, slow_read);
        self.walker.clear.next = self.clear.val();
        self.walker.max_depth.next = self.max_depth.val();
        WalkSink::link(&mut self.walk, &mut self.walker.walk);
        TaskSource::link(&mut self.tasks, &mut self.walker.tasks);
        AllocationSource::join(&mut self.walker.allocation, &mut self.recycler.allocation);

        self.recycler.clear.next = self.clear.val() || self.upkeep.halt.val();
        self.recycler.sweep.next = self.upkeep.sweep.val();
        self.upkeep.draining.next = self.recycler.allocation.draining.val();
        self.upkeep.swept.next = self.recycler.swept.val();
        self.chooser.clear.next = self.clear.val();
        self.chooser.start.next = self.upkeep.choose.val();
        self.upkeep.chosen.next = self.chooser.done.val();
        self.upkeep.conclusion.next = self.chooser.conclusion.val();

        self.slow_read.d.next = self.recycler.read.val();
        if self.upkeep.halt.val() {
            self.slow_read.d.next = self.chooser.read.val();
        }
        self.memory.read.next = self.walker.read.val();
        if self.slow_read.q.val().valid {
            self.memory.read.next = self.slow_read.q.val();
        }
        self.memory.write.next = self.walker.write.val();
        if self.recycler.write.val().valid {
            self.memory.write.next = self.recycler.write.val();
        }
        Arrival::join(&mut self.walker.arrival, &mut self.memory.arrival);
        Arrival::join(&mut self.recycler.arrival, &mut self.memory.arrival);
        Arrival::join(&mut self.chooser.arrival, &mut self.memory.arrival);
    }
}
