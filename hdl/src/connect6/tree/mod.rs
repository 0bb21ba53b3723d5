//! The search tree, and the three blocks that take turns at its memory.

mod address;
mod backup;
mod children;
mod chooser;
mod column;
mod memory;
mod minimax;
mod policy;
mod recycler;
mod selector;
#[cfg(test)]
mod tests;
mod trails;
mod walker;

use rust_hdl::prelude::*;

use super::cell::{Depth, Lane, StoneWrite};
use super::unit::task::{Finding, Page, Task};
use super::{Profile, Weights};
use chooser::Chooser;
pub(super) use chooser::Conclusion;
use memory::{Access, NodeMemory};
use recycler::Recycler;
use walker::Walker;

/// The scheduler's end of the tree's port; see [`TreePort`].
#[derive(LogicInterface, Default)]
#[join = "TreePort"]
pub(super) struct TreeControl {
    pub walk: Signal<Out, Bit>,
    pub lane: Signal<Out, Lane>,
    pub resume: Signal<Out, Bit>,
    pub finding: Signal<Out, Finding>,
    pub walked: Signal<In, Bit>,
    pub issue: Signal<In, Bit>,
    pub exposed: Signal<In, Bit>,
    pub job: Signal<In, Task>,
    pub stone: Signal<In, StoneWrite>,
    pub answerable: Signal<In, Bit>,
    pub decided: Signal<In, Bit>,
    pub draining: Signal<In, Bit>,
    pub sweep: Signal<Out, Bit>,
    pub swept: Signal<In, Bit>,
    pub halt: Signal<Out, Bit>,
    pub choose: Signal<Out, Bit>,
    pub chosen: Signal<In, Bit>,
    pub conclusion: Signal<In, Conclusion>,
}

/// `walk`, `sweep` and `choose` are pulses, one at a time, that start the walker, the recycler and
/// the chooser; their docs give the rest. `halt` ends a sweep, and the tree can grow no more.
#[derive(LogicInterface, Default)]
#[join = "TreeControl"]
pub(super) struct TreePort {
    pub walk: Signal<In, Bit>,
    pub lane: Signal<In, Lane>,
    pub resume: Signal<In, Bit>,
    pub finding: Signal<In, Finding>,
    pub walked: Signal<Out, Bit>,
    pub issue: Signal<Out, Bit>,
    pub exposed: Signal<Out, Bit>,
    pub job: Signal<Out, Task>,
    pub stone: Signal<Out, StoneWrite>,
    pub answerable: Signal<Out, Bit>,
    pub decided: Signal<Out, Bit>,
    pub draining: Signal<Out, Bit>,
    pub sweep: Signal<In, Bit>,
    pub swept: Signal<Out, Bit>,
    pub halt: Signal<In, Bit>,
    pub choose: Signal<In, Bit>,
    pub chosen: Signal<Out, Bit>,
    pub conclusion: Signal<Out, Conclusion>,
}

/// The nodes, with the walker, the recycler and the chooser. [`TreePort`] has the handshake.
///
/// A read comes back to the walker in three clocks, and to the other two in four.
/// `clear`, held for a few clocks, leaves only a new root.
#[derive(LogicBlock)]
pub(super) struct Tree {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub max_depth: Signal<In, Depth>,
    /// It goes with the finding.
    pub page: Signal<In, Page>,
    pub port: TreePort,

    memory: NodeMemory,
    walker: Walker,
    recycler: Recycler,
    chooser: Chooser,
    /// Only the walker is in a hurry, so the reads of the other two wait a clock here.
    slow_read: DFF<Access>,
}

impl Tree {
    pub fn new(profile: &Profile, weights: &Weights) -> Self {
        let has_pages = profile.network(weights).is_some();
        with_defaults!(Self {
            memory: NodeMemory::new(profile.nodes),
            walker: Walker::new(&weights.tree, profile.lanes, has_pages),
            recycler: Recycler::new(profile);
            clock, clear, max_depth, page, port, chooser, slow_read
        })
    }
}

impl Logic for Tree {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, memory, walker, recycler, chooser, slow_read);
        self.walker.clear.next = self.clear.val();
        self.walker.max_depth.next = self.max_depth.val();
        self.walker.page.next = self.page.val();
        self.walker.start.next = self.port.walk.val();
        self.walker.lane.next = self.port.lane.val();
        self.walker.resume.next = self.port.resume.val();
        self.walker.finding.next = self.port.finding.val();
        self.port.walked.next = self.walker.done.val();
        self.port.issue.next = self.walker.issue.val();
        self.port.exposed.next = self.walker.exposed.val();
        self.port.job.next = self.walker.job.val();
        self.port.stone.next = self.walker.stone.val();
        self.port.answerable.next = self.walker.answerable.val();
        self.port.decided.next = self.walker.decided.val();

        self.recycler.clear.next = self.clear.val() || self.port.halt.val();
        self.recycler.wanted.next = self.walker.wanted.val();
        self.recycler.for_root.next = self.walker.for_root.val();
        self.recycler.sweep.next = self.port.sweep.val();
        self.walker.granted.next = self.recycler.granted.val();
        self.walker.grant.next = self.recycler.address.val();
        self.walker.draining.next = self.recycler.draining.val();
        self.port.draining.next = self.recycler.draining.val();
        self.port.swept.next = self.recycler.swept.val();

        self.chooser.clear.next = self.clear.val();
        self.chooser.start.next = self.port.choose.val();
        self.port.chosen.next = self.chooser.done.val();
        self.port.conclusion.next = self.chooser.conclusion.val();

        self.slow_read.d.next = self.recycler.read.val();
        if self.port.halt.val() {
            self.slow_read.d.next = self.chooser.read.val();
        }
        self.memory.read.next = self.walker.read.val();
        if self.slow_read.q.val().valid {
            self.memory.read.next = self.slow_read.q.val();
        }
        self.memory.write.next = self.walker.write.val();
        self.memory.written.next = self.walker.written.val();
        if self.recycler.write.val().valid {
            self.memory.write.next = self.recycler.write.val();
            self.memory.written.next = self.recycler.written.val();
        }
        self.walker.arrived.next = self.memory.arrived.val();
        self.walker.arrival.next = self.memory.node.val();
        self.recycler.arrived.next = self.memory.arrived.val().valid;
        self.recycler.node.next = self.memory.node.val();
        self.chooser.arrived.next = self.memory.arrived.val().valid;
        self.chooser.node.next = self.memory.node.val();
    }
}
