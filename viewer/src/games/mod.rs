//! What the viewer knows of each game: its `Grid` and its `Study`.

mod connect6;
mod hex;

use crate::{Description, Grid};

/// Of every game, for the page and the report.
pub(crate) fn descriptions() -> Vec<Description> {
    sixfold_rules::each_game!(G => G::DESCRIPTION).into()
}
