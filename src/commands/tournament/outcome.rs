//! How a tournament ended, as it is printed and saved.

use std::fmt;

use anyhow::Result;
use serde::Serialize;
use sixfold_referee::tournament::{Ratings, Standings};

use super::{LeftOut, Rules};
use crate::events::Folder;

const TABLES: [&str; 3] = ["leagues.csv", "matches.csv", "ratings.csv"];

#[derive(Serialize)]
pub struct Outcome {
    #[serde(flatten)]
    pub standings: Standings,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratings: Option<Ratings>,
    pub left_out: Vec<LeftOut>,
}

impl Outcome {
    /// The CSV files that a tournament by these rules writes.
    pub(super) fn tables(rules: Rules) -> &'static [&'static str] {
        if rules == Rules::Rating { &TABLES } else { &TABLES[..2] }
    }

    pub fn publish(&self, folder: &Folder, json: bool) -> Result<()> {
        let [leagues, matches, rated] = TABLES;
        folder.save(leagues, |file| Ok(self.standings.write_leagues_csv(file)?))?;
        folder.save(matches, |file| Ok(self.standings.write_matches_csv(file)?))?;
        if let Some(ratings) = &self.ratings {
            folder.save(rated, |file| Ok(ratings.write_csv(file)?))?;
        }
        folder.announce(self, json)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.ratings {
            Some(ratings) => write!(f, "{ratings}")?,
            None => write!(f, "{}", self.standings)?,
        }
        if !self.left_out.is_empty() {
            write!(f, "\n\nLeft out:")?;
        }
        self.left_out.iter().try_for_each(|entry| write!(f, "\n  {entry}"))
    }
}
