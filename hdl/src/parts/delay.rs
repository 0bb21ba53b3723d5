use rust_hdl::prelude::*;

use super::several;

/// `late` is what `now` was some clocks ago. Delays of one signal share their flip-flops in
/// synthesis, so each block may have its own.
#[derive(LogicBlock)]
pub struct Delay<T: Synth> {
    pub clock: Signal<In, Clock>,
    pub now: Signal<In, T>,
    pub late: Signal<Out, T>,
    stages: Vec<DFF<T>>,
    passed: Signal<Local, T>,
}

impl<T: Synth> Delay<T> {
    pub fn new(clocks: usize) -> Self {
        with_defaults!(Self { stages: several(clocks); clock, now, late, passed })
    }
}

impl<T: Synth> Logic for Delay<T> {
    #[hdl_gen]
    fn update(&mut self) {
        self.passed.next = self.now.val();
        for stage in 0..self.stages.len() {
            self.stages[stage].clock.next = self.clock.val();
            self.stages[stage].d.next = self.passed.val();
            self.passed.next = self.stages[stage].q.val();
        }
        self.late.next = self.passed.val();
    }
}
