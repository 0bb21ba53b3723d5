//! The opening explorer: which turns a collection of games played from a position, and how they
//! scored.
//!
//! A position is known by a Zobrist hash of the stones of the side to move and of the other side,
//! taken in the symmetry that makes it least. So games meet whatever their order of turns, and
//! whichever way up they were played.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::LazyLock;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::{AnyRecord, Notation, Record};
use crate::connect6::{Point, SIZE};
use crate::{Colour, Outcome, hex};

/// Every position of a collection of games, with the turn that was played from it.
///
/// ```
/// use sixfold_rules::record::{Explorer, Record, RecordFile};
///
/// let file = RecordFile::from_bytes("a.txt", b"light j10 i9k9\ndark j10 k11k9".to_vec())?;
/// let mut explorer = Explorer::default();
/// (1..).zip(file.games().flatten()).for_each(|(number, game)| explorer.add(number, &game));
///
/// let position: sixfold_rules::connect6::Position = "j10".parse()?;
/// let played = explorer.played_from(&Record::new(position), &[]);
/// assert_eq!((played[0].turn.as_str(), played[0].games, played[0].wins), ("i9k9", 2, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Explorer {
    /// Apart from the turns, so that a search reads nothing else.
    keys: Vec<u64>,
    turns: Vec<Played>,
}

/// A turn that was played from a position, with all its images under that position's symmetries.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Continuation {
    /// As in a move list. A swap of either kind is `swap-pieces`.
    pub turn: String,
    /// The games that played it, those without a result included.
    pub games: usize,
    /// The games that its player went on to win.
    pub wins: usize,
    /// The games that were drawn.
    pub draws: usize,
    /// The games that its player lost.
    pub losses: usize,
    /// The number of the first game that played it.
    pub(crate) first_game: usize,
}

/// A turn's stones in order, with `None` first for each that it lacks. A swap has neither.
type Stones = [Option<Point>; 2];

#[derive(Debug)]
struct Played {
    game: u32,
    /// In the symmetry of the position's key.
    stones: Stones,
    /// With the turn's player as dark.
    result: Option<Outcome>,
}

impl Explorer {
    /// Takes in a game's main line.
    pub fn add(&mut self, number: usize, record: &AnyRecord) {
        crate::with_record!(record, record => self.add_game(number as u32, record));
    }

    fn add_game<G: Notation>(&mut self, game: u32, record: &Record<G>) {
        let mut hashes = Hashes::after(&record.game, 0);
        for (index, (colour, turn)) in record.turns().take(record.game.turns().len()).enumerate() {
            let points = G::points(turn);
            if Some(turn) != G::PASS {
                let (key, symmetry) = hashes.least(colour, is_swap_turn(&record.game, index));
                let ends_as_light =
                    (colour == Colour::Light) != (index <= 1 && record.game.sides_swapped());
                self.keys.push(key);
                self.turns.push(Played {
                    game,
                    stones: moved(stones(&points), |point| symmetry.apply(point, hashes.size())),
                    result: record.result.map(|result| result.swapped_if(ends_as_light)),
                });
            }
            if points.is_empty() {
                hashes = Hashes::after(&record.game, index + 1);
            }
            points.into_iter().for_each(|point| hashes.lay(colour, point));
        }
    }

    /// The turns that were played from where a record stops, the commonest first. After a half
    /// turn they all begin with its stone. Of turns that are alike by symmetry, one that is among
    /// `preferred` stands for all.
    pub fn played_from<G: Notation>(
        &self,
        Record { game, half_turn, .. }: &Record<G>,
        preferred: &[G::Turn],
    ) -> Vec<Continuation> {
        let count = game.turns().len();
        let hashes = Hashes::after(game, count);
        let keys: Vec<_> = hashes.keys(game.to_move(), is_swap_turn(game, count)).collect();
        let preferred: Vec<_> = preferred.iter().map(|&turn| stones(&G::points(turn))).collect();
        let first = half_turn.and_then(|turn| G::points(turn).pop());
        self.tally(&keys, hashes.size(), first, &preferred)
    }

    fn tally(
        &self,
        keys: &[(u64, Symmetry)],
        size: usize,
        first: Option<Point>,
        preferred: &[Stones],
    ) -> Vec<Continuation> {
        let least = keys.iter().map(|&(key, _)| key).min();
        let representative = |stones: Stones| {
            let ways_back = keys.iter().filter(|&&(key, _)| Some(key) == least);
            let images = ways_back.map(|(_, back)| moved(stones, |point| back.undo(point, size)));
            let fitting = images.filter(|image| first.is_none() || image.contains(&first));
            fitting.min_by_key(|image| (!preferred.contains(image), *image))
        };
        let (mut representatives, mut rows) = (HashMap::new(), Vec::<Continuation>::new());
        let mut places = HashMap::new();
        for (_, played) in self.keys.iter().zip(&self.turns).filter(|(key, _)| Some(**key) == least)
        {
            let place = *representatives.entry(played.stones).or_insert_with(|| {
                let stones = representative(played.stones)?;
                Some(*places.entry(stones).or_insert_with(|| {
                    let (turn, first_game) = (spelt(stones, first), played.game as usize);
                    rows.push(Continuation { turn, first_game, ..Continuation::default() });
                    rows.len() - 1
                }))
            });
            place.into_iter().for_each(|place| rows[place].count(played.result));
        }
        rows.sort_by_key(|row| Reverse(row.games));
        rows
    }
}

