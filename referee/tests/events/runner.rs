use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier};
use std::time::Duration;

use sixfold_referee::contest::{Entrant, first_stone};
use sixfold_referee::event::{EventError, Fixture, Journal, Live, Plan, Results, Runner};
use sixfold_referee::house::Random;
use sixfold_referee::series::Series;
use sixfold_rules::connect6::{Position, Turn};
use sixfold_rules::{Answer, Fault, Player};

use crate::journal::plan;

/// Does something when it is first asked for a turn, and resigns.
struct Resigner<F>(F);

impl<F: Fn() + Send> Player<Position> for Resigner<F> {
    fn choose(&mut self, _: &Position, _: Option<Duration>) -> Result<Answer<Turn>, Fault> {
        self.0();
        Err(Fault::Resigned)
    }
}

/// Plays `first` against a random player.
fn series(
    first: Entrant<Position>,
    folder: &Path,
    pairs: u32,
    jobs: usize,
) -> Result<(), EventError> {
    let entrants = [first, Entrant::software("b", Random::default)];
    let (jobs, journal) = (NonZeroUsize::new(jobs).unwrap(), Journal::open(folder, plan())?);
    let opening = |fixture: Fixture, plan: &Plan| first_stone(fixture.bout.seed(plan.seed));
    let start = Position::default();
    let mut runner = Runner::new(&entrants, &start, &opening, jobs, journal);
    runner.seat_all()?;
    runner.play(Series::fixtures(pairs), |_| ControlFlow::Continue(()))
}

fn games(folder: &Path) -> Vec<String> {
    Results::read(folder).unwrap().entries().unwrap().map(|entry| entry.unwrap().moves).collect()
}

#[test]
fn the_games_do_not_depend_on_jobs_or_on_resuming() {
    let [serial, parallel] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let random = || Entrant::software("a", Random::default);
    series(random(), serial.path(), 4, 1).unwrap();
    series(random(), parallel.path(), 1, 3).unwrap();
    series(random(), parallel.path(), 4, 3).unwrap();
    let games = [games(serial.path()), games(parallel.path())];
    assert_eq!((games[0].len(), &games[0]), (8, &games[1]));

    let first_stones: Vec<_> = games[0].iter().map(|moves| moves.split(' ').next()).collect();
    assert!(first_stones.chunks(2).all(|pair| pair[0] == pair[1]));
    assert!(first_stones.iter().any(|stone| *stone != first_stones[0]));
}

#[test]
fn games_run_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let all_four = Arc::new(Barrier::new(4));
    let waiter = Entrant::software("a", move || {
        let all_four = all_four.clone();
        Resigner(move || _ = all_four.wait())
    });
    series(waiter, folder.path(), 2, 4).unwrap();
    assert_eq!(games(folder.path()).len(), 4);
}

#[test]
fn a_port_is_opened_once_and_each_game_is_on_disk_before_the_next() {
    static OPENED: AtomicUsize = AtomicUsize::new(0);
    static BEGUN: AtomicUsize = AtomicUsize::new(0);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_owned();
    let mut board = Entrant::software("a", move || {
        OPENED.fetch_add(1, Ordering::SeqCst);
        let path = path.clone();
        Resigner(move || assert_eq!(games(&path).len(), BEGUN.fetch_add(1, Ordering::SeqCst)))
    });
    board.exclusive = Some("a port".to_owned());
    series(board, folder.path(), 3, 4).unwrap();
    assert_eq!([&OPENED, &BEGUN].map(|count| count.load(Ordering::SeqCst)), [1, 6]);
}

#[test]
fn a_player_with_a_stand_in_is_seated_only_for_its_games() {
    static SEATED: AtomicUsize = AtomicUsize::new(0);
    let folder = tempfile::tempdir().unwrap();
    // The second run has nothing to play.
    for (pairs, seated) in [(2, 1), (2, 1), (3, 2)] {
        let mut board = Entrant::software("a", || {
            SEATED.fetch_add(1, Ordering::SeqCst);
            Random::default()
        });
        board.exclusive = Some("a waveform".to_owned());
        let board = board.with_stand_in(Entrant::software("a", Random::default));
        series(board, folder.path(), pairs, 4).unwrap();
        assert_eq!(SEATED.load(Ordering::SeqCst), seated);
        assert_eq!(games(folder.path()).len(), 2 * pairs as usize);
    }
}

#[test]
fn a_game_in_progress_can_be_followed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_owned();
    let follower = Entrant::software("a", move || {
        let path = path.clone();
        Resigner(move || {
            // As dark it is asked after light's first turn.
            let shown = |live: Live| live.games.iter().any(|game| game.moves.contains(' '));
            while games(&path).is_empty() && !Live::read(&path).is_some_and(shown) {
                std::thread::sleep(Duration::from_millis(20));
            }
        })
    });
    series(follower, folder.path(), 1, 1).unwrap();
    assert_eq!(Live::read(folder.path()), None);
}
