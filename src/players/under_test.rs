//! A board, real or simulated, for the commands that look at its line as well as its play.

use std::time::Duration;

use anyhow::{Context, Result};
use sixfold_referee::link::{Port, PseudoTerminal, Settings};
use sixfold_rules::wire::Identity;
use sixfold_rules::{Line, hex};

use super::serial::Serial;
use super::{Kind, Limit, Spec, simulated};
use crate::options::GameName;

/// The options of a simulated board, unless others are given: a budget that wins, and for Hex a
/// smaller board. At the board's own budget, a match would take Verilator hours.
fn usual_options(game: GameName, kind: Kind) -> &'static [(&'static str, &'static str)] {
    match (game, kind) {
        (GameName::Connect6, Kind::Rtl | Kind::Netlist) => &[("scans", "30000")],
        (GameName::Hex, Kind::Twin | Kind::Rtl | Kind::Netlist) => {
            &[("size", "7"), ("scans", "200000")]
        }
        _ => &[],
    }
}

/// A board on an open serial port. A simulated one is behind a pseudo-terminal.
pub struct UnderTest {
    pub name: String,
    /// What is really playing, in a few words.
    pub body: String,
    pub port: String,
    pub line: Box<dyn Line>,
    pub settings: Settings,
    /// The time for a turn, without the margin.
    pub limit: Option<Duration>,
}

impl UnderTest {
    /// Opens the board that `spec` names, or gives `None` for a player that has no serial line.
    /// `limit` is the contest's time for a turn.
    pub fn open(spec: &Spec, game: GameName, limit: Duration) -> Result<Option<UnderTest>> {
        let is_board = spec.kind() == Kind::Serial || spec.kind().is_simulated();
        let board = is_board.then(|| UnderTest::open_board(spec.clone(), game, limit));
        board.transpose().with_context(|| format!("the player {:?}", spec.to_string()))
    }

    fn open_board(mut spec: Spec, game: GameName, limit: Duration) -> Result<UnderTest> {
        for (key, value) in usual_options(game, spec.kind()) {
            if spec.peek(key).is_none() {
                spec = format!("{spec},{key}={value}").parse()?;
            }
        }
        let name: Option<String> = spec.option("name")?;
        let limit = spec.option("time")?.map_or(Some(limit), |Limit(own)| own);
        if spec.kind() == Kind::Serial {
            let Serial { path, port, link } = Serial::from_spec(&mut spec)?;
            spec.finish()?;
            let line = Box::new(Port::open(&path, port)?);
            let body = "whatever is on the port, timed by the wall clock".into();
            let name = name.unwrap_or_else(|| spec.kind().to_string());
            return Ok(UnderTest { name, body, port: path, line, settings: link, limit });
        }

        let board = simulated::board(&mut spec, game)?;
        spec.finish()?;
        let line = PseudoTerminal::new(board.open()?).context("cannot make a pseudo-terminal")?;
        let name = name.unwrap_or(board.name);
        let (body, port) = (board.body.to_string(), line.path().to_owned());
        Ok(UnderTest { name, body, port, line: Box::new(line), settings: board.link, limit })
    }
}

/// An empty Hex board of the size that a design says it plays, or else of the usual size.
pub fn hex_board(identity: Option<Identity>) -> hex::Position {
    hex::Position::new(
        identity.and_then(|it| hex::Size::new(it.size.into()).ok()).unwrap_or_default(),
    )
}
