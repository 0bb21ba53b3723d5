//! Which of our designs analyses a game, and how its findings read.

pub mod words;

use anyhow::Result;
use sixfold_hdl::ProfileName;
use sixfold_viewer::Analyst;

use crate::games::Supported;
use crate::players::{Spec, simulated};

/// The twin of the first of these players that is one of our designs, or else of the usual one.
pub fn of_players<G: Supported>(players: &[Spec], game: &G) -> Result<Analyst<G>> {
    Ok(Analyst::new(&match players.iter().find(|spec| spec.kind().is_ours()) {
        Some(spec) => simulated::profiled(&mut spec.clone(), game)?,
        None => game.design(ProfileName::Full, None)?,
    }))
}
