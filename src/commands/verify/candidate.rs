//! The player to be verified, and what is known of it before it plays.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;
use sixfold_referee::link::{Connection, Protocol};
use sixfold_rules::wire::plain::Opening;
use sixfold_rules::{Game, Seat};

use super::{Trial, save};
use crate::games::Supported;
use crate::players::under_test::UnderTest;
use crate::players::{self, Spec, cuts};

pub struct Candidate<G: Game> {
    pub seat: Seat<G>,
    /// `None` for a player that has no serial line.
    pub board: Option<Board>,
    pub opening: G,
    /// It cannot be given the referee's stone, as under the 2011 rules.
    pub lays_first_stone: bool,
}

#[derive(Serialize)]
pub struct Board {
    pub body: String,
    pub port: String,
    pub baud: u32,
    pub protocol: Protocol,
    pub margin_ms: f64,
    pub wire_log: PathBuf,
    /// `None` for a board that does not say what it is.
    pub design: Option<Design>,
}

#[derive(Serialize)]
pub struct Design {
    pub hash: String,
    pub clock_mhz: f64,
    /// The budget of this match.
    pub budget: u32,
    pub board_budget: u32,
}

impl<G: Supported> Candidate<G> {
    /// A board's bytes are logged to `wire_log`, unless its spec names another file.
    pub fn seat(spec: &Spec, trial: &Trial<G>, seed: u64, wire_log: &Path) -> Result<Self> {
        let Some(UnderTest { name, body, port, line, cuts, mut settings, limit }) =
            UnderTest::open::<G>(spec)?
        else {
            let opening = (trial.opening)(seed, None);
            let entrant = players::entrant(spec, &opening, None)?;
            let lays_first_stone = entrant.longest_opening == Some(0);
            return Ok(Candidate { seat: entrant.seat()?, board: None, opening, lays_first_stone });
        };
        if settings.log.is_none() {
            save(wire_log, "")?;
        }
        let wire_log = settings.log.get_or_insert_with(|| wire_log.into()).clone();
        let (baud, margin, opening) = (settings.baud, settings.margin, settings.opening);
        let mut connection = Connection::open(line, settings)?;
        connection.prefer(trial.protocol);

        let protocol = connection.protocol();
        let design = connection.identity().zip(connection.budget()).map(|(it, budget)| Design {
            hash: format!("{:08x}", it.design_hash),
            clock_mhz: f64::from(it.clock_khz) / 1000.0,
            budget,
            board_budget: it.budget,
        });
        let margin_ms = super::milliseconds(margin);
        let (clock, limit) = (connection.clock(), limit.map(|limit| limit + margin));
        Ok(Candidate {
            opening: (trial.opening)(seed, connection.identity()),
            seat: Seat {
                name,
                player: cuts::watch((trial.into_player)(connection)?, cuts),
                clock,
                limit,
            },
            board: Some(Board { body, port, baud, protocol, margin_ms, wire_log, design }),
            lays_first_stone: (protocol, opening) == (Protocol::Plain, Opening::Fpt2011),
        })
    }
}
