//! The order of one visit.

use rust_hdl::prelude::*;

use crate::parts::FAR_LATENCY;
use crate::search::averager;

/// A step that waits for the memory or the averager lasts for so many clocks.
const WAIT: usize = 5;
const _: () = assert!(FAR_LATENCY < WAIT && averager::LATENCY < WAIT);

constants!(WAIT);

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum Step {
    Idle,
    /// Down: a node is read and its stone laid, and one of its children is chosen.
    Entering,
    Selecting,
    /// A candidate becomes a node, and the network looks at it once the floods are still.
    Linking,
    Settling,
    Evaluating,
    /// Up: a node is written, its parent is read, and the parent's mean is moved.
    Storing,
    Fetching,
    Averaging,
}

/// The walker's state machine. `visit` is a pulse. `fresh` marks a step's first clock, and `over`
/// its last. `done` is a pulse in the first clock back in `Idle`.
#[derive(LogicBlock, Default)]
pub struct Steps {
    pub clock: Signal<In, Clock>,
    pub visit: Signal<In, Bit>,
    pub cancel: Signal<In, Bit>,
    pub tree_empty: Signal<In, Bit>,
    pub at_root: Signal<In, Bit>,
    pub selected: Signal<In, Bit>,
    pub chose_child: Signal<In, Bit>,
    pub has_choice: Signal<In, Bit>,
    pub settled: Signal<In, Bit>,
    pub evaluated: Signal<In, Bit>,

    pub step: Signal<Out, Step>,
    pub fresh: Signal<Out, Bit>,
    pub over: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,

    now: DFF<Step>,
    /// A bit for each of a step's first clocks.
    age: DFF<Bits<WAIT>>,
    after: Signal<Local, Step>,
    constants: Constants,
}

impl Logic for Steps {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, now, age);
        self.over.next = self.age.q.val().get_bit(WAIT - 1);
        self.after.next = Step::Idle;
        match self.now.q.val() {
            Step::Idle => {
                self.over.next = self.visit.val();
                self.after.next = Step::Entering;
                if self.tree_empty.val() {
                    self.after.next = Step::Settling;
                }
            }
            Step::Entering => self.after.next = Step::Selecting,
            Step::Selecting => {
                self.over.next = self.selected.val();
                // A node with no choice has ended the game, and its own mean goes back up.
                self.after.next = Step::Fetching;
                if self.chose_child.val() {
                    self.after.next = Step::Entering;
                } else if self.has_choice.val() {
                    self.after.next = Step::Linking;
                }
            }
            Step::Linking => {
                self.over.next = true;
                self.after.next = Step::Settling;
            }
            Step::Settling => {
                self.over.next = self.settled.val() && !self.age.q.val().any();
                self.after.next = Step::Evaluating;
            }
            Step::Evaluating => {
                self.over.next = self.evaluated.val();
                self.after.next = Step::Storing;
            }
            Step::Storing => {
                self.over.next = true;
                if !self.at_root.val() {
                    self.after.next = Step::Fetching;
                }
            }
            Step::Fetching => self.after.next = Step::Averaging,
            Step::Averaging => self.after.next = Step::Storing,
        }
        self.age.d.next = self.age.q.val() << 1;
        if self.over.val() {
            self.now.d.next = self.after.val();
            self.age.d.next = 1.into();
        }
        if self.cancel.val() {
            self.now.d.next = Step::Idle;
            self.age.d.next = 0.into();
        }
        self.step.next = self.now.q.val();
        self.fresh.next = self.age.q.val().get_bit(0);
        self.done.next = self.age.q.val().get_bit(0) && self.now.q.val() == Step::Idle;
    }
}
