use std::collections::{BTreeMap, VecDeque};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use sixfold_rules::{Colour, Game, Seat};

use super::seats::{Presence, Seats};
use super::{Bout, Entry, EventError, Fixture, Journal, Live, LiveGame, Plan, Results};
use crate::contest::{Ending, Entrant, Event, Judge, Played, Seating, derive_seed};

/// How far down the list to look for a game whose players are free.
const LOOK_AHEAD: usize = 1024;

/// How often the games in progress are published.
const TICK: Duration = Duration::from_millis(200);

/// Plays an event's games, several at a time, and journals each before another takes its place.
pub struct Runner<'a, G: Game> {
    journal: Journal,
    /// The empty board.
    start: &'a G,
    opening: &'a dyn Fn(Fixture, &Plan) -> G,
    jobs: usize,
    seats: Seats<'a, G>,
    /// The games in progress, each with the moment of its last turn.
    running: BTreeMap<(Bout, Seating), (LiveGame, Instant)>,
    halt: Arc<AtomicBool>,
}

/// What a game's thread tells the runner.
enum News<G: Game> {
    Turn(Colour, G::Turn, Duration),
    /// With the players and their seats, dark's first.
    Over([usize; 2], thread::Result<Box<Over<G>>>),
}

/// How a game's thread ended.
struct Over<G: Game> {
    /// The game, or the colour of the player that was not there for it, and why.
    played: Result<Played<G>, (Colour, String)>,
    /// The seats to use again.
    seats: [Option<Seat<G>>; 2],
}

type Post<G> = Sender<(Bout, Seating, News<G>)>;

impl<'a, G: Game> Runner<'a, G> {
    /// The entrants are known by their names in the plan. None is seated yet.
    pub fn new(
        entrants: &'a [Entrant<G>],
        start: &'a G,
        opening: &'a dyn Fn(Fixture, &Plan) -> G,
        jobs: NonZeroUsize,
        journal: Journal,
    ) -> Self {
        let jobs = jobs.get();
        let seats = Seats::new(journal.results().plan(), entrants, jobs.saturating_mul(4));
        let (running, halt) = Default::default();
        Runner { journal, start, opening, jobs, seats, running, halt }
    }

    /// Seats every player that need not take turns at a cable.
    pub fn seat_all(&mut self) -> Result<(), EventError> {
        for player in 0..self.results().plan().players.len() {
            if *self.presence(player) == Presence::Waiting && self.cable(player).is_none() {
                match self.seat(player) {
                    // Before any game, a missing program or port is the organiser's mistake.
                    Err(EventError::Seat(why)) if self.results().games() > 0 => {
                        self.excuse(player, why.cause());
                    }
                    seated => seated?,
                }
            }
        }
        Ok(())
    }

    /// Once this is set, no game is recorded: whatever stops the run may stop its players too.
    pub fn halt_flag(&self) -> Arc<AtomicBool> {
        self.halt.clone()
    }

    /// Whether the player at this place in the plan can be given games.
    pub fn presence(&self, player: usize) -> &Presence {
        self.seats.presence(player)
    }

