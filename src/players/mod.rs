//! Turns a PLAYER on the command line into an entrant.

mod beginner;
mod engine;
mod hex;
pub mod human;
pub mod serial;
pub mod simulated;
mod spec;

use std::time::Duration;

use anyhow::{Context, Result, bail};
use sixfold_referee::contest::{Entrant, Rank};
use sixfold_referee::house::{House, Random};
use sixfold_referee::link::Connection;
use sixfold_rules::{Game, connect6};

pub use spec::{Limit, Spec};

/// A game that players can be named for.
pub trait Playable: Game {
    /// The contest's time for a turn.
    const LIMIT: Duration;

    /// The entrant of the spec's kind, for games on the board of `start`. It takes the options that
    /// are its own, and opens nothing until it is seated.
    fn entrant(spec: &mut Spec, start: &Self) -> Result<Entrant<Self>>;
}

impl Playable for connect6::Position {
    const LIMIT: Duration = Duration::from_secs(1);

    fn entrant(spec: &mut Spec, _start: &Self) -> Result<Entrant<Self>> {
        Ok(match spec.kind() {
            "beginner" => beginner::entrant(),
            "engine" => engine::entrant(spec)?,
            "house" => Entrant::software("house", House::default),
            "human" => human::entrant(),
            "random" => Entrant::software("random", Random::default),
            "serial" => serial::entrant(spec, Connection::into_connect6_player)?,
            kind if simulated::is_kind(kind) => {
                simulated::entrant(spec, simulated::profiled, Connection::into_connect6_player)?
            }
            other => bail!("Connect6 has no player {other:?}; try twin, house or random"),
        })
    }
}

/// The entrant that `spec` names, with the options that every kind has. `limit` is the event's
/// time for a turn, if it is not the contest's; a player's own `time=` comes before both.
pub fn entrant<G: Playable>(spec: &Spec, start: &G, limit: Option<Limit>) -> Result<Entrant<G>> {
    let build = |mut spec: Spec| {
        let name = spec.option("name")?;
        let own_limit: Option<Limit> = spec.option("time")?;
        let rank = spec.option("rank")?.map(Rank::Fpga);
        let mut entrant = G::entrant(&mut spec, start)?;
        spec.finish()?;

        let usual = (spec.kind() != "human").then_some(G::LIMIT);
        entrant.limit = own_limit.or(limit).map_or(usual, |limit| limit.0);
        entrant.name = name.unwrap_or(entrant.name);
        entrant.rank = rank.unwrap_or(entrant.rank);
        anyhow::Ok(entrant)
    };
    build(spec.clone()).with_context(|| format!("the player {:?}", spec.to_string()))
}
