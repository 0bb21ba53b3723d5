//! Takes the engine through one job.

use rust_hdl::prelude::*;
use sixfold_rules::wire::layout::ROWS;

use super::{Coordinate, Count, constant};
use crate::job::{CANCEL_CYCLES, COORDINATE_BITS};

const STEP_BITS: usize = clog2(CANCEL_CYCLES as usize + 1);

#[derive(LogicState, Clone, Copy, Debug, PartialEq)]
enum State {
    Cancelling,
    Idle,
    Loading,
    Running,
}

/// Cancels the engine, writes its rows, starts it and times it.
///
/// The pulse `new_job` does all that, whatever was going on, and `stop` only the first. Each row
/// is asked for by `read_row` two clocks before its `row_write`. `hurry` rises once the search has
/// taken the deadline's cycles. `ended` is a pulse on the clock after `done`; `cycles`, from `start`
/// to `done`, and `deadline_fired` then hold until the next job.
#[derive(LogicBlock)]
pub struct JobRunner {
    pub clock: Signal<In, Clock>,
    pub new_job: Signal<In, Bit>,
    pub stop: Signal<In, Bit>,
    pub busy: Signal<Out, Bit>,
    pub ended: Signal<Out, Bit>,
    pub cycles: Signal<Out, Count>,
    pub deadline_fired: Signal<Out, Bit>,
    pub read_row: Signal<Out, Coordinate>,

    pub cancel: Signal<Out, Bit>,
    pub row_write: Signal<Out, Bit>,
    pub row_index: Signal<Out, Coordinate>,
    pub start: Signal<Out, Bit>,
    pub hurry: Signal<Out, Bit>,
    pub done: Signal<In, Bit>,

    state: DFF<State>,
    job_waits: DFF<Bit>,
    /// Clocks so far in `Cancelling` or `Loading`.
    step: DFF<Bits<STEP_BITS>>,
    elapsed: DFF<Count>,
    at_deadline: DFF<Bit>,
    fired: DFF<Bit>,
    cancelling: DFF<Bit>,
    writing: DFF<Bit>,
    written_row: DFF<Coordinate>,
    starting: DFF<Bit>,
    hurrying: DFF<Bit>,
    ending: DFF<Bit>,
    last_cancel_step: Constant<Bits<STEP_BITS>>,
    last_load_step: Constant<Bits<STEP_BITS>>,
    deadline: Constant<Count>,
}

impl JobRunner {
    pub fn new(deadline: u32) -> Self {
        with_defaults!(JobRunner {
            last_cancel_step: constant(CANCEL_CYCLES - 1),
            last_load_step: constant(ROWS + 1),
            deadline: constant(deadline);
            clock, new_job, stop, busy, ended, cycles, deadline_fired, read_row,
            cancel, row_write, row_index, start, hurry, done,
            state, job_waits, step, elapsed, at_deadline, fired,
            cancelling, writing, written_row, starting, hurrying, ending
        })
    }
}

impl Logic for JobRunner {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, job_waits, step, elapsed, at_deadline, fired);
        dff_setup!(self, clock, cancelling, writing, written_row, starting, hurrying, ending);
        self.busy.next =
            self.job_waits.q.val() || self.state.q.val() == State::Running || self.ending.q.val();
        self.ended.next = self.ending.q.val();
        self.cycles.next = self.elapsed.q.val();
        self.deadline_fired.next = self.fired.q.val();
        self.read_row.next = self.step.q.val().get_bits::<COORDINATE_BITS>(0);
        self.cancel.next = self.cancelling.q.val();
        self.row_write.next = self.writing.q.val();
        self.row_index.next = self.written_row.q.val();
        self.start.next = self.starting.q.val();
        self.hurry.next = self.hurrying.q.val();

        self.step.d.next = 0.into();
        self.written_row.d.next = self.step.q.val().get_bits::<COORDINATE_BITS>(0) - 1;
        self.at_deadline.d.next = self.elapsed.q.val() == self.deadline.val();
        self.cancelling.d.next = false;
        self.writing.d.next = false;
        self.starting.d.next = false;
        self.hurrying.d.next = false;
        self.ending.d.next = false;
        match self.state.q.val() {
            State::Cancelling => {
                self.cancelling.d.next = true;
                if self.step.q.val() == self.last_cancel_step.val() {
                    self.state.d.next = State::Idle;
                } else {
                    self.step.d.next = self.step.q.val() + 1;
                }
            }
            State::Idle => {
                if self.job_waits.q.val() {
                    self.state.d.next = State::Loading;
                }
            }
            State::Loading => {
                self.step.d.next = self.step.q.val() + 1;
                self.elapsed.d.next = 0.into();
                self.fired.d.next = false;
                if self.step.q.val() == self.last_load_step.val() {
                    self.starting.d.next = true;
                    self.job_waits.d.next = false;
                    self.state.d.next = State::Running;
                } else {
                    self.writing.d.next = self.step.q.val().any();
                }
            }
            _ => {
                self.elapsed.d.next = self.elapsed.q.val() + 1;
                self.fired.d.next = self.hurrying.q.val();
                if self.done.val() {
                    self.ending.d.next = true;
                    self.state.d.next = State::Idle;
                } else {
                    self.hurrying.d.next = self.hurrying.q.val() || self.at_deadline.q.val();
                }
            }
        }
        if self.new_job.val() || self.stop.val() {
            self.job_waits.d.next = !self.stop.val();
            self.step.d.next = 0.into();
            self.ending.d.next = false;
            self.state.d.next = State::Cancelling;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::bench::{Bench, on_bench, pulse};

    /// Begins a job, checks the engine's side of that, and stops in the clock of `start`.
    fn started(runner: &mut Bench<JobRunner>) {
        pulse!(runner.new_job);
        let (mut cancelled, mut asked, mut written) = (0, Vec::new(), Vec::new());
        while !runner.start.val() && asked.len() < 1000 {
            cancelled += u64::from(runner.cancel.val());
            if runner.row_write.val() {
                assert!(!runner.cancel.val());
                assert_eq!(runner.row_index.val(), asked[asked.len() - 2]);
                written.push(runner.row_index.val().index());
            }
            asked.push(runner.read_row.val());
            runner.tick();
        }
        assert_eq!((cancelled, written), (CANCEL_CYCLES, Vec::from_iter(0..ROWS)));
    }

    #[test]
    fn hurries_only_a_search_that_reaches_the_deadline() {
        let mut runner = on_bench!(JobRunner::new(50));
        runner.run(300);
        for (clocks, hurried) in [(59, 8), (39, 0)] {
            started(&mut runner);
            assert_eq!(runner.count(clocks, |runner| runner.hurry.val()), hurried);
            pulse!(runner.done);
            assert_eq!(runner.count(20, |runner| runner.ended.val()), 1);
            assert_eq!(runner.cycles.val().index(), clocks + 1);
            assert_eq!(runner.deadline_fired.val(), hurried > 0);
            assert!(!runner.hurry.val() && !runner.busy.val());
        }
    }

    #[test]
    fn a_stopped_job_never_ends() {
        let mut runner = on_bench!(JobRunner::new(50));
        runner.run(300);
        started(&mut runner);
        pulse!(runner.stop);
        pulse!(runner.done);
        assert_eq!(runner.count(300, |runner| runner.ended.val() || runner.start.val()), 0);
    }
}
