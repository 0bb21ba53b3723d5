//! What the SGF of both games has in common.

use serde::{Deserialize, Serialize};

use super::{AnyRecord, Ending, Record};
use crate::connect6::Point;
use crate::hex::Size;
use crate::{Colour, Game, Outcome, SetUp, Setup};

/// Marks a game whose `RE` names the winner as `PB` and `PW` do, even after a swap of sides.
/// Version 1 had no mark, and named the winner's stones.
const VERSION_MARK: &str = "AP[sixfold:2]";

/// A game that has records.
pub trait Notation: Game + SetUp {
    /// The record, if it is of this game.
    fn from_any(record: AnyRecord) -> Option<Record<Self>>;

    #[doc(hidden)]
    fn hex_size(&self) -> Option<Size> {
        None
    }

    /// The root properties that name the game and its board.
    #[doc(hidden)]
    fn sgf_game(&self) -> String;

    /// A point, as the value of a property.
    #[doc(hidden)]
    fn sgf_point(point: Point) -> String;

    /// The values of a turn's nodes.
    #[doc(hidden)]
    fn sgf_turn(turn: Self::Turn) -> Vec<String>;

    /// The points on which a turn lays stones of its own.
    #[doc(hidden)]
    fn points(turn: Self::Turn) -> Vec<Point>;
}

/// What is known about a game as a whole, as SGF's root has it. Unknown text is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Header {
    /// The player who began as dark, then the one who began as light.
    pub names: [String; 2],
    /// The tournament or match.
    pub event: String,
    /// The part of that event.
    pub round: String,
    /// In any form.
    pub date: String,
    /// As in `B+Resign`, where `B` is the player who began as dark.
    pub result: String,
    /// A remark on the whole game.
    pub comment: String,
}

impl Header {
    /// A record's header.
    pub fn of<G: Game>(record: &Record<G>) -> Header {
        Header::with_sides(record, record.game.sides_swapped())
    }

    pub(super) fn with_sides<G: Game>(record: &Record<G>, swapped: bool) -> Header {
        let result = match record.result.map(|result| result.swapped_if(swapped)) {
            None => String::new(),
            Some(Outcome::Draw) => "0".into(),
            Some(Outcome::Win(colour)) => {
                let how = record.ending.map_or("", |ending| match ending {
                    Ending::Resignation => "Resign",
                    Ending::Time => "Time",
                    Ending::Forfeit => "Forfeit",
                });
                format!("{}+{how}", letter(colour))
            }
        };
        let [event, round, date, comment] =
            [&record.event, &record.round, &record.date, &record.comment].map(String::clone);
        Header { names: record.names.clone(), event, round, date, result, comment }
    }

    /// The start of a game tree, up to the end of its root node.
    pub(super) fn root(&self, game: &impl Notation, swaps_sides: bool) -> String {
        let properties = [
            ("PB", &self.names[0]),
            ("PW", &self.names[1]),
            ("EV", &self.event),
            ("RO", &self.round),
            ("DT", &self.date),
            ("RE", &self.result),
            ("GC", &self.comment),
        ];
        let mark = if swaps_sides { VERSION_MARK } else { "" };
        let mut text = format!("(;FF[4]CA[UTF-8]{}{mark}", game.sgf_game());
        for (name, value) in properties.into_iter().filter(|(_, value)| !value.is_empty()) {
            text += &format!("{name}[{}]", escape_lines(value).replace('\n', " "));
        }
        text
    }
}

pub(super) fn letter(colour: Colour) -> char {
    match colour {
        Colour::Dark => 'B',
        Colour::Light => 'W',
    }
}

impl<G: Notation> Record<G> {
    /// The game as one SGF game tree in UTF-8. Trees may follow one another in a file.
    pub fn to_sgf(&self) -> String {
        let mut text = Header::of(self).root(&self.game, self.game.sides_swapped());
        if let Some(setup) = self.game.setup() {
            text += &setup_properties::<G>(&Setup::of(|_| None, Colour::Dark), setup);
        }
        text.extend(self.turns().map(|(colour, turn)| turn_nodes::<G>(colour, turn)));
        text + ")"
    }

    /// The position where the record stops, the stone of a half turn included.
    pub fn snapshot(&self) -> Setup {
        let mut stones = self.game.snapshot();
        for point in self.half_turn.into_iter().flat_map(G::points) {
            stones.set(point, Some(stones.to_move));
        }
        stones
    }
}

pub(super) fn turn_nodes<G: Notation>(colour: Colour, turn: G::Turn) -> String {
    G::sgf_turn(turn).iter().map(|value| format!(";{}[{value}]", letter(colour))).collect()
}

/// The properties that make one position of another.
pub(super) fn setup_properties<G: Notation>(before: &Setup, after: &Setup) -> String {
    let stone = |setup: &Setup, point| {
        setup.stones().find(|&(_, at)| at == point).map(|(colour, _)| colour)
    };
    let changed: Vec<_> =
        Point::all().filter(|&point| stone(before, point) != stone(after, point)).collect();
    let mut text = String::new();
    for (name, laid) in [("AE", None), ("AB", Some(Colour::Dark)), ("AW", Some(Colour::Light))] {
        let points = changed.iter().filter(|&&point| stone(after, point) == laid);
        let values: String = points.map(|&point| format!("[{}]", G::sgf_point(point))).collect();
        if !values.is_empty() {
            text += &format!("{name}{values}");
        }
    }
    text + &format!("PL[{}]", letter(after.to_move))
}

/// A value that keeps its line breaks, and no other control character.
pub(super) fn escape_lines(value: &str) -> String {
    let escaped = value.replace('\\', "\\\\").replace(']', "\\]");
    escaped.replace(|c: char| c.is_control() && c != '\n', " ")
}
