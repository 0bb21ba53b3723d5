//! Recorded games to learn from.

use std::path::Path;

use anyhow::{Result, ensure};
use sixfold_rules::connect6::Position;
use sixfold_rules::{Colour, Outcome, record};

/// The games that somebody won, each with its winner.
pub fn won_games(path: &Path) -> Result<Vec<(Position, Colour)>> {
    let records = record::read_games(path, &Position::default())?;
    let games: Vec<_> = records
        .into_iter()
        .filter_map(|record| match record.result? {
            Outcome::Win(winner) => Some((record.game, winner)),
            Outcome::Draw => None,
        })
        .collect();
    ensure!(!games.is_empty(), "{} has no game with a winner to learn from", path.display());
    Ok(games)
}