    /// The port at which this player takes turns with others, if it does.
    pub fn cable(&self, player: usize) -> Option<&'a str> {
        self.seats.exclusive(player).filter(|_| !self.seats.rivals(player).is_empty())
    }

    /// Closes this player's cable, so that its board can be plugged in.
    pub fn vacate(&mut self, player: usize) {
        for rival in self.seats.rivals(player) {
            if *self.presence(rival) == Presence::Here {
                self.seats.mark(rival, Presence::Waiting);
            }
        }
    }

    /// Seats a player that is waiting, if it is the one that played its games so far.
    pub fn seat(&mut self, player: usize) -> Result<(), EventError> {
        let entrant = self.seats.entrant(player);
        let seat = entrant.trial()?;
        self.journal.recognise(player, seat.player.identity())?;
        self.seats.mark(player, Presence::Here);
        if !entrant.has_stand_in() {
            self.seats.keep(player, seat);
        }
        Ok(())
    }

    /// Gives a player no more games in this run.
    pub fn excuse(&mut self, player: usize, why: String) {
        self.seats.mark(player, Presence::Away(why));
    }

    /// Why this match cannot be played in this run, if it cannot.
    pub fn obstacle(&self, Fixture { players, .. }: Fixture) -> Option<EventError> {
        let name = |player: usize| self.results().plan().players[player].name.clone();
        let absence = players.into_iter().find_map(|player| match self.presence(player) {
            Presence::Away(why) => {
                Some(EventError::Absent { name: name(player), why: why.clone() })
            }
            Presence::Here | Presence::Waiting => None,
        });
        let [cable, other] = players.map(|player| self.seats.exclusive(player));
        let shared =
            |cable: &str| EventError::Shared(name(players[0]), name(players[1]), cable.into());
        absence.or(cable.filter(|_| cable == other).map(shared))
    }

    /// The games recorded so far.
    pub fn results(&self) -> &Results {
        self.journal.results()
    }

    /// Plays those games of the fixtures that the journal lacks, and whose players are here.
    /// `watch` is called after each; once it says to stop, the games in progress are finished and
    /// no more begin.
    pub fn play(
        &mut self,
        fixtures: impl IntoIterator<Item = Fixture>,
        mut watch: impl FnMut(&Results) -> ControlFlow<()>,
    ) -> Result<(), EventError> {
        let mut games =
            fixtures.into_iter().flat_map(|f| Seating::BOTH.map(|seating| (f, seating)));
        let mut waiting = VecDeque::new();
        let (post, inbox) = mpsc::channel();
        let mut published = Instant::now();
        let mut stopping = false;
        let mut outcome = Ok(());
        thread::scope(|scope| {
            loop {
                while !stopping
                    && self.seats.here() >= 2
                    && self.running.len() < self.jobs
                    && let Some((fixture, seating)) = self.next_game(&mut games, &mut waiting)
                {
                    self.begin(scope, fixture, seating, post.clone());
                }
                if self.running.is_empty() {
                    return;
                }
                match inbox.recv_timeout(TICK) {
                    Ok((bout, seating, News::Turn(colour, turn, time))) => {
                        self.note_turn((bout, seating), colour, turn, time);
                    }
                    Ok((bout, seating, News::Over(players, over))) => {
                        self.running.remove(&(bout, seating));
                        let over = over.unwrap_or_else(|panic| panic::resume_unwind(panic));
                        // A failed write may leave half a line, which nothing must follow.
                        if !matches!(outcome, Err(EventError::Write(..)))
                            && let Err(why) = self.end(bout, seating, players, *over)
                        {
                            outcome = Err(why);
                        }
                        stopping |= watch(self.results()).is_break() || outcome.is_err();
                    }
                    Err(_quiet) => {}
                }
                if published.elapsed() >= TICK {
                    self.publish();
                    published = Instant::now();
                }
            }
        });
        Live::withdraw(self.journal.folder());
        outcome
    }

    /// The first unplayed game whose players are both free.
    fn next_game(
        &self,
        games: &mut impl Iterator<Item = (Fixture, Seating)>,
        waiting: &mut VecDeque<(Fixture, Seating)>,
    ) -> Option<(Fixture, Seating)> {
        let is_due = |&(Fixture { bout, players, .. }, seating): &(Fixture, Seating)| {
            players.iter().all(|&player| *self.presence(player) == Presence::Here)
                && self.results().score(bout, seating).is_none()
        };
        if self.seats.here() < self.results().plan().players.len() {
            waiting.retain(is_due);
        }
        waiting.extend(games.filter(is_due).take(LOOK_AHEAD - waiting.len()));
        let free = |fixture: &Fixture| fixture.players.iter().all(|&p| self.seats.free(p));
        waiting.remove(waiting.iter().position(|(fixture, _)| free(fixture))?)
    }

    fn begin<'scope>(
        &mut self,
        scope: &'scope Scope<'scope, '_>,
        fixture: Fixture,
        seating: Seating,
        post: Post<G>,
    ) where
        'a: 'scope,
    {
        let Fixture { bout, players, .. } = fixture;
        let plan = self.journal.results().plan();
        let judge = Judge { illegal_loses_turn: plan.illegal_loses_turn };
        // A match's games share their opening, even if the plan was amended between them.
        let begun = self.results().either_entry(bout).and_then(|game| game.opening(self.start));
        let opening = begun.unwrap_or_else(|| (self.opening)(fixture, plan));
        let seed = derive_seed(bout.seed(plan.seed), 1 + seating as u64);
        let players = seating.by_colour(players);
        let live = LiveGame {
            bout,
            seating,
            names: players.map(|player| plan.players[player].name.clone()),
            moves: opening.move_list(),
            last_micros: [0; 2],
            total_micros: [0; 2],
            limit_micros: players.map(|player| plan.players[player].limit_micros),
            simulated: players.map(|player| self.seats.entrant(player).simulated),
            thinking_micros: 0,
        };
        self.running.insert((bout, seating), (live, Instant::now()));

        let idle =
            players.map(|player| (self.seats.entrant(player), self.seats.begin_game(player)));
        scope.spawn(move || {
            // Sending fails only when the runner has panicked, and then nobody is listening.
            let tell = |news| post.send((bout, seating, news)).unwrap_or_default();
            let mut observe = |event: Event<'_, G>| {
                if let Event::Turn { game, colour, thought } = event
                    && let Some(&turn) = game.turns().last()
                {
                    tell(News::Turn(colour, turn, thought.time));
                }
            };
            let game = || Box::new(play_game(judge, idle, &opening, seed, &mut observe));
            tell(News::Over(players, panic::catch_unwind(AssertUnwindSafe(game))));
        });
    }

    fn note_turn(&mut self, game: (Bout, Seating), colour: Colour, turn: G::Turn, time: Duration) {
        let Some((live, since)) = self.running.get_mut(&game) else { return };
        let gap = if live.moves.is_empty() { "" } else { " " };
        live.moves += &format!("{gap}{turn}");
        live.last_micros[colour.index()] = time.as_micros() as u64;
        live.total_micros[colour.index()] += time.as_micros() as u64;
        *since = Instant::now();
    }

    fn end(
        &mut self,
        bout: Bout,
        seating: Seating,
        players: [usize; 2],
        Over { played, seats }: Over<G>,
    ) -> Result<(), EventError> {
        if self.halt.load(Ordering::SeqCst) {
            return Err(EventError::Halted);
        }
        let identities = seats.each_ref().map(|seat| seat.as_ref()?.player.identity());
        for (player, seat) in players.into_iter().zip(seats) {
            self.seats.end_game(player, seat);
        }
        let played = match played {
            Ok(played) => played,
            Err((colour, why)) => {
                self.excuse(players[colour.index()], why);
                return Ok(());
            }
        };
        for (player, identity) in players.into_iter().zip(identities) {
            self.journal.recognise(player, identity)?;
        }
        let [dark, light] = &played.names;
        let forfeit = matches!(played.ending, Ending::Forfeit { .. });
        let level = if forfeit { log::Level::Warn } else { log::Level::Info };
        log::log!(level, "{bout}, {dark} (dark) v {light} (light): {}", played.ending);
        let revisions = players.map(|player| self.results().plan().players[player].revision);
        self.journal.add(&Entry::new(bout, seating, played, revisions))
    }

    fn publish(&self) {
        let now = |(live, since): &(LiveGame, Instant)| LiveGame {
            thinking_micros: since.elapsed().as_micros() as u64,
            ..live.clone()
        };
        let games = self.running.values().map(now).collect();
        if let Err(why) = Live::publish(self.journal.folder(), games) {
            log::debug!("cannot publish the games in progress: {why}");
        }
    }
}

/// Plays one game between dark's entrant and light's, each in its idle seat or a new one.
fn play_game<G: Game>(
    judge: Judge,
    idle: [(&Entrant<G>, Option<Seat<G>>); 2],
    opening: &G,
    seed: u64,
    observe: &mut dyn FnMut(Event<'_, G>),
) -> Over<G> {
    let entrants = idle.each_ref().map(|(entrant, _)| *entrant);
    let mut seats = idle.map(|(entrant, seat)| seat.map_or_else(|| entrant.seat(), Ok));
    let played = match &mut seats {
        [Err(why), _] => Err((Colour::Dark, why.cause())),
        [_, Err(why)] => Err((Colour::Light, why.cause())),
        [Ok(dark), Ok(light)] => {
            let (played, absence) =
                judge.play_noting_absence([dark, light], opening, seed, observe);
            match &played.ending {
                Ending::Forfeit { winner, reason }
                    if absence && !entrants[winner.other().index()].fresh_each_game =>
                {
                    Err((winner.other(), reason.clone()))
                }
                _ => Ok(played),
            }
        }
    };
    Over { played, seats: seats.map(Result::ok) }
}
