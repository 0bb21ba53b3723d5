//! What is fixed when a link is built.

use sixfold_rules::connect6::SIZE;
use sixfold_rules::wire::frame::frame_bytes;
use sixfold_rules::wire::layout::{self, RESULT_LENGTH};
use sixfold_rules::wire::{BAUD, BITS_PER_BYTE, Identity};

use super::uart::TIMER_BITS;
use crate::job::{CANCEL_CYCLES, HURRY_CYCLES};

/// The meanings of the LEDs, as masks.
pub mod led {
    /// Blinks about once a second while the clock runs.
    pub const ALIVE: u8 = 1 << 0;
    /// The board is searching, or has something to send.
    pub const BUSY: u8 = 1 << 1;
    /// A plain game is in progress.
    pub const GAME: u8 = 1 << 2;
    /// A framing error, a damaged frame or a bad stone came after the last new game or whole frame.
    pub const TROUBLE: u8 = 1 << 3;
}

/// The meanings of the switches, as masks. They bear only on plain games.
pub mod switch {
    /// As dark, the board lays the first stone itself.
    pub const OPENING_2011: u8 = 1 << 0;
    /// Divides the budget by 16.
    pub const QUICK: u8 = 1 << 1;
    /// Divides the budget by 256, or with [`QUICK`] by 4,096.
    pub const QUICKER: u8 = 1 << 2;
}

/// The game of the engine behind a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkGame {
    /// Connect6, in either protocol.
    Connect6,
    /// Hex, on a board of this many rows and columns. It has no plain protocol.
    Hex(u8),
}

impl LinkGame {
    /// A turn is two stones, as a rule. Otherwise it is one, and the swap rule may bear on it.
    pub(crate) const fn lays_pairs(self) -> bool {
        match self {
            LinkGame::Connect6 => true,
            LinkGame::Hex(_) => false,
        }
    }
}

/// The build parameters of a [`super::Link`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkConfig {
    /// The clock's frequency.
    pub clock_hz: u64,
    /// The line's bits a second.
    pub baud: u32,
    /// The game of the engine.
    pub game: LinkGame,
    /// The board's budget: the most that any search is given.
    pub budget: u32,
    /// Cycles from the start of a search to `hurry`. `None` leaves the search all the time that an
    /// answer within 0.95 s allows.
    pub deadline_cycles: Option<u32>,
    /// Thirty bits, for the Identity reply.
    pub design_hash: u32,
}

/// Why no link can be built from a [`LinkConfig`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ConfigError(String);

impl LinkConfig {
    /// Below this a bit has no middle to sample, and requests come faster than they are served.
    pub(crate) const FEWEST_CLOCKS_A_BIT: u64 = 8;
    const MOST_CLOCKS_A_BIT: u64 = 1 << TIMER_BITS;
    const ANSWER_WITHIN_MS: u64 = 950;
    /// More than all the link's own pipeline stages, and the writing of the rows, take.
    const PIPELINE_CYCLES: u64 = 128;

    /// At 115200 baud, on a clock of 100 MHz.
    pub const fn new(game: LinkGame, budget: u32) -> Self {
        let (clock_hz, baud) = (100_000_000, BAUD);
        LinkConfig { clock_hz, baud, game, budget, deadline_cycles: None, design_hash: 0 }
    }

    /// The same with the baud rate set by the length of a bit. A fast line shortens simulations.
    pub const fn with_clocks_a_bit(self, clocks: u64) -> Self {
        LinkConfig { baud: (self.clock_hz / clocks) as u32, ..self }
    }

    /// Whether a link can be built, and would keep to its baud rate within 2%.
    pub fn check(&self) -> Result<(), ConfigError> {
        let Self { clock_hz, baud, budget, .. } = *self;
        let (fewest, most) = (Self::FEWEST_CLOCKS_A_BIT, Self::MOST_CLOCKS_A_BIT);
        let fault = if !(fewest..=most).contains(&self.clocks_a_bit()) {
            format!("at {clock_hz} Hz and {baud} baud, a bit is not {fewest} to {most} clocks long")
        } else if (self.clocks_a_bit() * u64::from(baud)).abs_diff(clock_hz) > clock_hz / 50 {
            format!("a clock of {clock_hz} Hz does not divide to within 2% of {baud} baud")
        } else if !(1..=layout::MAX_COUNT).contains(&budget) {
            format!("the budget must be from 1 to {}, not {budget}", layout::MAX_COUNT)
        } else if !(1..=layout::MAX_COUNT).contains(&self.deadline()) {
            format!("at {clock_hz} Hz and {baud} baud, the deadline leaves no time to search")
        } else if !(1..=layout::ROWS).contains(&self.board_size()) {
            format!("a frame holds a board of at most {} rows", layout::ROWS)
        } else {
            return Ok(());
        };
        Err(ConfigError(fault))
    }

