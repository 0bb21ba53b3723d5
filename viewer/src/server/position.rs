//! The position that a request is about.

use serde::Deserialize;
use sixfold_rules::record::Record;
use sixfold_rules::{Setting, Setup};

use super::call::Failure;
use crate::Grid;
use crate::view::replay;

#[derive(Deserialize)]
pub(super) struct Position {
    pub setting: Setting,
    setup: Option<Setup>,
    #[serde(default)]
    turns: Vec<String>,
}

impl Position {
    /// `start` is the empty board of its setting.
    pub fn replay<G: Grid>(&self, start: &G) -> Result<Record<G>, Failure> {
        let start = self.setup.as_ref().map_or(Ok(start.clone()), |setup| start.set_up(setup));
        replay(start.map_err(Failure::bad_request)?, &self.turns).map_err(Failure::bad_request)
    }
}
