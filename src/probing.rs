//! What the probes of every game share: the line to the board, and the twin that it is held to.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use sixfold_hdl::ProfileName;
use sixfold_hdl::link::LinkConfig;
use sixfold_referee::contest::Judge;
use sixfold_referee::link::Connection;
use sixfold_rules::wire::Identity;
use sixfold_rules::{Player, Seat};

use crate::games::Supported;
use crate::players::under_test::UnderTest;
use crate::players::{self, Limit, Playable, Spec};

/// Positions that a board is asked about in frames.
const POSITIONS: usize = 6;

/// The board to be probed, and what the user says of its design.
pub struct Subject {
    pub player: Spec,
    pub profile: Option<ProfileName>,
    pub weights: Option<PathBuf>,
    pub seed: u64,
}

impl Subject {
    /// The board, and the time that it has for a turn.
    pub fn connect<G: Supported>(&self) -> Result<(Connection, Option<Duration>)> {
        let spec = &self.player;
        let board = UnderTest::open::<G>(spec)?.with_context(|| {
            format!("{spec} has no serial line to probe; name a board, such as serial:PORT or rtl")
        })?;
        eprintln!("Probing {} on {}: {}\n", board.name, board.port, board.body);
        Ok((Connection::open(board.line, board.settings)?, board.limit))
    }

    /// Positions from all through a game of the player `sparring` against itself.
    pub fn positions<G: Playable>(&self, start: &G, sparring: &str) -> Result<Vec<G>> {
        let seats = [&mut seat(sparring, start)?, &mut seat(sparring, start)?];
        let mut game = Judge::default().play(seats, start, self.seed, &mut |_| {}).game;
        // An odd step gives both colours their turn.
        let step = (game.turns().len() / POSITIONS).saturating_sub(1) | 1;
        let earlier = std::iter::from_fn(|| game.take_back().map(|_| game.clone()));
        Ok(earlier.step_by(step).take(POSITIONS).collect())
    }

    /// The twin of a board, or why it has none. `link_of` gives each profile's hash. If none has
    /// the board's, it is somebody else's, unless the user says what it was built from.
    pub fn twin<G: Playable>(
        &self,
        start: &G,
        Identity { design_hash, .. }: Identity,
        link_of: impl Fn(ProfileName) -> LinkConfig,
        budget: u32,
    ) -> Result<Box<dyn Player<G>>, String> {
        let known =
            ProfileName::ALL.into_iter().find(|&name| link_of(name).design_hash == design_hash);
        let mut twin = format!("twin,scans={budget}");
        twin.extend(self.profile.or(known).map(|profile| format!(",profile={profile}")));
        let option =
            |file: &Path| format!(",weights={}", file.to_string_lossy().replace(',', "\\,"));
        twin.extend(self.weights.as_deref().map(option));
        if known.is_none() {
            let stranger = format!(
                "design {design_hash:08x} is not sixfold's, or is of another version or other \
                 weights"
            );
            if self.profile.is_none() && self.weights.is_none() {
                return Err(format!("{stranger}; --profile or --weights names a twin for it"));
            }
            log::warn!("{stranger}, so its twin may differ");
        }
        seat(&twin, start).map(|seat| seat.player).map_err(|why| format!("{why:#}"))
    }
}

fn seat<G: Playable>(spec: &str, start: &G) -> Result<Seat<G>> {
    Ok(players::entrant(&spec.parse()?, start, Some(Limit(None)))?.seat()?)
}
