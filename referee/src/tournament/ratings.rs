//! A round robin as a list of ratings.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use serde::Serialize;

use super::tables::{write_csv, write_table};
use super::{League, bradley_terry};
use crate::event::Results;
use crate::series::{Elo, Evidence, Repeats};

/// Every player's Elo, from the matches of a round robin that are finished. It prints as a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ratings {
    /// The player that is rated 0. With none, the mean of all is 0.
    pub(crate) anchor: Option<String>,
    /// From the highest down.
    pub rows: Vec<Rating>,
    #[serde(skip)]
    pub(crate) evidence: Evidence,
}

/// One player's line in the [`Ratings`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Rating {
    /// From 1. Players with the same rating share a place.
    pub(crate) place: usize,
    /// The player.
    pub(crate) name: String,
    /// Its difference from the anchor.
    pub(crate) elo: Elo,
    /// Games won.
    pub(crate) won: u32,
    /// Games drawn.
    pub(crate) drawn: u32,
    /// Games lost, those forfeited included.
    pub(crate) lost: u32,
    /// Games lost by forfeit.
    pub(crate) forfeited: u32,
}

impl Ratings {
    /// The titles of the table's columns.
    pub const COLUMNS: [&str; 8] =
        ["", "Player", "won", "drawn", "lost", "forfeited", "Elo", "95% interval"];

    pub(super) fn of(league: &League, results: &Results) -> Ratings {
        let plan = results.plan();
        let players = Vec::from_iter(plan.players.iter().filter(|player| !player.withdrawn));
        // From a place in the plan to one among these.
        let places = Vec::from_iter((0..plan.players.len()).map(|player| {
            plan.players[..player].iter().filter(|earlier| !earlier.withdrawn).count()
        }));
        let mut points = vec![vec![0.0; players.len()]; players.len()];
        let mut counts = vec![Counts::default(); players.len()];
        let mut repeats: BTreeMap<[usize; 2], Repeats> = BTreeMap::new();
        for games in league.matches.iter().filter_map(|played| results.pair(played.bout)) {
            repeats.entry(games[0].players.map(|it| places[it])).or_default().add(games);
            for game in games {
                let [dark, light] = game.players.map(|it| places[it]);
                let Some(colour) = game.score.winner else {
                    for (player, other) in [(dark, light), (light, dark)] {
                        points[player][other] += 0.5;
                        counts[player].drawn += 1;
                    }
                    continue;
                };
                let [winner, loser] = [colour, colour.other()].map(|it| [dark, light][it.index()]);
                points[winner][loser] += 1.0;
                counts[winner].won += 1;
                counts[loser].lost += 1;
                counts[loser].forfeited += u32::from(game.score.turns.is_none());
            }
        }
        let mut evidence = Evidence::default();
        for ([first, second], repeats) in repeats {
            let theirs = repeats.evidence();
            points[first][second] *= theirs.worth();
            points[second][first] *= theirs.worth();
            evidence += theirs;
        }

        let anchor = players.iter().position(|player| Some(&player.name) == plan.anchor.as_ref());
        let rated = players.iter().zip(bradley_terry::fit(&points, anchor)).zip(counts);
        let mut rows = Vec::from_iter(rated.map(|((player, elo), counts)| {
            let Counts { won, drawn, lost, forfeited } = counts;
            Rating { place: 0, name: player.name.clone(), elo, won, drawn, lost, forfeited }
        }));
        // Equal scores give ratings that differ only by rounding errors.
        let level = |row: &Rating| -(row.elo.estimate * 1e3).round() as i64;
        rows.sort_by_key(level);
        let levels = Vec::from_iter(rows.iter().map(level));
        for row in &mut rows {
            row.place = 1 + levels.partition_point(|&above| above < level(row));
        }
        Ratings { anchor: anchor.map(|player| players[player].name.clone()), rows, evidence }
    }

    /// A row's text under each of the [`Ratings::COLUMNS`].
    pub fn cells(&self, row: &Rating) -> Vec<String> {
        let [estimate, low, high] = row.whole_elo();
        let interval = match &self.anchor {
            Some(anchor) if *anchor == row.name => "the anchor".to_owned(),
            _ => format!("{low:+} to {high:+}"),
        };
        let mut cells = vec![row.place.to_string(), row.name.clone()];
        cells.extend(row.counts().map(|count| count.to_string()));
        cells.extend([format!("{estimate:+}"), interval]);
        cells
    }

    /// What is rated 0, as a sentence.
    pub fn zero(&self) -> String {
        format!("Elo is counted from {}.", self.anchor.as_deref().unwrap_or("the mean of all"))
    }

    /// A row for each player, with its Elo in whole points.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let titles = "place,name,elo,elo_low,elo_high,won,drawn,lost,forfeited".split(',');
        let line = |row: &Rating| {
            let figures = row.whole_elo().into_iter().chain(row.counts().map(i64::from));
            let figures = figures.map(|figure| figure.to_string());
            [row.place.to_string(), row.name.clone()].into_iter().chain(figures).collect()
        };
        let titles = titles.map(str::to_owned).collect();
        write_csv(out, [titles].into_iter().chain(self.rows.iter().map(line)).collect())
    }
}

#[derive(Clone, Copy, Default)]
struct Counts {
    won: u32,
    drawn: u32,
    lost: u32,
    forfeited: u32,
}

impl Rating {
    fn whole_elo(&self) -> [i64; 3] {
        [self.elo.estimate, self.elo.low, self.elo.high].map(|elo| elo.round() as i64)
    }

    fn counts(&self) -> [u32; 4] {
        [self.won, self.drawn, self.lost, self.forfeited]
    }
}

impl fmt::Display for Ratings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![Ratings::COLUMNS.map(str::to_owned).to_vec()];
        lines.extend(self.rows.iter().map(|row| self.cells(row)));
        write_table(f, &lines)?;
        write!(f, "\n{}", self.zero())
    }
}
