//! A board, real or simulated, for the commands that look at its line as well as its play.

use std::time::Duration;

use anyhow::{Context, Result};
use sixfold_referee::link::{PseudoTerminal, Settings};
use sixfold_rules::Line;

use super::cuts::{self, Cuts};
use super::serial::Serial;
use super::{Kind, Limit, Spec, simulated};
use crate::games::Supported;

/// A board on an open serial port. A simulated one is behind a pseudo-terminal.
pub struct UnderTest {
    pub name: String,
    /// What is really playing, in a few words.
    pub body: String,
    pub port: String,
    pub line: Box<dyn Line>,
    pub cuts: Cuts,
    pub settings: Settings,
    /// The time for a turn, without the margin.
    pub limit: Option<Duration>,
}

impl UnderTest {
    /// Opens the board that `spec` names, or gives `None` for a player that has no serial line.
    pub fn open<G: Supported>(spec: &Spec) -> Result<Option<UnderTest>> {
        let is_board = spec.kind() == Kind::Serial || spec.kind().is_simulated();
        let board = is_board.then(|| UnderTest::open_board::<G>(spec.clone()));
        board.transpose().with_context(|| format!("the player {:?}", spec.to_string()))
    }

    fn open_board<G: Supported>(mut spec: Spec) -> Result<UnderTest> {
        for (key, value) in G::options_under_test(&spec) {
            if spec.peek(key).is_none() {
                spec = format!("{spec},{key}={value}").parse()?;
            }
        }
        let name: Option<String> = spec.option("name")?;
        let limit = spec.option("time")?.map_or(Some(G::LIMIT), |Limit(own)| own);
        if spec.kind() == Kind::Serial {
            let serial = Serial::from_spec::<G>(&mut spec)?;
            spec.finish()?;
            let ((line, cuts), Serial { path, link, .. }) = (serial.open()?, serial);
            let body = "whatever is on the port, timed by the wall clock".into();
            let name = name.unwrap_or_else(|| spec.kind().to_string());
            return Ok(UnderTest { name, body, port: path, line, cuts, settings: link, limit });
        }

        let board = simulated::board::<G>(&mut spec)?;
        spec.finish()?;
        let (cuts, mut note_cut) = cuts::counter();
        let on_cut = move || {
            note_cut();
            simulated::warn_of_cut();
        };
        let line =
            PseudoTerminal::new(board.open(on_cut)?).context("cannot make a pseudo-terminal")?;
        let name = name.unwrap_or(board.name);
        let (body, port) = (board.body.to_string(), line.path().to_owned());
        Ok(UnderTest { name, body, port, line: Box::new(line), cuts, settings: board.link, limit })
    }
}
