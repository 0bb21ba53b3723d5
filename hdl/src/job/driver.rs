//! Drives an engine's job port in rust-hdl's simulator, as the link would.

use rust_hdl::prelude::*;
use sixfold_rules::wire::layout::MAX_COUNT;
use sixfold_rules::wire::{Choice, Search};
use sixfold_rules::{Proof, Report};

use super::{CANCEL_CYCLES, Engine, HURRY_CYCLES, JobSink, SEED_BITS, VALUE_BITS};

/// More rounds of updates than any logic without a loop needs.
const MOST_ROUNDS: usize = 1000;

/// Why an engine gave no turn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DriverError {
    /// Its signals kept changing within one cycle.
    #[error("the engine's logic does not settle; look for a loop with no flip-flop in it")]
    Unsettled,
    /// It broke the port's promise.
    #[error("the engine was not `done` within {HURRY_CYCLES} cycles of `hurry`")]
    Late,
}

/// An engine with no link and no Verilog: a search goes in, and a turn comes out.
pub struct Driver<E> {
    /// To look inside, between searches.
    pub engine: E,
    /// The cycles from `start` to `hurry`.
    pub deadline_cycles: u32,
}

impl<E: Engine> Driver<E> {
    /// With a deadline of a million cycles.
    pub fn new(engine: E) -> Self {
        Driver { engine, deadline_cycles: 1_000_000 }
    }

    /// Cancels whatever the engine was doing, gives it the position, and waits for its turn.
    pub fn search(&mut self, search: &Search) -> Result<Choice, DriverError> {
        self.job().cancel.next = true;
        (0..CANCEL_CYCLES).try_for_each(|_| self.tick())?;
        (self.job().cancel.next, self.job().hurry.next) = (false, false);
        self.load(search)?;

        let mut cycles = 0;
        while !self.job().done.val() {
            if u64::from(cycles) > u64::from(self.deadline_cycles) + HURRY_CYCLES {
                return Err(DriverError::Late);
            }
            self.job().start.next = cycles == 0;
            self.job().hurry.next = cycles >= self.deadline_cycles;
            self.tick()?;
            cycles += 1;
        }
        self.job().start.next = false;
        Ok(choice(self.job(), cycles))
    }

    fn load(&mut self, search: &Search) -> Result<(), DriverError> {
        let job = self.job();
        job.light.next = search.to_move.index() == 1;
        job.one_stone.next = search.one_stone;
        job.seed.next = (search.seed % (1 << SEED_BITS)).to_bits();
        // Zero asks for the board's budget, and with no board there is no limit.
        let budget = if search.budget == 0 { MAX_COUNT } else { search.budget.min(MAX_COUNT) };
        job.budget.next = budget.to_bits();
        let [own, other] =
            [search.to_move, search.to_move.other()].map(|it| search.stones[it.index()]);
        for (row, (own, other)) in own.into_iter().zip(other).enumerate() {
            let job = self.job();
            (job.row_write.next, job.row_index.next) = (true, row.to_bits());
            (job.row_own.next, job.row_other.next) = (own.to_bits(), other.to_bits());
            self.tick()?;
        }
        self.job().row_write.next = false;
        self.tick()
    }

    fn job(&mut self) -> &mut JobSink {
        self.engine.ports().1
    }

    fn tick(&mut self) -> Result<(), DriverError> {
        for level in [false, true] {
            self.engine.ports().0.next = level.into();
            let mut rounds = (0..MOST_ROUNDS).map(|_| {
                self.engine.update_all();
                self.engine.has_changed()
            });
            rounds.find(|&has_changed| !has_changed).ok_or(DriverError::Unsettled)?;
        }
        Ok(())
    }
}

fn choice(job: &JobSink, cycles: u32) -> Choice {
    let distance = job.distance.val().to_u8();
    let spare_bits = u16::BITS as usize - VALUE_BITS;
    let won = job.won.val().then_some(Proof::Win(distance));
    let second = (job.second_row.val().to_u8(), job.second_column.val().to_u8());
    Choice {
        first: (job.first_row.val().to_u8(), job.first_column.val().to_u8()),
        second: (!job.one_stone.val()).then_some(second),
        report: Report {
            value: (job.value.val().to_u16() << spare_bits).cast_signed() >> spare_bits,
            proof: won.or(job.lost.val().then_some(Proof::Loss(distance))),
            scans: job.scans.val().to_u32(),
            cycles,
            deadline_fired: job.hurry.val(),
        },
    }
}
