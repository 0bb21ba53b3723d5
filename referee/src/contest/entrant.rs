use std::collections::BTreeMap;
use std::error::Error;
use std::iter::successors;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sixfold_rules::{Clock, Game, Player, Seat, WallClock};

type Cause = Box<dyn Error + Send + Sync>;
type Body<G> = (Box<dyn Player<G>>, Arc<dyn Clock>);
type Make<G> = Box<dyn Fn() -> Result<Body<G>, Cause> + Send + Sync>;

/// What a player is made of: a digest of each part, under a name such as `sources` or `program`.
pub type Fingerprint = BTreeMap<String, String>;

/// A competitor, which can be seated afresh for each game that runs at the same time.
pub struct Entrant<G: Game> {
    /// What results and records call it.
    pub name: String,
    /// The time allowed for a turn, if there is a limit.
    pub limit: Option<Duration>,
    /// Added to the limit, for what the line and not the player may take.
    pub margin: Duration,
    /// The size of its device, for ties.
    pub rank: Rank,
    /// What only one seat can hold at a time, such as a port or the terminal.
    pub exclusive: Option<String>,
    /// The most turns of an opening that it can be told, if its protocol sets a limit.
    pub longest_opening: Option<usize>,
    /// Its protocol is not known until it is seated, and may allow only the contest's opening.
    pub may_be_plain: bool,
    /// It is timed by a simulated board's clock, which does not keep pace with the wall's.
    pub simulated: bool,
    /// It asks things of a person at the terminal, so nothing else may draw there.
    pub attended: bool,
    /// An event keeps a player's games only while this stays the same.
    pub fingerprint: Fingerprint,
    /// Each game of an event gets a new seat, unless it is exclusive, so that no game depends on
    /// those before it. A new seat is never taken to be absent: whatever it does wrong is a forfeit.
    pub fresh_each_game: bool,
    make: Make<G>,
    stand_in: Option<Make<G>>,
}

/// The size of a player's device. Ties go to the lesser, and software is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rank {
    /// A board, with its device's place in the referees' ranking.
    Fpga(u32),
    /// A board or a design whose device nobody has ranked. It is greater than any that is ranked.
    Unranked,
    /// A program or a person.
    Software,
}

/// A player could not be made ready at all, as when its port or program does not exist.
#[derive(Debug, thiserror::Error)]
#[error("cannot seat {name}")]
pub struct SeatError {
    name: String,
    source: Cause,
}

impl SeatError {
    /// Why, down to the root of it.
    pub fn cause(&self) -> String {
        let causes = successors(self.source(), |&cause| cause.source());
        Vec::from_iter(causes.map(ToString::to_string)).join(": ")
    }
}

impl<G: Game> Entrant<G> {
    /// An entrant ranked as software, with no time limit. `make` gives a player and its clock.
    pub fn new<E: Into<Cause>>(
        name: &str,
        make: impl Fn() -> Result<Body<G>, E> + Send + Sync + 'static,
    ) -> Self {
        let make = Box::new(move || make().map_err(Into::into));
        Entrant {
            name: name.to_owned(),
            limit: None,
            margin: Duration::ZERO,
            rank: Rank::Software,
            exclusive: None,
            longest_opening: None,
            may_be_plain: false,
            simulated: false,
            attended: false,
            fingerprint: Fingerprint::new(),
            fresh_each_game: false,
            make,
            stand_in: None,
        }
    }

    /// An entrant that is always available, and is timed by the wall clock.
    pub fn software<P: Player<G> + 'static>(
        name: &str,
        make: impl Fn() -> P + Send + Sync + 'static,
    ) -> Self {
        Entrant::new::<Cause>(name, move || Ok((Box::new(make()), Arc::new(WallClock::default()))))
    }

    /// For a player that writes over a file when it is seated. The `stand_in` is the same player
    /// without that file, and takes its place in every [`Entrant::trial`].
    pub fn with_stand_in(self, stand_in: Entrant<G>) -> Self {
        Entrant { stand_in: Some(stand_in.make), ..self }
    }

    /// Whether the seat of a trial is not the player's own, and so must play no game.
    pub fn has_stand_in(&self) -> bool {
        self.stand_in.is_some()
    }

    /// Makes a new player, ready for a game. Its limit includes the margin.
    pub fn seat(&self) -> Result<Seat<G>, SeatError> {
        self.seat_from(&self.make)
    }

    /// A seat that shows whether the player can play, and who it is, before any game.
    pub fn trial(&self) -> Result<Seat<G>, SeatError> {
        self.seat_from(self.stand_in.as_ref().unwrap_or(&self.make))
    }

    fn seat_from(&self, make: &Make<G>) -> Result<Seat<G>, SeatError> {
        let name = self.name.clone();
        let limit = self.limit.map(|limit| limit + self.margin);
        match make() {
            Ok((player, clock)) => Ok(Seat { name, player, clock, limit }),
            Err(source) => Err(SeatError { name, source }),
        }
    }
}
