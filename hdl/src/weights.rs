//! What the weights files of both games have in common.

use std::ops::RangeInclusive;

use serde::Deserialize;
use serde::de::DeserializeOwned;

/// Why a text is not a weights file.
#[derive(Debug, thiserror::Error)]
pub enum WeightsError {
    /// It is not TOML, or does not have the tables of a weights file.
    #[error("{0}")]
    Syntax(String),
    /// A number does not fit the gateware.
    #[error("{name} is {value}, but must be from {} to {}", range.start(), range.end())]
    Range {
        /// What the number is for.
        name: &'static str,
        /// The number.
        value: i64,
        /// What it may be.
        range: RangeInclusive<i64>,
    },
    /// The weights are another game's.
    #[error("these weights are for --game {0}")]
    Game(String),
}

pub fn within(
    name: &'static str,
    value: impl Into<i64>,
    low: i64,
    high: i64,
) -> Result<(), WeightsError> {
    let (value, range) = (value.into(), low..=high);
    if range.contains(&value) { Ok(()) } else { Err(WeightsError::Range { name, value, range }) }
}

/// The part of a file that every game and version has. Connect6's files do not name their game.
#[derive(Deserialize)]
struct Heading {
    version: i64,
    game: Option<String>,
}

/// Another game or a later version may have any tables, so it is refused for its heading and not for those.
pub fn read<W: DeserializeOwned>(text: &str, game: &str, latest: u32) -> Result<W, WeightsError> {
    let syntax = |why: toml::de::Error| WeightsError::Syntax(why.to_string());
    let heading: Heading = toml::from_str(text).map_err(syntax)?;
    let named = heading.game.unwrap_or("connect6".into());
    if !named.eq_ignore_ascii_case(game) {
        return Err(WeightsError::Game(named));
    }
    within("version", heading.version, 1, latest.into())?;
    toml::from_str(text).map_err(syntax)
}
