//! Recorded games to learn from.

use std::path::Path;

use anyhow::{Result, ensure};
use sixfold_rules::connect6::Position;
use sixfold_rules::record::{Record, RecordFile};
use sixfold_rules::{Colour, Outcome};

/// The games that somebody won, each with its winner.
pub fn won_games(path: &Path) -> Result<Vec<(Position, Colour)>> {
    let mut games = Vec::new();
    for record in RecordFile::open(path)?.games_on(&Position::default()) {
        if let Record { game, result: Some(Outcome::Win(winner)), .. } = record? {
            games.push((game, winner));
        }
    }
    ensure!(!games.is_empty(), "{} has no game with a winner to learn from", path.display());
    Ok(games)
}
