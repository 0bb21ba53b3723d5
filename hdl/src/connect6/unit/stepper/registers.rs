//! The stepper's registers, and the two bundles by which its blocks read and change them.

use rust_hdl::prelude::*;

use super::gate::Frame;
use super::stack::Progress;
use super::state::{State, Status};
use crate::connect6::cell::{CELL_BITS, Cell, Lane};
use crate::connect6::sizes::PICKS;
use crate::connect6::unit::task::{Points, Summary, Task};
use crate::connect6::unit::waiting::OfferSink;

/// The blocks that have states of their own.
const BLOCKS: usize = 5;
constants!(CELL_BITS);

bundle! {
    /// The lane that the stepper has, and all that it knows of it.
    pub(super) struct NowSource {
        pub lane: Signal<Out, Lane>,
        pub job: Signal<Out, Task>,
        /// The result of its last scan.
        pub summary: Signal<Out, Summary>,
        pub status: Signal<Out, Status>,
        pub progress: Signal<Out, Progress>,
        /// The next stone is the second of its turn; and it is the defender's.
        pub second: Signal<Out, Bit>,
        pub defending: Signal<Out, Bit>,
        pub frame: Signal<Out, Frame>,
        /// The pick at the frame's `index`.
        pub point: Signal<Out, Cell>,
    }

    pub(super) struct Now;
}

bundle! {
    /// The registers' next values. They follow [`Now`] at once, and count only if the state is one
    /// in which their block is `active`.
    pub(super) struct Change {
        pub active: Signal<Out, Bit>,
        pub status: Signal<Out, Status>,
        pub progress: Signal<Out, Progress>,
        pub frame: Signal<Out, Frame>,
    }

    pub(super) struct ChangeSink;
}

/// Takes the last of the `changes` that is active. When idle, it takes the `offer`.
#[derive(LogicBlock, Default)]
pub(super) struct Registers {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub offer: OfferSink,
    pub job: Signal<In, Task>,
    pub summary: Signal<In, Summary>,
    pub changes: [ChangeSink; BLOCKS],
    pub now: NowSource,

    lane: DFF<Lane>,
    status: DFF<Status>,
    progress: DFF<Progress>,
    frame: DFF<Frame>,
    points: Signal<Local, Points>,
    constants: Constants,
}

impl Logic for Registers {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, lane, status, progress, frame);
        self.offer.take.next = self.status.q.val().state == State::Idle && self.offer.valid.val();
        if self.status.q.val().state == State::Idle {
            self.lane.d.next = self.offer.lane.val();
        }
        for block in 0..BLOCKS {
            if self.changes[block].active.val() {
                self.status.d.next = self.changes[block].status.val();
                self.progress.d.next = self.changes[block].progress.val();
                self.frame.d.next = self.changes[block].frame.val();
            }
        }
        if self.clear.val() {
            self.status.d.next.state = State::Idle;
        }

        self.now.lane.next = self.lane.q.val();
        self.now.job.next = self.job.val();
        self.now.summary.next = self.summary.val();
        self.now.status.next = self.status.q.val();
        self.now.progress.next = self.progress.q.val();
        self.now.second.next = (self.progress.q.val().level & 1) == 1;
        self.now.defending.next = (self.progress.q.val().level & 2) == 2;
        self.now.frame.next = self.frame.q.val();
        self.points.next = self.frame.q.val().points;
        self.now.point.next = 0.into();
        for place in 0..PICKS {
            if self.frame.q.val().index == place.val() {
                self.now.point.next = self.points.val().get_bits::<CELL_BITS>(CELL_BITS * place);
            }
        }
    }
}