impl Continuation {
    fn count(&mut self, result: Option<Outcome>) {
        self.games += 1;
        match result {
            Some(Outcome::Win(Colour::Dark)) => self.wins += 1,
            Some(Outcome::Win(Colour::Light)) => self.losses += 1,
            Some(Outcome::Draw) => self.draws += 1,
            None => {}
        }
    }
}

/// A swap leads to the same position, seen from the side to move. This tells the two apart.
fn is_swap_turn(game: &impl Notation, index: usize) -> bool {
    index == 1 && game.setting().hex_size().is_some() && game.setup().is_none()
}

fn stones(points: &[Point]) -> Stones {
    moved([points.first().copied(), points.get(1).copied()], |point| point)
}

fn moved(stones: Stones, to: impl Fn(Point) -> Point) -> Stones {
    let [one, other] = stones.map(|stone| stone.map(&to));
    [one.min(other), one.max(other)]
}

fn spelt(mut stones: Stones, first: Option<Point>) -> String {
    if stones == [None, None] {
        return hex::Turn::SwapPieces.to_string();
    }
    stones.sort_by_key(|&stone| stone != first);
    stones.iter().flatten().map(Point::to_string).collect()
}

/// Its three bits turn the rows over, turn the columns over, and then exchange the two.
#[derive(Clone, Copy)]
struct Symmetry(usize);

impl Symmetry {
    const ALL: [usize; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
    /// For each side to move. A rhombus may be turned half round, and its transpose exchanges the
    /// two sides' edges.
    const OF_HEX: [[usize; 2]; 2] = [[0, 3], [4, 7]];

    fn apply(self, point: Point, size: usize) -> Point {
        self.transposed(self.flipped(point, size))
    }

    fn undo(self, point: Point, size: usize) -> Point {
        self.flipped(self.transposed(point), size)
    }

    fn flipped(self, point: Point, size: usize) -> Point {
        let flip = |bit: usize, n: usize| if self.0 & bit == 0 { n } else { size - 1 - n };
        Point::new(flip(1, point.row()), flip(2, point.column())).unwrap_or(point)
    }

    fn transposed(self, point: Point) -> Point {
        if self.0 & 4 == 0 { point } else { hex::Cell::from(point).mirrored().into() }
    }
}

static ZOBRIST: LazyLock<[u64; SIZE * SIZE]> =
    LazyLock::new(|| ChaCha8Rng::seed_from_u64(0).random());

/// The hash of each side's stones, in each symmetry.
struct Hashes {
    hex_size: Option<usize>,
    of_side: [[u64; Symmetry::ALL.len()]; 2],
}

impl Hashes {
    /// Of the position after the first `turns` turns of a game.
    fn after<G: Notation>(game: &G, turns: usize) -> Hashes {
        let hex_size = game.setting().hex_size().map(hex::Size::get);
        let mut hashes = Hashes { hex_size, of_side: Default::default() };
        let stones = if turns == 0 {
            game.setup().cloned()
        } else {
            let mut game = game.clone();
            while game.turns().len() > turns && game.take_back().is_some() {}
            Some(game.snapshot())
        };
        for (colour, point) in stones.iter().flat_map(|setup| setup.stones()) {
            hashes.lay(colour, point);
        }
        hashes
    }

    fn size(&self) -> usize {
        self.hex_size.unwrap_or(SIZE)
    }

    fn lay(&mut self, colour: Colour, point: Point) {
        let size = self.size();
        for (symmetry, hash) in self.of_side[colour.index()].iter_mut().enumerate() {
            *hash ^= ZOBRIST[Symmetry(symmetry).apply(point, size).index()];
        }
    }

    /// The position's key in each symmetry of its board.
    fn keys(&self, to_move: Colour, may_swap: bool) -> impl Iterator<Item = (u64, Symmetry)> {
        let symmetries: &[usize] = match self.hex_size {
            Some(_) => &Symmetry::OF_HEX[to_move.index()],
            None => &Symmetry::ALL,
        };
        let board = 2 * self.hex_size.unwrap_or(0) as u64 + u64::from(may_swap);
        let [own, other] = [to_move, to_move.other()].map(|side| self.of_side[side.index()]);
        symmetries.iter().map(move |&n| (own[n] ^ other[n].rotate_left(1) ^ board, Symmetry(n)))
    }

    fn least(&self, to_move: Colour, may_swap: bool) -> (u64, Symmetry) {
        let least = self.keys(to_move, may_swap).min_by_key(|&(key, _)| key);
        least.expect("every board has a symmetry")
    }
}
