//! The terms of the match and its result, as text and as JSON.

use std::path::PathBuf;

use indicatif::HumanCount;
use serde::Serialize;
use sixfold_referee::contest::{Ending, Played, Seating};
use sixfold_referee::link::Protocol;
use sixfold_rules::{Colour, Game, Seat};
use sixfold_viewer::terminal::Style;

use super::candidate::{Board, Design};
use super::{Trial, milliseconds};

#[derive(Serialize)]
pub struct Summary {
    pub passed: bool,
    game: &'static str,
    player: String,
    board: Option<Board>,
    opponent: &'static str,
    /// The time allowed for a turn, with the board's margin.
    limit_ms: Option<f64>,
    seed: u64,
    games: Vec<GameSummary>,
    pub saved: PathBuf,
}

#[derive(Serialize)]
struct GameSummary {
    /// The verified player's.
    colour: Colour,
    won: bool,
    ending: Ending,
    moves: String,
    /// Of the verified player's turns.
    times_ms: Vec<f64>,
    /// How many of those the wall clock cut short.
    cut_short: usize,
}

impl Summary {
    pub fn new<G: Game>(
        trial: &Trial<G>,
        seat: &Seat<G>,
        board: Option<Board>,
        seed: u64,
        saved: PathBuf,
    ) -> Summary {
        Summary {
            passed: false,
            game: G::NAME,
            player: seat.name.clone(),
            board,
            opponent: trial.opponent,
            limit_ms: seat.limit.map(milliseconds),
            seed,
            games: Vec::new(),
            saved,
        }
    }

    pub fn add<G: Game>(&mut self, seating: Seating, played: &Played<G>) {
        let colour = seating.by_colour(Colour::BOTH)[0];
        let thoughts = (played.opening_turns()..).zip(&played.thoughts);
        let own = thoughts.filter(|(turn, _)| turn % 2 == colour.index());
        let moves: Vec<_> = played.game.turns().iter().map(ToString::to_string).collect();
        self.games.push(GameSummary {
            colour,
            won: played.ending == Ending::Win { winner: colour },
            ending: played.ending.clone(),
            moves: moves.join(" "),
            cut_short: own.clone().filter(|(_, thought)| thought.cut_short).count(),
            times_ms: own.map(|(_, thought)| milliseconds(thought.time)).collect(),
        });
        self.passed = self.wins() == Seating::BOTH.len();
    }

    fn wins(&self) -> usize {
        self.games.iter().filter(|game| game.won).count()
    }

    pub fn heading<G>(&self, trial: &Trial<G>) -> String {
        let body = self.board.as_ref().map_or("software, with no serial line", |it| &it.body);
        let mut facts = vec![("Player", format!("{}: {body}", self.player))];
        let mut limit = self.limit_ms.map_or("none".into(), |ms| format!("{ms} ms a turn"));
        if let Some(Board { port, baud, protocol, margin_ms, design, .. }) = &self.board {
            facts.extend(design.iter().flat_map(design_facts));
            let protocol = match protocol {
                Protocol::Plain => "the contest's plain protocol",
                Protocol::Framed => "the framed protocol",
            };
            facts.push(("Line", format!("{port} at {baud} baud, {protocol}")));
            if *margin_ms > 0.0 && self.limit_ms.is_some() {
                limit += &format!(", of which {margin_ms} ms is a margin for the USB adapter");
            }
        }
        facts.push(("Limit", limit));
        facts.push(("Opponent", self.opponent.into()));
        facts.push(("Seed", self.seed.to_string()));
        format!("{}\n\n{}", trial.title, list(&facts))
    }

    pub fn verdict(&self, style: Style) -> String {
        const GREEN: u8 = 32;
        const RED: u8 = 31;
        let (word, ink) = if self.passed { ("PASSED", GREEN) } else { ("FAILED", RED) };
        let word = match style {
            Style::Plain => word.into(),
            Style::Coloured => format!("\x1b[1;{ink}m{word}\x1b[0m"),
        };
        let won = ["neither game", "only one game", "both games"][self.wins()];

        let times = self.games.iter().flat_map(|game| game.times_ms.iter().copied());
        let slowest =
            times.reduce(f64::max).map(|ms| ("Slowest", format!("{ms:.1} ms for a turn")));
        let cut: usize = self.games.iter().map(|game| game.cut_short).sum();
        let turns: usize = self.games.iter().map(|game| game.times_ms.len()).sum();
        let cut_short = (cut > 0).then(|| {
            ("Cut short", format!("{cut} of {turns} turns, by the wall clock; a board may differ"))
        });
        let log = self.board.as_ref().map(|it| ("Wire log", it.wire_log.display().to_string()));
        let saved = Some(("Games", self.saved.display().to_string()));
        let facts: Vec<_> = [slowest, cut_short, saved, log].into_iter().flatten().collect();
        let facts = list(&facts);
        format!(
            "{word}: {} won {won} against {}.\n\n{}",
            self.player,
            self.opponent,
            facts.trim_end()
        )
    }
}

fn design_facts(design: &Design) -> [(&'static str, String); 2] {
    let [budget, own] = [design.budget, design.board_budget].map(|it| HumanCount(it.into()));
    let whose = if design.budget == design.board_budget {
        "the board's own".into()
    } else {
        format!("reduced from the board's {own}")
    };
    [
        ("Design", format!("{} at {} MHz", design.hash, design.clock_mhz)),
        ("Budget", format!("{budget} scans a turn, {whose}")),
    ]
}

fn list(facts: &[(&str, String)]) -> String {
    facts.iter().map(|(name, fact)| format!("  {name:10}{fact}\n")).collect()
}
