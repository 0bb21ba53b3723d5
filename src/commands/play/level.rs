//! The built-in opponents, from weakest to strongest.

use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;

use crate::games::Supported;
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
    pub fn spec<G: Supported>(self) -> Result<Spec> {
        let player = G::LEVELS.get(self as usize).unwrap_or(&"twin");
        format!("{player},name={self:?}").parse()
    }
}
