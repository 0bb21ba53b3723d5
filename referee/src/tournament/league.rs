use std::cmp::Reverse;
use std::fmt;

use serde::Serialize;

use super::{Match, Ratings};
use crate::contest::{Score, derive_seed};
use crate::event::{Format, Plan, Results, Stage};

/// The lot that settles what nothing else does.
const LAST_RESORT: u64 = 101;

/// A round robin and its table. Only finished matches count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct League {
    /// The table's heading.
    pub name: String,
    /// From first place down.
    pub rows: Vec<Row>,
    /// In the order of play, finished or not.
    pub(crate) matches: Vec<Match>,
    /// Whether the length of a win can decide a place.
    #[serde(skip)]
    pub counts_turns: bool,
    /// Its players as they were drawn, with any that are struck out.
    #[serde(skip)]
    pub(crate) drawn: Vec<usize>,
}

/// One player's line in a [`League`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Row {
    /// From 1. The FPT rules let no place be shared.
    pub(crate) place: usize,
    /// The player.
    pub(crate) name: String,
    /// Its matches in which both games are finished.
    pub(crate) matches_played: u32,
    /// Those that it took, by any rule.
    pub(crate) matches_won: u32,
    /// On the board or by forfeit.
    pub(crate) games_won: u32,
    /// Each of these counts as longer than any win on the board.
    pub(crate) won_by_forfeit: u32,
    /// The summed lengths of the games won on the board.
    pub(crate) turns: u32,
    /// The rule that put this row above the next, if the first criterion left them level.
    pub(crate) tie_break: Option<TieBreak>,
    #[serde(skip)]
    pub(super) player: usize,
}

/// What parted two level players in a [`League`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TieBreak {
    /// One won more games.
    GamesWon,
    /// One won the match between the two.
    TheirMatch,
    /// One's wins were shorter in all.
    FewerTurns,
    /// One has the lesser FPGA.
    LesserDevice,
    /// A seeded lot.
    Lot,
    /// One won more of the games among those level.
    GamesBetweenThem,
    /// Nothing parts them, so they share the place.
    Shared,
}

/// A seeded ticket for one player in one of the event's lots.
pub(super) fn lot(seed: u64, which: u64, player: usize) -> u64 {
    derive_seed(derive_seed(seed, which), player as u64)
}

impl League {
    /// A tournament's leagues, from the name and the players of each.
    pub(super) fn all<const N: usize>(
        leagues: [(&str, Vec<usize>); N],
        results: &Results,
    ) -> [League; N] {
        let pairings = leagues.each_ref().map(|(_, players)| {
            let round = round_robin(players.len()).into_iter();
            let round = Vec::from_iter(round.map(|pair| pair.map(|index| players[index])));
            round.repeat(results.plan().pairs as usize)
        });
        let mut matches = Match::all(Stage::League, &pairings.concat(), results);
        leagues.map(|(name, players)| {
            let own = matches.extract_if(.., |it| players.contains(&it.fixture.players[0]));
            let own = own.collect();
            League::new(name, own, players, results.plan())
        })
    }

    /// A withdrawn player is struck out with all its matches, so that it favours nobody. But an
    /// FPT league that it has finished stands, since the knock-out may have begun from it.
    fn new(name: &str, mut matches: Vec<Match>, drawn: Vec<usize>, plan: &Plan) -> League {
        let is_fpt = matches!(plan.format, Format::Fpt { .. });
        let has_finished =
            |player| matches.iter().all(|m| m.is_played() || m.side(player).is_none());
        let stays =
            |&player: &usize| !plan.players[player].withdrawn || is_fpt && has_finished(player);
        let (players, struck_out): (Vec<usize>, Vec<usize>) =
            drawn.iter().copied().partition(stays);
        matches.retain(|played| struck_out.iter().all(|&player| played.side(player).is_none()));

        let mut rows: Vec<Row> = players.iter().map(|&p| Row::new(p, plan, &matches)).collect();
        if is_fpt {
            order_as_fpt(&mut rows, &matches, plan);
        } else {
            order_as_ai_wars(&mut rows, &matches);
        }
        let mut shared = None;
        for (place, row) in (1..).zip(&mut rows) {
            row.place = shared.unwrap_or(place);
            shared = (row.tie_break == Some(TieBreak::Shared)).then_some(row.place);
        }
        League { name: name.to_owned(), rows, matches, counts_turns: is_fpt, drawn }
    }

    /// Gives each row the place that it has in the ratings.
    pub(super) fn order_by(&mut self, ratings: &Ratings) {
        self.rows.sort_by_cached_key(|row| ratings.rows.iter().position(|it| it.name == row.name));
        for (index, (row, rated)) in self.rows.iter_mut().zip(&ratings.rows).enumerate() {
            let is_shared = ratings.rows.get(index + 1).is_some_and(|it| it.place == rated.place);
            (row.place, row.tie_break) = (rated.place, is_shared.then_some(TieBreak::Shared));
        }
    }

    pub(super) fn struck_out(&self) -> Vec<usize> {
        let has_no_row = |&player: &usize| self.rows.iter().all(|row| row.player != player);
        self.drawn.iter().copied().filter(has_no_row).collect()
    }

    /// Whether every match has been played.
    pub(crate) fn finished(&self) -> bool {
        self.matches.iter().all(|played| played.settled.is_some())
    }

