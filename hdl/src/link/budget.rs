//! The budget that each job is given.

use rust_hdl::prelude::*;

use super::{Count, LinkConfig, constant, switch};

pub const QUICKNESS_BITS: usize = 2;

/// Holds a request to the board's budget, and keeps the budget of plain games.
///
/// `requested` must be steady for two clocks before any of the pulses. `budget` changes on the
/// clock after `framed_job` or `plain_job`, and holds until the next.
#[derive(LogicBlock)]
pub struct Budget {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    /// The two switches that lower the budget of plain games.
    pub quickness: Signal<In, Bits<QUICKNESS_BITS>>,
    pub requested: Signal<In, Count>,
    /// Plain games get `requested` until reset, or with 0 what the switches say.
    pub set: Signal<In, Bit>,
    pub framed_job: Signal<In, Bit>,
    pub plain_job: Signal<In, Bit>,
    pub budget: Signal<Out, Count>,

    is_zero: DFF<Bit>,
    is_too_much: DFF<Bit>,
    granted: DFF<Count>,
    overridden: DFF<Bit>,
    for_plain_games: DFF<Count>,
    for_this_job: DFF<Count>,
    most: Constant<Count>,
    switched: [Constant<Count>; 4],
}

impl Budget {
    pub fn new(config: &LinkConfig) -> Self {
        let switched = |steps| constant(config.switched_budget(steps as u8 * switch::QUICK));
        with_defaults!(Budget {
            most: constant(config.budget),
            switched: std::array::from_fn(switched);
            clock, reset, quickness, requested, set, framed_job, plain_job, budget,
            is_zero, is_too_much, granted, overridden, for_plain_games, for_this_job
        })
    }
}

impl Logic for Budget {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, is_zero, is_too_much, granted);
        dff_setup!(self, clock, overridden, for_plain_games, for_this_job);
        self.budget.next = self.for_this_job.q.val();

        self.is_zero.d.next = self.requested.val() == 0;
        self.is_too_much.d.next = self.requested.val() > self.most.val();
        self.granted.d.next = self.requested.val();
        if self.is_zero.q.val() || self.is_too_much.q.val() {
            self.granted.d.next = self.most.val();
        }

        if self.set.val() {
            self.overridden.d.next = !self.is_zero.q.val();
            self.for_plain_games.d.next = self.granted.q.val();
        } else if !self.overridden.q.val() {
            self.for_plain_games.d.next = self.switched[0].val();
            for steps in 1..4 {
                if self.quickness.val().index() == steps {
                    self.for_plain_games.d.next = self.switched[steps].val();
                }
            }
        }
        if self.reset.val() {
            self.overridden.d.next = false;
        }

        if self.framed_job.val() {
            self.for_this_job.d.next = self.granted.q.val();
        } else if self.plain_job.val() {
            self.for_this_job.d.next = self.for_plain_games.q.val();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::LinkGame;
    use crate::link::bench::{Bench, on_bench, pulse};

    fn asked_for(requested: u64) -> Bench<Budget> {
        let mut budget = on_bench!(Budget::new(&LinkConfig::new(LinkGame::Connect6, 2560)));
        budget.requested.next = requested.into();
        budget.run(2);
        budget
    }

    fn of_a_plain_game(budget: &mut Bench<Budget>) -> u32 {
        budget.tick();
        pulse!(budget.plain_job);
        budget.budget.val().to_u32()
    }

    #[test]
    fn no_request_gets_more_than_the_board_s_budget() {
        for (requested, granted) in [(0, 2560), (1, 1), (2560, 2560), (2561, 2560), (1 << 29, 2560)]
        {
            let mut budget = asked_for(requested);
            pulse!(budget.framed_job);
            assert_eq!(budget.budget.val(), granted);
        }
    }

    #[test]
    fn the_switches_rule_plain_games_unless_a_budget_is_set() {
        let mut budget = asked_for(77);
        for (quickness, expected) in [(0, 2560), (1, 160), (3, 1), (2, 10)] {
            budget.quickness.next = quickness.into();
            assert_eq!(of_a_plain_game(&mut budget), expected);
        }
        pulse!(budget.set);
        assert_eq!(of_a_plain_game(&mut budget), 77);
        pulse!(budget.reset);
        assert_eq!(of_a_plain_game(&mut budget), 10);
    }
}
