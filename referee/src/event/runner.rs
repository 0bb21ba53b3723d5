use std::collections::{BTreeMap, VecDeque};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use sixfold_rules::{Colour, Game, Seat};

use super::entry::move_list;
use super::seats::Seats;
use super::{Bout, Entry, EventError, Fixture, Journal, Live, LiveGame, Results};
use crate::contest::{Ending, Entrant, Event, Judge, Played, Seating, derive_seed};

/// How far down the list to look for a game whose players are free.
const LOOK_AHEAD: usize = 1024;

/// How often the games in progress are published.
const TICK: Duration = Duration::from_millis(200);

/// Plays an event's games, several at a time, and journals each before another takes its place.
pub struct Runner<'a, G: Game> {
    journal: Journal,
    entrants: &'a [Entrant<G>],
    /// A match's opening, from its name and its seed.
    opening: &'a dyn Fn(Bout, u64) -> G,
    jobs: usize,
    seats: Seats<'a, G>,
    /// The games in progress, each with the moment of its last turn.
    running: BTreeMap<(Bout, Seating), (LiveGame, Instant)>,
}

/// What a game's thread tells the runner.
enum News<G: Game> {
    Turn(Colour, G::Turn, Duration),
    /// With the players and their seats, dark's first.
    Over([usize; 2], thread::Result<Box<Finished<G>>>),
}

/// A game, and the seats to use again.
type Finished<G> = Result<(Played<G>, [Seat<G>; 2]), EventError>;

type Post<G> = Sender<(Bout, Seating, News<G>)>;

impl<'a, G: Game> Runner<'a, G> {
    /// Seats every entrant once. They are in the order of the plan's players.
    pub fn new(
        entrants: &'a [Entrant<G>],
        opening: &'a dyn Fn(Bout, u64) -> G,
        jobs: NonZeroUsize,
        journal: Journal,
    ) -> Result<Self, EventError> {
        let jobs = jobs.get();
        let seats = Seats::new(entrants, jobs.saturating_mul(4))?;
        Ok(Runner { journal, entrants, opening, jobs, seats, running: BTreeMap::new() })
    }

    /// The games recorded so far.
    pub fn results(&self) -> &Results {
        self.journal.results()
    }

    /// Plays those games of the fixtures that the journal lacks. `watch` is called after each;
    /// once it says to stop, the games in progress are finished and no more begin.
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
        let results = self.results();
        let unplayed = games.filter(|&(f, seating)| results.score(f.bout, seating).is_none());
        waiting.extend(unplayed.take(LOOK_AHEAD - waiting.len()));
        let free = |fixture: &Fixture| fixture.players.iter().all(|&p| self.seats.free(p));
        waiting.remove(waiting.iter().position(|(fixture, _)| free(fixture))?)
    }

    fn begin<'scope>(
        &mut self,
        scope: &'scope Scope<'scope, '_>,
        Fixture { bout, players }: Fixture,
        seating: Seating,
        post: Post<G>,
    ) where
        'a: 'scope,
    {
        let plan = self.journal.results().plan();
        let judge = Judge { illegal_loses_turn: plan.illegal_loses_turn };
        let opening = (self.opening)(bout, bout.seed(plan.seed));
        let seed = derive_seed(bout.seed(plan.seed), 1 + seating as u64);
        let players = seating.by_colour(players);
        let live = LiveGame {
            bout,
            seating,
            names: players.map(|player| plan.players[player].name.clone()),
            moves: move_list(&opening),
            last_micros: [0; 2],
            total_micros: [0; 2],
            limit_micros: players.map(|player| plan.players[player].limit_micros),
            thinking_micros: 0,
        };
        self.running.insert((bout, seating), (live, Instant::now()));

        let entrants = self.entrants;
        let idle = players.map(|player| (&entrants[player], self.seats.take(player)));
        scope.spawn(move || {
            // Sending fails only when the runner has panicked, and then nobody is listening.
            let tell = |news| post.send((bout, seating, news)).unwrap_or_default();
            let over = panic::catch_unwind(AssertUnwindSafe(|| {
                let [dark, light] =
                    idle.map(|(entrant, seat)| seat.map_or_else(|| entrant.seat(), Ok));
                let mut seats = [dark?, light?];
                let mut observe = |event: Event<'_, G>| {
                    if let Event::Turn { game, colour, thought } = event
                        && let Some(&turn) = game.turns().last()
                    {
                        tell(News::Turn(colour, turn, thought.time));
                    }
                };
                let (played, absence) =
                    judge.play_noting_absence(seats.each_mut(), &opening, seed, &mut observe);
                if absence && let Ending::Forfeit { winner, reason } = &played.ending {
                    let loser = &entrants[players[winner.other().index()]];
                    if !loser.fresh_each_game {
                        let (name, why) = (loser.name.clone(), reason.clone());
                        return Err(EventError::Absent { name, why });
                    }
                }
                Ok((played, seats))
            }));
            tell(News::Over(players, over.map(Box::new)));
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
        over: Finished<G>,
    ) -> Result<(), EventError> {
        let (played, seats) = over?;
        let [dark, light] = &played.names;
        let forfeit = matches!(played.ending, Ending::Forfeit { .. });
        let level = if forfeit { log::Level::Warn } else { log::Level::Info };
        log::log!(level, "{bout}, {dark} (dark) v {light} (light): {}", played.ending);
        self.journal.add(&Entry::new(bout, seating, played))?;
        players.into_iter().zip(seats).for_each(|(player, seat)| self.seats.put_back(player, seat));
        Ok(())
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
