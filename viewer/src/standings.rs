//! An event's [`Standing`] as text for `page/standings.js` to lay out.

use serde::Serialize;
use sixfold_referee::contest::Settled;
use sixfold_referee::event::{LeftOut, Plan};
use sixfold_referee::series::{Series, Summary};
use sixfold_referee::standing::{self, Standing};
use sixfold_referee::tournament::{League, Match, Ratings, Stages};

#[derive(Default, Serialize)]
pub(crate) struct StandingsView {
    title: String,
    headline: String,
    notes: Vec<String>,
    tables: Vec<Table>,
    bracket: Vec<Round>,
    left_out: Vec<LeftOut>,
    /// Who has the gold, or leads a series.
    leaders: Vec<String>,
}

#[derive(Serialize)]
struct Table {
    title: String,
    columns: &'static [&'static str],
    rows: Vec<Vec<String>>,
    /// A later stage has begun.
    past: bool,
}

#[derive(Serialize)]
struct Round {
    title: &'static str,
    ties: Vec<Tie>,
}

#[derive(Serialize)]
struct Tie {
    names: [String; 2],
    scores: [String; 2],
    winner: Option<usize>,
    note: &'static str,
}

impl StandingsView {
    pub fn of(standing: &Standing, plan: &Plan) -> StandingsView {
        let mut view = StandingsView {
            title: plan.title.clone(),
            left_out: standing.left_out.clone(),
            leaders: standing.leaders(),
            ..StandingsView::default()
        };
        match &standing.table {
            standing::Table::Series(summary) => view.add_series(summary, standing),
            standing::Table::Tournament(stages) => view.add_tournament(stages, standing),
        }
        view.notes.extend(standing.notes());
        view
    }

    fn add_series(&mut self, summary: &Summary, standing: &Standing) {
        let Summary { players, score, elo, sprt, .. } = summary;
        self.headline = match standing.games {
            0 => "No match is finished yet".to_owned(),
            games => {
                format!("{} scores {:.1}% over {games} games; Elo {elo}", players[0], 100.0 * score)
            }
        };
        self.notes.extend((!standing.is_finished()).then(|| standing.progress()));
        self.notes.extend(sprt.map(|test| format!("SPRT: {test}.")));

        let Series { won, drawn, lost, forfeits, .. } = summary.series;
        let counts = [[won, drawn, lost, forfeits[0]], [lost, drawn, won, forfeits[1]]];
        let rows = players.iter().zip(counts).map(|(name, counts)| {
            [name.clone()].into_iter().chain(counts.map(|count| count.to_string())).collect()
        });
        let columns = &["Player", "Won", "Drawn", "Lost", "Forfeits"];
        self.tables.push(Table::new("Standings", columns, rows));
    }

    fn add_tournament(&mut self, stages: &Stages, standing: &Standing) {
        self.headline = stages.verdict().unwrap_or_else(|| standing.progress());
        if let Some(ratings) = &stages.ratings {
            let rows = ratings.rows.iter().map(|row| ratings.cells(row));
            self.tables.push(Table::new("Ratings", &Ratings::COLUMNS, rows));
            self.notes.push(ratings.zero());
            return;
        }
        let rounds = [
            ("Play-offs", &stages.play_offs),
            ("Semi-finals", &stages.semi_finals),
            ("Final", &stages.finals),
        ];
        self.bracket = (rounds.into_iter().filter(|(_, matches)| !matches.is_empty()))
            .map(|(title, matches)| Round { title, ties: matches.iter().map(tie).collect() })
            .collect();
        let past = !self.bracket.is_empty();
        self.tables.extend(stages.leagues.iter().map(|it| Table { past, ..league_table(it) }));
        // Once the leagues begin, verification is of interest only if someone failed it.
        let past = !stages.leagues.is_empty();
        if !past || !stages.failed_verification.is_empty() {
            let rows = stages.verification.iter().map(|it| vec![it.names[0].clone(), it.verdict()]);
            let table = Table::new("Design verification", &["Player", ""], rows);
            self.tables.push(Table { past, ..table });
        }
    }
}

impl Table {
    fn new(
        title: &str,
        columns: &'static [&'static str],
        rows: impl Iterator<Item = Vec<String>>,
    ) -> Table {
        Table { title: title.to_owned(), columns, rows: rows.collect(), past: false }
    }
}

fn league_table(league: &League) -> Table {
    let rows = league.rows.iter().map(|row| {
        let turns = if league.counts_turns { row.turns_text() } else { String::new() };
        [row.cells(), vec![turns, row.tie_break_cell()]].concat()
    });
    Table::new(&league.name, &["", "Player", "Played", "Won", "Games", "Turns", "Tie-break"], rows)
}

fn tie(played: &Match) -> Tie {
    let score = |wins: u32| if played.is_played() { wins.to_string() } else { String::new() };
    let unusual = played.settled.filter(|settled| !matches!(settled, Settled::MoreGames(_)));
    Tie {
        names: played.names.clone(),
        scores: played.wins.map(score),
        winner: played.settled.and_then(Settled::winner),
        note: unusual.map_or("", Settled::rule),
    }
}
