//! What the probes of every game share: the line to the board, and the twin that it is held to.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use sixfold_hdl::connect6::Profile;
use sixfold_referee::contest::Judge;
use sixfold_referee::link::Connection;
use sixfold_referee::probe::Comparison;
use sixfold_rules::{Game, Seat};

use crate::players::under_test::UnderTest;
use crate::players::{self, Limit, Playable, Spec};

/// Positions on which a board is compared with the twin.
const POSITIONS: usize = 6;

/// The board to be probed, and what the user says of its design.
pub struct Subject {
    pub player: Spec,
    pub profile: Option<Profile>,
    pub weights: Option<PathBuf>,
    pub seed: u64,
}

/// A board's twin, and the positions to compare them on.
pub struct Twin<G: Game> {
    seat: Seat<G>,
    positions: Vec<G>,
}

impl Subject {
    /// The board, and the time that it has for a turn.
    pub fn connect<G: Playable>(&self) -> Result<(Connection, Option<Duration>)> {
        let spec = &self.player;
        let board = UnderTest::open::<G>(spec)?.with_context(|| {
            format!("{spec} has no serial line to probe; name a board, such as serial:PORT or rtl")
        })?;
        eprintln!("Probing {} on {}: {}\n", board.name, board.port, board.body);
        Ok((Connection::open(board.line, board.settings)?, board.limit))
    }

    /// `None` unless the board is ours. The positions come from a game of the player `sparring`
    /// against itself.
    pub fn twin<G: Playable>(
        &self,
        board: &Connection,
        start: &G,
        profile: Profile,
        sparring: &str,
    ) -> Result<Option<Twin<G>>> {
        let Some(budget) = board.budget() else { return Ok(None) };
        let seat = |spec: &str| -> Result<Seat<G>> {
            Ok(players::entrant(&spec.parse()?, start, Some(Limit(None)))?.seat()?)
        };
        let seats = [&mut seat(sparring)?, &mut seat(sparring)?];
        let played = Judge::default().play(seats, start, self.seed, &mut |_| {});
        let option =
            |file: &Path| format!(",weights={}", file.to_string_lossy().replace(',', "\\,"));
        let weights = self.weights.as_deref().map(option).unwrap_or_default();
        let twin = format!("twin,profile={profile},scans={budget}{weights}");
        Ok(Some(Twin { seat: seat(&twin)?, positions: spread_over(played.game) }))
    }
}

impl<G: Game> Twin<G> {
    pub fn comparison(&mut self) -> Comparison<'_, G> {
        Comparison { twin: self.seat.player.as_mut(), positions: &self.positions }
    }
}

/// Positions from all through a finished game. An odd step gives both colours their turn.
fn spread_over<G: Playable>(mut game: G) -> Vec<G> {
    let step = (game.turns().len() / POSITIONS).saturating_sub(1) | 1;
    let earlier = std::iter::from_fn(|| game.take_back().map(|_| game.clone()));
    earlier.step_by(step).take(POSITIONS).collect()
}
