//! What the page may use.

use std::any::Any;
use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::{Value, json};
use sixfold_rules::Setting;

use super::analyst::Analysts;
use super::call::Failure;
use super::offer::Offer;
use super::records::Library;
use crate::Study;
use crate::games::descriptions;

/// The games, players and folder that the command line lets the page use.
pub struct Site {
    setting: Setting,
    pub(super) watch: Option<PathBuf>,
    pub(super) library: Library,
    names: BTreeMap<&'static str, Vec<String>>,
    /// A `Staff<G>` for each game that is offered.
    staffs: Vec<Box<dyn Any + Send + Sync>>,
}

/// Who plays and who analyses one game.
pub(super) struct Staff<G: Study> {
    pub players: Vec<Offer<G>>,
    pub analysts: Analysts<G>,
}

impl Site {
    /// The page starts with `setting`, and follows the event whose folder is `watch`.
    pub fn new(setting: Setting, watch: Option<PathBuf>) -> Site {
        let (library, names, staffs) = Default::default();
        Site { setting, watch, library, names, staffs }
    }

    /// Offers a game, with its opponents and its analysts.
    pub fn offer<G: Study>(&mut self, players: Vec<Offer<G>>, analysts: Analysts<G>) {
        self.names.insert(G::NAME, players.iter().map(|offer| offer.name.clone()).collect());
        self.staffs.push(Box::new(Staff { players, analysts }));
    }

    pub(super) fn staff<G: Study>(&self) -> Result<&Staff<G>, Failure> {
        let staff = self.staffs.iter().find_map(|staff| staff.downcast_ref());
        staff.ok_or_else(|| Failure::bad_request("The server does not offer that game."))
    }

    pub(super) fn summary(&self) -> Value {
        json!({
            "descriptions": descriptions(),
            "players": self.names,
            "setting": self.setting,
            "watching": self.watch.is_some(),
        })
    }
}
