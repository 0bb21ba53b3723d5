//! Turns a PLAYER on the command line into an entrant.

pub mod cuts;
pub mod engine;
pub mod fingerprint;
pub mod human;
mod kind;
mod reset;
pub mod serial;
pub mod simulated;
mod spec;
pub mod under_test;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use sixfold_hdl::ProfileName;
use sixfold_referee::contest::{Entrant, Rank};
use sixfold_sim::analysis::Analysed;
use sixfold_sim::bench::Benched;

pub use kind::Kind;
pub use spec::{Limit, Spec};

/// A game that players can be named for.
pub trait Playable: Analysed<Design: Benched> {
    /// The contest's time for a turn.
    const LIMIT: Duration;

    /// A board may play it over the contest's protocol, with no frames.
    const HAS_PLAIN_PROTOCOL: bool;

    /// Our design for this position's board, with the weights in a file or else the built-in ones.
    fn design(&self, profile: ProfileName, weights: Option<&Path>) -> Result<Self::Design>;

    /// The options of a simulated board that is verified or probed, unless others are given. At
    /// the board's own budget, a match would take Verilator hours.
    fn options_under_test(spec: &Spec) -> &'static [(&'static str, &'static str)];

    /// The entrant of the spec's kind, for games on the board of `start`. It takes the options that
    /// are its own, and opens nothing until it is seated.
    fn entrant(spec: &mut Spec, start: &Self) -> Result<Entrant<Self>>;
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
