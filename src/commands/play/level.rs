//! The built-in opponents, from weakest to strongest.

use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;

use crate::options::GameName;
use crate::players::{Limit, Spec};

/// How long a person waits for a player that has no `time=` of its own.
pub const PATIENCE: Limit = Limit(Some(Duration::from_secs(120)));

#[derive(ValueEnum, Clone, Copy, Debug, Default)]
pub enum Level {
    Beginner,
    Easy,
    #[default]
    Medium,
    Hard,
    /// The twin at the board's full budget
    Board,
}

impl Level {
    /// The player of this level, named after it.
    pub fn spec(self, game: GameName) -> Result<Spec> {
        let player = match (game, self) {
            (GameName::Connect6, Level::Beginner) => "beginner",
            (GameName::Connect6, Level::Easy) => "house",
            (GameName::Connect6, Level::Medium) => "twin,scans=2000",
            (GameName::Connect6, Level::Hard) => "twin,scans=200000",
            (GameName::Hex, Level::Beginner) => "flat,games=10",
            (GameName::Hex, Level::Easy) => "flat",
            (GameName::Hex, Level::Medium) => "twin,scans=50000",
            (GameName::Hex, Level::Hard) => "twin,scans=1000000",
            (_, Level::Board) => "twin",
        };
        format!("{player},name={self:?}").parse()
    }
}
