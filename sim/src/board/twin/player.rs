use std::sync::Arc;
use std::time::Duration;

use sixfold_hdl::job::SEED_BITS;
use sixfold_hdl::link::LinkConfig;
use sixfold_rules::wire::FramedGame;
use sixfold_rules::wire::frame::frame_bytes;
use sixfold_rules::wire::layout::RESULT_LENGTH;
use sixfold_rules::{Answer, Clock, Colour, Fault, Player, SimulatedClock};

use crate::board::time_of;
use crate::{Job, Twin};

/// A twin as a player, with no line between. It plays as a board does that is asked in frames,
/// and its clock moves on by the time that such a board would take to search and to answer.
pub struct TwinPlayer {
    twin: Box<dyn Twin>,
    config: LinkConfig,
    seed: u16,
    clock: SimulatedClock,
}

impl TwinPlayer {
    /// Every search gets the budget of `config`.
    pub fn new(twin: Box<dyn Twin>, config: LinkConfig) -> Self {
        TwinPlayer { twin, config, seed: 0, clock: SimulatedClock::default() }
    }

    /// The modelled board time.
    pub fn clock(&self) -> Arc<dyn Clock> {
        Arc::new(self.clock.clone())
    }
}

impl<G: FramedGame> Player<G> for TwinPlayer {
    fn start(&mut self, _opening: &G, _colour: Colour, seed: u64) -> Result<(), Fault> {
        self.seed = (seed % (1 << SEED_BITS)) as u16;
        Ok(())
    }

    fn choose(&mut self, game: &G, _limit: Option<Duration>) -> Result<Answer<G::Turn>, Fault> {
        let job = Job::from(game.to_search(self.seed, self.config.budget));
        let choice = self.twin.search(&job, &mut || false);
        let reply = frame_bytes(RESULT_LENGTH) as u64 * self.config.clocks_a_byte();
        self.clock.advance(time_of(u64::from(choice.report.cycles) + reply, self.config.clock_hz));
        Ok(Answer { turn: game.turn_from(&choice)?, report: Some(choice.report) })
    }
}
