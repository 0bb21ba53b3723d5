//! Turns a PLAYER on the command line into an entrant.

mod beginner;
mod engine;
mod hex;
pub mod human;
mod kind;
pub mod serial;
pub mod simulated;
mod spec;
pub mod stand_in;
pub mod under_test;

use std::time::Duration;

use anyhow::{Context, Result, bail};
use sixfold_referee::contest::{Entrant, Rank};
use sixfold_referee::house::{House, Random};
use sixfold_referee::link::Connection;
use sixfold_rules::{Game, connect6};

pub use kind::Kind;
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
            Kind::Beginner => beginner::entrant(),
            Kind::Engine => engine::entrant(spec)?,
            Kind::House => Entrant::software("house", House::default),
            Kind::Human => human::entrant(),
            Kind::Random => Entrant::software("random", Random::default),
            Kind::Serial => serial::entrant(spec, Connection::into_connect6_player)?,
            kind if kind.is_simulated() => {
                simulated::entrant(spec, simulated::profiled, Connection::into_connect6_player)?
            }
            other => bail!("{other} plays only Hex; add --game hex, or try twin, house or random"),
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
        // A board on a line has taken its margin already, since its waits depend on it too.
        entrant.margin = spec.span("margin")?.unwrap_or(entrant.margin);
        spec.finish()?;

        let usual = (spec.kind() != Kind::Human).then_some(G::LIMIT);
        entrant.limit = own_limit.or(limit).map_or(usual, |limit| limit.0);
        entrant.name = name.unwrap_or(entrant.name);
        entrant.rank = rank.unwrap_or(entrant.rank);
        anyhow::Ok(entrant)
    };
    build(spec.clone()).with_context(|| format!("the player {:?}", spec.to_string()))
}
