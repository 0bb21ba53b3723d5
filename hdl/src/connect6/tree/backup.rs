//! Moves the means of a lane's nodes towards a result, a node a clock.

use rust_hdl::prelude::*;

use super::memory::{Access, Mean, Node};
use crate::connect6::sizes::INERTIA;
use crate::parts::Delay;
use crate::search::averager::{self, Averager};

/// Takes the nodes of a path as they arrive from the memory, and writes each back three clocks later.
///
/// `start`, a pulse, comes with the first read, and `done` with the write of the root, which is the
/// last. `result` and `has_result` hold between them; without a result the nodes do not change.
#[derive(LogicBlock)]
pub(super) struct Backup {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    pub result: Signal<In, Mean>,
    pub has_result: Signal<In, Bit>,
    pub arrived: Signal<In, Access>,
    pub node: Signal<In, Node>,

    pub write: Signal<Out, Access>,
    pub written: Signal<Out, Node>,
    pub done: Signal<Out, Bit>,

    running: DFF<Bit>,
    averager: Averager,
    nodes: Delay<Node>,
    arrivals: Delay<Access>,
    taken: Delay<Bit>,
    root_taken: Delay<Bit>,
}

impl Default for Backup {
    fn default() -> Self {
        with_defaults!(Self {
            averager: Averager::new(INERTIA),
            nodes: Delay::new(averager::LATENCY),
            arrivals: Delay::new(averager::LATENCY),
            taken: Delay::new(averager::LATENCY),
            root_taken: Delay::new(averager::LATENCY);
            clock, clear, start, result, has_result, arrived, node, write, written, done, running
        })
    }
}

impl Logic for Backup {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, running, averager, nodes, arrivals, taken, root_taken);
        self.running.d.next = (self.start.val() || self.running.q.val())
            && !self.root_taken.late.val()
            && !self.clear.val();
        self.taken.now.next = self.running.q.val() && self.arrived.val().valid;
        self.root_taken.now.next =
            self.running.q.val() && self.arrived.val().valid && self.arrived.val().address == 0;
        self.nodes.now.next = self.node.val();
        self.arrivals.now.next = self.arrived.val();
        self.averager.mean.next = self.node.val().mean;
        self.averager.visits.next = self.node.val().visits;
        self.averager.result.next = self.result.val();

        self.write.next.valid = self.taken.late.val();
        self.write.next.address = self.arrivals.late.val().address;
        self.written.next = self.nodes.late.val();
        if self.has_result.val() {
            self.written.next.mean = self.averager.moved.val();
        }
        self.done.next = self.root_taken.late.val();
    }
}