    /// The cross-table: for each row, the games that it won and lost against each row.
    pub(crate) fn cross_table(&self) -> Vec<Vec<Option<[u32; 2]>>> {
        let mut table = vec![vec![None; self.rows.len()]; self.rows.len()];
        for played in self.matches.iter().filter(|played| played.settled.is_some()) {
            let row = |player| self.rows.iter().position(|row| row.player == player);
            if let [Some(first), Some(second)] = played.fixture.players.map(row) {
                let [won, lost]: [u32; 2] = table[first][second].unwrap_or_default();
                let [won, lost] = [won + played.wins[0], lost + played.wins[1]];
                table[first][second] = Some([won, lost]);
                table[second][first] = Some([lost, won]);
            }
        }
        table
    }

    /// The players from first place down, once every match is finished.
    pub(super) fn order(&self) -> Option<Vec<usize>> {
        self.finished().then(|| self.rows.iter().map(|row| row.player).collect())
    }
}

impl Row {
    fn new(player: usize, plan: &Plan, matches: &[Match]) -> Row {
        let mut row = Row { player, name: plan.players[player].name.clone(), ..Row::default() };
        for played in matches.iter().filter(|played| played.settled.is_some()) {
            if let Some(side) = played.side(player) {
                row.matches_played += 1;
                row.matches_won += u32::from(played.winner() == Some(player));
                row.games_won += played.wins[side];
                row.won_by_forfeit += played.turns[side] / Score::FORFEIT_TURNS;
                row.turns += played.turns[side] % Score::FORFEIT_TURNS;
            }
        }
        row
    }

    /// The length of its wins for a table: `30`, or with two more wins by forfeit `30+2F`.
    pub fn turns_text(&self) -> String {
        match self.won_by_forfeit {
            0 => self.turns.to_string(),
            forfeits => format!("{}+{forfeits}F", self.turns),
        }
    }
}

/// Every pair, in rounds in which nobody plays twice, so that all can be kept busy.
pub(super) fn round_robin(players: usize) -> Vec<[usize; 2]> {
    let pairs = (0..players).flat_map(|second| (0..second).map(move |first| [first, second]));
    let mut pairs: Vec<[usize; 2]> = pairs.collect();
    pairs.sort_by_key(|[first, second]| (first + second) % players);
    pairs
}

fn order_as_fpt(rows: &mut [Row], matches: &[Match], plan: &Plan) {
    for level in part(rows, None, |row| Reverse(row.matches_won)) {
        for level in part(level, Some(TieBreak::GamesWon), |row| Reverse(row.games_won)) {
            let still_level = if let [one, other] = level {
                let theirs = |m: &&Match| m.side(one.player).and(m.side(other.player)).is_some();
                let winner = matches.iter().find(theirs).and_then(Match::winner);
                part(level, Some(TieBreak::TheirMatch), |row| winner != Some(row.player))
            } else {
                part(level, Some(TieBreak::FewerTurns), |row| (row.won_by_forfeit, row.turns))
            };
            for level in still_level {
                let rank = |row: &Row| plan.players[row.player].rank;
                for level in part(level, Some(TieBreak::LesserDevice), rank) {
                    part(level, Some(TieBreak::Lot), |row| lot(plan.seed, LAST_RESORT, row.player));
                }
            }
        }
    }
}

fn order_as_ai_wars(rows: &mut [Row], matches: &[Match]) {
    for level in part(rows, None, |row| Reverse(row.games_won)) {
        let among = |player: &usize| level.iter().any(|row| row.player == *player);
        let theirs: Vec<_> =
            matches.iter().filter(|m| m.fixture.players.iter().all(among)).collect();
        let wins = |row: &Row| {
            let wins =
                theirs.iter().filter_map(|played| Some(played.wins[played.side(row.player)?]));
            Reverse(wins.sum::<u32>())
        };
        for level in part(level, Some(TieBreak::GamesBetweenThem), wins) {
            part(level, Some(TieBreak::Shared), |row| row.player);
        }
    }
}

/// Sorts rows that are level by one more rule, notes the rule where it parts two neighbours, and
/// returns the groups that it leaves level.
fn part<K: Ord>(
    rows: &mut [Row],
    rule: Option<TieBreak>,
    key: impl Fn(&Row) -> K,
) -> Vec<&mut [Row]> {
    // The note on the last row is about the gap below the group, whoever comes to stand there.
    let below = rows.last_mut().and_then(|last| last.tie_break.take());
    rows.sort_by_cached_key(&key);
    let mut groups: Vec<&mut [Row]> = rows.chunk_by_mut(|a, b| key(a) == key(b)).collect();
    let count = groups.len();
    for (number, group) in (1..).zip(&mut groups) {
        if let Some(last) = group.last_mut() {
            last.tie_break = if number == count { below } else { rule };
        }
    }
    groups
}

impl fmt::Display for TieBreak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            TieBreak::GamesWon => "games won",
            TieBreak::TheirMatch => "their match",
            TieBreak::FewerTurns => "fewer turns",
            TieBreak::LesserDevice => "the lesser device",
            TieBreak::Lot => "lot",
            TieBreak::GamesBetweenThem => "games between them",
            TieBreak::Shared => "none: the place is shared",
        })
    }
}
