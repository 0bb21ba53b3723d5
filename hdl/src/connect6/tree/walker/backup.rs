//! Moves the means of a lane's nodes towards a result, a node a clock.

use rust_hdl::prelude::*;

use super::cursor::At;
use super::state::State;
use crate::connect6::sizes::INERTIA;
use crate::connect6::tree::memory::{Address, Arrival, Node, Update};
use crate::parts::Delay;
use crate::search::averager::{self, Averager};
use crate::search::words::Mean;

/// Takes the nodes of a path as they arrive from the memory, and writes each back three clocks later.
///
/// It starts in `Ascend`, and `done` comes with the write of the root, which is the
/// last. `result` and `has_result` hold until then; without a result the nodes do not change.
#[derive(LogicBlock)]
pub(super) struct Backup {
    pub clock: Signal<In, Clock>,
    pub at: At,
    pub result: Signal<In, Mean>,
    pub has_result: Signal<In, Bit>,
    pub arrival: Arrival,
    pub write: Signal<Out, Update>,
    pub done: Signal<Out, Bit>,

    running: DFF<Bit>,
    averager: Averager,
    nodes: Delay<Node>,
    addresses: Delay<Address>,
    taken: Delay<Bit>,
    root_taken: Delay<Bit>,
    written: Signal<Local, Node>,
}

impl Default for Backup {
    fn default() -> Self {
        with_defaults!(Self {
            averager: Averager::new(INERTIA),
            nodes: Delay::new(averager::LATENCY),
            addresses: Delay::new(averager::LATENCY),
            taken: Delay::new(averager::LATENCY),
            root_taken: Delay::new(averager::LATENCY);
            clock, at, result, has_result, arrival, write, done, running, written
        })
    }
}

impl Logic for Backup {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, running, averager, nodes, addresses, taken, root_taken);
        self.running.d.next = (self.at.state.val() == State::Ascend || self.running.q.val())
            && !self.root_taken.late.val()
            && !self.at.clear.val();
        self.taken.now.next = self.running.q.val() && self.arrival.valid.val();
        self.root_taken.now.next =
            self.running.q.val() && self.arrival.valid.val() && self.arrival.address.val() == 0;
        self.nodes.now.next = self.arrival.node.val();
        self.addresses.now.next = self.arrival.address.val();
        self.averager.mean.next = self.arrival.node.val().mean;
        self.averager.visits.next = self.arrival.node.val().visits;
        self.averager.result.next = self.result.val();

        self.write.next.valid = self.taken.late.val();
        self.write.next.address = self.addresses.late.val();
        self.written.next = self.nodes.late.val();
        if self.has_result.val() {
            self.written.next.mean = self.averager.moved.val();
        }
        self.write.next.node = self.written.val();
        self.done.next = self.root_taken.late.val();
    }
}
