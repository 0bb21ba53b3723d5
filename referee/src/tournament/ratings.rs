//! A round robin as a list of ratings.

use std::fmt;
use std::io::{self, Write};

use serde::Serialize;

use super::bradley_terry;
use super::league::round_robin;
use super::tables::{write_csv, write_table};
use crate::contest::Seating;
use crate::event::{Bout, Fixture, Results, Stage};
use crate::series::Elo;

/// Every player's Elo, from the matches of a round robin that are finished. It prints as a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ratings {
    /// The player that is rated 0. With none, the mean of all is 0.
    pub anchor: Option<String>,
    /// From the highest down.
    pub rows: Vec<Rating>,
}

/// One player's line in the [`Ratings`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// From 1. Players with the same rating share a place.
    pub place: usize,
    /// The player.
    pub name: String,
    /// Its difference from the anchor.
    pub elo: Elo,
    /// Games won.
    pub won: u32,
    /// Games drawn.
    pub drawn: u32,
    /// Games lost, those forfeited included.
    pub lost: u32,
    /// Games lost by forfeit.
    pub forfeited: u32,
}

impl Ratings {
    /// The matches in which each of `players` meets every other `pairs` times. They belong to a
    /// plan whose format is [`Format::AiWars`](crate::event::Format::AiWars), the plain round robin.
    pub fn fixtures(players: usize, pairs: u32) -> impl Iterator<Item = Fixture> {
        (1..).zip(round_robin(players).repeat(pairs as usize)).map(|(number, players)| Fixture {
            bout: Bout { stage: Stage::League, number },
            players,
        })
    }

    /// The ratings after those [`Ratings::fixtures`]. `anchor` is a place among the plan's players.
    pub fn of(results: &Results, pairs: u32, anchor: Option<usize>) -> Ratings {
        let players = &results.plan().players;
        let mut points = vec![vec![0.0; players.len()]; players.len()];
        let mut counts = vec![Counts::default(); players.len()];
        for Fixture { bout, players } in Ratings::fixtures(players.len(), pairs) {
            let games = results.pair(bout).into_iter().flatten();
            for (seating, score) in Seating::BOTH.into_iter().zip(games) {
                let Some(colour) = score.winner else {
                    for [player, other] in Seating::BOTH.map(|it| it.by_colour(players)) {
                        points[player][other] += 0.5;
                        counts[player].drawn += 1;
                    }
                    continue;
                };
                let [winner, loser] =
                    [colour, colour.other()].map(|it| players[seating.player(it)]);
                points[winner][loser] += 1.0;
                counts[winner].won += 1;
                counts[loser].lost += 1;
                counts[loser].forfeited += u32::from(score.turns.is_none());
            }
        }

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
        Ratings { anchor: anchor.map(|player| players[player].name.clone()), rows }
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
        let titles = ["", "Player", "won", "drawn", "lost", "forfeited", "Elo", "95% interval"];
        let mut lines = vec![titles.map(str::to_owned).to_vec()];
        for row in &self.rows {
            let [estimate, low, high] = row.whole_elo();
            let interval = match &self.anchor {
                Some(anchor) if *anchor == row.name => "the anchor".to_owned(),
                _ => format!("{low:+} to {high:+}"),
            };
            let mut line = vec![row.place.to_string(), row.name.clone()];
            line.extend(row.counts().map(|count| count.to_string()));
            line.extend([format!("{estimate:+}"), interval]);
            lines.push(line);
        }
        write_table(f, &lines)?;
        write!(f, "\nElo is counted from {}.", self.anchor.as_deref().unwrap_or("the mean of all"))
    }
}
