//! How an event stands, as text for `page/standings.js` to lay out.

use serde::Serialize;
use sixfold_referee::contest::Settled;
use sixfold_referee::event::Results;
use sixfold_referee::series::Series;
use sixfold_referee::tournament::{League, Match, Standings};

#[derive(Serialize)]
pub(crate) struct StandingsView {
    title: String,
    headline: String,
    tables: Vec<Table>,
    bracket: Vec<Round>,
    /// Who has the gold, or leads a series.
    leaders: Vec<String>,
    /// `None` for a series, whose journal does not say how long it is to be.
    #[serde(skip)]
    pub finished: Option<bool>,
}

#[derive(Serialize)]
struct Table {
    title: String,
    columns: &'static [&'static str],
    rows: Vec<Vec<String>>,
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
    pub fn of(results: &Results) -> StandingsView {
        let title = results.plan().title.clone();
        match Standings::of(results) {
            Some(standings) => tournament(title, &standings, results.games()),
            None => series(title, results),
        }
    }
}

fn series(title: String, results: &Results) -> StandingsView {
    let Series { won, drawn, lost, forfeits, tally, .. } = Series::of(results);
    let players = &results.plan().players;
    let headline = match players.first() {
        Some(first) if tally.pairs() > 0 => format!(
            "{} scores {:.1}% over {} games; Elo {}",
            first.name,
            100.0 * tally.score(),
            2 * tally.pairs(),
            tally.elo()
        ),
        _ => "No match is finished yet".to_owned(),
    };
    let counts = [[won, drawn, lost, forfeits[0]], [lost, drawn, won, forfeits[1]]];
    let rows = players.iter().zip(counts).map(|(player, counts)| {
        [player.name.clone()].into_iter().chain(counts.map(|count| count.to_string())).collect()
    });
    let columns = &["Player", "Won", "Drawn", "Lost", "Forfeits"];
    let table = Table { title: "Standings".into(), columns, rows: rows.collect() };
    let ahead = players.iter().zip([won > lost, lost > won]).filter(|&(_, is_ahead)| is_ahead);
    let leaders = ahead.map(|(player, _)| player.name.clone()).collect();
    StandingsView {
        title,
        headline,
        tables: vec![table],
        bracket: Vec::new(),
        leaders,
        finished: None,
    }
}

fn tournament(title: String, standings: &Standings, games: usize) -> StandingsView {
    let headline = match &standings.gold[..] {
        _ if !standings.finished => format!("Games played: {games}"),
        [] => "Nobody passed design verification".to_owned(),
        winners => format!("Gold: {}", winners.join(" and ")),
    };
    let mut tables: Vec<_> = standings.leagues.iter().map(league_table).collect();
    // Once the leagues begin, verification is of interest only if someone failed it.
    if tables.is_empty() || !standings.failed_verification.is_empty() {
        let row = |test: &Match| vec![test.names[0].clone(), test.verdict()];
        let rows = standings.verification.iter().map(row).collect();
        tables.push(Table { title: "Design verification".into(), columns: &["Player", ""], rows });
    }
    let rounds = [
        ("Play-offs", &standings.play_offs),
        ("Semi-finals", &standings.semi_finals),
        ("Final", &standings.finals),
    ];
    let bracket = (rounds.into_iter().filter(|(_, matches)| !matches.is_empty()))
        .map(|(title, matches)| Round { title, ties: matches.iter().map(tie).collect() })
        .collect();
    let (leaders, finished) = (standings.gold.clone(), Some(standings.finished));
    StandingsView { title, headline, tables, bracket, leaders, finished }
}

fn league_table(league: &League) -> Table {
    let rows = league.rows.iter().map(|row| {
        let counts = [row.matches_played, row.matches_won, row.games_won];
        let turns = if league.counts_turns { row.turns_text() } else { String::new() };
        let tie_break = row.tie_break.map(|rule| rule.to_string()).unwrap_or_default();
        let place = [row.place.to_string(), row.name.clone()];
        place
            .into_iter()
            .chain(counts.map(|count| count.to_string()))
            .chain([turns, tie_break])
            .collect()
    });
    let columns = &["", "Player", "Played", "Won", "Games", "Turns", "Tie-break"];
    Table { title: league.name.clone(), columns, rows: rows.collect() }
}

fn tie(played: &Match) -> Tie {
    let score = |wins: u32| played.settled.map_or(String::new(), |_| wins.to_string());
    let unusual = played.settled.filter(|settled| !matches!(settled, Settled::MoreGames(_)));
    Tie {
        names: played.names.clone(),
        scores: played.wins.map(score),
        winner: played.settled.and_then(Settled::winner),
        note: unusual.map_or("", Settled::rule),
    }
}
