use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use sixfold_rules::Colour::{Dark, Light};
use sixfold_rules::connect6::Position;
use sixfold_rules::{Answer, Colour, Fault, Game, Outcome, Player, Seat, SimulatedClock, hex};

use super::*;

const LIMIT: Duration = Duration::from_secs(1);

/// Plays its turns in order, each in the same time, and then sends garbage.
struct Scripted<G: Game> {
    turns: VecDeque<G::Turn>,
    pace: Duration,
    clock: SimulatedClock,
}

impl<G: Game> Player<G> for Scripted<G> {
    fn start(&mut self, _: &G, _: Colour, _: u64) -> Result<(), Fault> {
        self.clock.advance(10 * LIMIT);
        Ok(())
    }

    // Like starting, this is not thinking, and every test would fail if it were on the clock.
    fn prepare(&mut self, _: &G) -> Result<(), Fault> {
        self.clock.advance(10 * LIMIT);
        Ok(())
    }

    fn choose(&mut self, _: &G, _: Option<Duration>) -> Result<Answer<G::Turn>, Fault> {
        self.clock.advance(self.pace);
        self.turns.pop_front().map(Answer::from).ok_or(Fault::Garbage("xyz".to_owned()))
    }
}

fn seat<G: Game>(turns: &str, pace: Duration) -> Seat<G> {
    let clock = SimulatedClock::default();
    let turns = turns.split_whitespace().map(|turn| turn.parse().unwrap()).collect();
    let player = Box::new(Scripted { turns, pace, clock: clock.clone() });
    Seat { name: "scripted".to_owned(), player, clock: Arc::new(clock), limit: Some(LIMIT) }
}

fn play<G: Game>(judge: Judge, opening: &G, dark: &str, light: &str) -> Played<G> {
    judge.play([&mut seat(dark, LIMIT), &mut seat(light, LIMIT)], opening, 0, &mut |_| {})
}

#[test]
fn a_game_is_observed_turn_by_turn_to_its_six() {
    let opening: Position = "a1".parse().unwrap();
    let mut seats = [seat("b1c1 d1e1 f1g1", LIMIT), seat("a9c9 e9g9 i9k9", LIMIT / 2)];
    let mut seen = Vec::new();
    let played = Judge::default().play(seats.each_mut(), &opening, 0, &mut |event| {
        if let Event::Turn { game, colour, thought } = event {
            seen.push((game.turns().len(), colour, thought.time));
        }
    });
    assert_eq!(seen[..2], [(2, Light, LIMIT / 2), (3, Dark, LIMIT)]);
    assert_eq!((seen.len(), played.opening_turns()), (6, 1));
    assert_eq!(
        played.ending.score(played.game.turns().len()),
        Score { winner: Some(Dark), turns: Some(3) }
    );
}

#[test]
fn each_fault_loses_with_its_reason() {
    let opening: Position = "j10".parse().unwrap();
    for (turns, pace, reason) in [
        ("a1j10", LIMIT, "illegal stone: j10 is already taken"),
        ("a1", LIMIT, "illegal stone: this turn takes two stones"),
        ("", LIMIT, "sent something that is not a turn: xyz"),
        ("a1a2", LIMIT + Duration::from_nanos(1), "no turn within the time limit of 1s"),
    ] {
        let seats = [&mut seat("", LIMIT), &mut seat(turns, pace)];
        let played = Judge::default().play(seats, &opening, 0, &mut |_| {});
        assert_eq!(played.ending, Ending::Forfeit { winner: Dark, reason: reason.to_owned() });
        assert_eq!(
            (&played.game, played.ending.score(played.game.turns().len()).turns),
            (&opening, None)
        );
    }
}

#[test]
fn the_first_stone_falls_on_all_of_the_centre_and_nowhere_else() {
    let stones: HashSet<_> = (0..2000).map(|seed| first_stone(seed).turns()[0].first()).collect();
    assert_eq!(stones.len(), 81);
    assert!(stones.iter().all(|p| [p.row(), p.column()].iter().all(|at| (5..14).contains(at))));
}

#[test]
fn a_match_goes_by_games_then_turns_then_device() {
    let win = |winner, turns| Score { winner: Some(winner), turns: Some(turns) };
    let forfeit = |winner| Score { winner: Some(winner), turns: None };
    let draw = Score { winner: None, turns: None };
    assert!(Rank::Fpga(u32::MAX) < Rank::Unranked && Rank::Unranked < Rank::Software);
    let ranks = [Rank::Software, Rank::Fpga(9)];
    for (games, settled) in [
        ([win(Dark, 30), win(Light, 30)], Settled::MoreGames(0)),
        ([draw, forfeit(Dark)], Settled::MoreGames(1)),
        ([win(Dark, 9), win(Dark, 11)], Settled::FewerTurns(0)),
        ([win(Light, 9), win(Light, 11)], Settled::FewerTurns(1)),
        ([win(Dark, 90), forfeit(Dark)], Settled::FewerTurns(0)),
        ([win(Dark, 9), win(Dark, 9)], Settled::LesserDevice(1)),
        ([forfeit(Dark), forfeit(Dark)], Settled::LesserDevice(1)),
        ([draw, draw], Settled::LesserDevice(1)),
    ] {
        assert_eq!(Settled::on_the_board(games).or_by_rank(ranks), settled, "{games:?}");
    }
    assert_eq!(Settled::on_the_board([draw; 2]).or_by_rank([Rank::Fpga(1); 2]), Settled::Level);
}

#[test]
fn in_connect6_an_illegal_stone_always_loses() {
    let opening: Position = "j10".parse().unwrap();
    let played = play(Judge { illegal_loses_turn: true }, &opening, "", "j10a1");
    assert_eq!(played.ending.winner(), Some(Dark));
}

fn hex_board() -> hex::Position {
    hex::Position::with_swap_rule(hex::Size::new(2).unwrap())
}

#[test]
fn in_hex_an_illegal_stone_may_lose_only_the_turn() {
    let lenient = Judge { illegal_loses_turn: true };
    let played = play(lenient, &hex_board(), "a1 a2", "a1");
    assert_eq!(played.game.to_string(), "a1 pass a2");
    assert_eq!(played.ending, Ending::Win { winner: Dark });
    for light in ["a1", "c3", "pass"] {
        let strict = play(Judge::default(), &hex_board(), "a1 a2", light);
        assert!(matches!(strict.ending, Ending::Forfeit { winner: Dark, .. }), "{light}");
    }
    let stubborn = "a1 ".repeat(100);
    assert_eq!(play(lenient, &hex_board(), &stubborn, &stubborn).ending, Ending::Draw);
}

#[test]
fn after_a_swap_of_sides_the_win_goes_to_the_player_and_not_the_colour() {
    let played = play(Judge::default(), &hex_board(), "a1 b1", "swap-sides a2");
    assert_eq!(played.ending, Ending::Win { winner: Light });
    assert_eq!(played.record().result, Some(Outcome::Win(Dark)));
}