    /// Zero for a baud rate of zero, which [`LinkConfig::check`] refuses.
    pub(crate) const fn clocks_a_bit(&self) -> u64 {
        if self.baud == 0 { 0 } else { (self.clock_hz + self.baud as u64 / 2) / self.baud as u64 }
    }

    /// The clocks that a byte takes on the line, with its start and stop bits.
    pub const fn clocks_a_byte(&self) -> u64 {
        self.clocks_a_bit() * BITS_PER_BYTE as u64
    }

    /// Rows, and columns, on the board.
    pub const fn board_size(&self) -> usize {
        match self.game {
            LinkGame::Connect6 => SIZE,
            LinkGame::Hex(size) => size as usize,
        }
    }

    /// Cycles from the start of a search to `hurry`.
    pub fn deadline(&self) -> u32 {
        let allowed = self.clock_hz * Self::ANSWER_WITHIN_MS / 1000;
        let left = allowed.saturating_sub(self.cycles_around_a_search());
        self.deadline_cycles.unwrap_or(left.min(layout::MAX_COUNT.into()) as u32)
    }

    /// The most cycles from the last byte of a request to the last byte of its answer.
    pub fn worst_case_cycles(&self) -> u64 {
        u64::from(self.deadline()) + self.cycles_around_a_search()
    }

    /// A Result may have to wait for two other replies, and none is longer than itself.
    fn cycles_around_a_search(&self) -> u64 {
        let replies = 3 * frame_bytes(RESULT_LENGTH) as u64 * (self.clocks_a_byte() + 1);
        CANCEL_CYCLES + Self::PIPELINE_CYCLES + HURRY_CYCLES + replies
    }

    /// What a request for `budget` is given: 0, or more than the board's, means the board's.
    pub fn granted(&self, budget: u32) -> u32 {
        if budget == 0 { self.budget } else { budget.min(self.budget) }
    }

    /// The budget of a plain game that no SetBudget has overridden.
    pub fn switched_budget(&self, switches: u8) -> u32 {
        let steps = (switches & (switch::QUICK | switch::QUICKER)) / switch::QUICK;
        (self.budget >> (4 * steps)).max(1)
    }

    /// The design's answer to Identify.
    pub fn identity(&self) -> Identity {
        Identity {
            version: layout::VERSION,
            game: match self.game {
                LinkGame::Connect6 => layout::game::CONNECT6,
                LinkGame::Hex(_) => layout::game::HEX,
            },
            size: self.board_size() as u8,
            clock_khz: (self.clock_hz / 1000) as u32,
            budget: self.budget,
            design_hash: self.design_hash & layout::MAX_COUNT,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CONTEST: LinkConfig = LinkConfig::new(LinkGame::Connect6, 1000);

    #[test]
    fn the_deadline_leaves_a_search_its_time_and_the_answer_its_own() {
        for clock_hz in [12_000_000, 100_000_000, 150_000_000] {
            let config = LinkConfig { clock_hz, ..CONTEST };
            assert!(u64::from(config.deadline()) > clock_hz * 93 / 100);
            assert!(config.worst_case_cycles() <= clock_hz * 95 / 100);
        }
    }

    #[test]
    fn what_cannot_be_built_is_refused() {
        assert_eq!(CONTEST.check(), Ok(()));
        assert_eq!(CONTEST.with_clocks_a_bit(8).check(), Ok(()));
        for config in [
            CONTEST.with_clocks_a_bit(7),
            LinkConfig { baud: 0, ..CONTEST },
            LinkConfig { baud: 300, ..CONTEST },
            LinkConfig { baud: 12_000_000, ..CONTEST },
            LinkConfig { budget: 0, ..CONTEST },
            LinkConfig { deadline_cycles: Some(0), ..CONTEST },
            LinkConfig { game: LinkGame::Hex(20), ..CONTEST },
        ] {
            assert!(config.check().is_err(), "{config:?}");
        }
    }
}
