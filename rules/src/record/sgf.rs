//! What the SGF of both games has in common.

use serde::{Deserialize, Serialize};

use super::properties::printable;
use super::{AnyRecord, Ending, Record};
use crate::connect6::Point;
use crate::hex;
use crate::{Colour, Game, Outcome, SetUp, Setting, Setup};

/// Marks a game whose `RE` names the winner as `PB` and `PW` do, even after a swap of sides.
/// Version 1 had no `AP` at all, and named the winner's stones.
const VERSION_MARK: &str = "sixfold:2";

/// What `RU` says of a game of Hex with the swap rule.
const SWAP_RULE: &str = "Swap";

/// A game that has records.
pub trait Notation: Game + SetUp {
    /// The record, if it is of this game.
    fn from_any(record: AnyRecord) -> Option<Record<Self>>;

    /// The game and its board.
    fn setting(&self) -> Setting;

    /// The root properties that name the game and its board.
    fn sgf_game(&self) -> String;

    /// A point, as the value of a property.
    fn sgf_point(point: Point) -> String;

    /// The values of a turn's nodes.
    fn sgf_turn(turn: Self::Turn) -> Vec<String>;

    /// The points on which a turn lays stones of its own.
    fn points(turn: Self::Turn) -> Vec<Point>;
}

/// What is known about a game as a whole, as SGF's root has it. Unknown text is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    /// The player who began as dark, then the one who began as light.
    pub(crate) names: [String; 2],
    /// The tournament or match.
    pub(crate) event: String,
    /// The part of that event.
    pub(crate) round: String,
    /// In any form.
    pub(crate) date: String,
    /// As in `B+Resign`, where `B` is the player who began as dark.
    pub(crate) result: String,
    /// A remark on the whole game, on any number of lines.
    pub(crate) comment: String,
    /// The rules that were played by.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) rules: String,
    /// The program that made the record.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) application: String,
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
            [&record.event, &record.round, &record.date, &record.comment]
                .map(|text| one_line(text));
        let names = record.names.clone();
        Header { names, event, round, date, result, comment, ..Header::default() }
    }

    /// The start of a game tree, up to the end of its root's header.
    pub(super) fn root(&self, game: &impl Notation, has_turn: impl Fn(&str) -> bool) -> String {
        let [swaps_sides, swaps_pieces] =
            [hex::Turn::SwapSides, hex::Turn::SwapPieces].map(|swap| has_turn(&swap.to_string()));
        let application = match self.application.as_str() {
            "" if swaps_sides => VERSION_MARK,
            application => application,
        };
        let shows_rule = swaps_sides || swaps_pieces || names_swap_rule(&self.rules);
        let rules = match self.rules.as_str() {
            rules if shows_rule || !matches!(game.setting(), Setting::Hex { swap: true, .. }) => {
                rules.to_owned()
            }
            "" => SWAP_RULE.to_owned(),
            rules => format!("{rules}, {SWAP_RULE}"),
        };
        let properties = [
            ("AP", one_line(application)),
            ("RU", one_line(&rules)),
            ("PB", one_line(&self.names[0])),
            ("PW", one_line(&self.names[1])),
            ("EV", one_line(&self.event)),
            ("RO", one_line(&self.round)),
            ("DT", one_line(&self.date)),
            ("RE", one_line(&self.result)),
            ("GC", self.comment.clone()),
        ];
        let mut text = format!("(;FF[4]CA[UTF-8]{}", game.sgf_game());
        for (name, value) in properties.into_iter().filter(|(_, value)| !value.is_empty()) {
            text += &format!("{name}[{}]", escape_lines(&value));
        }
        text
    }
}

/// Whether the value of `RU` says that the second player may swap.
pub(super) fn names_swap_rule(rules: &str) -> bool {
    rules.to_lowercase().split(',').any(|rule| {
        let has = |words: &[&str]| rule.split([' ', '-', '_']).any(|word| words.contains(&word));
        has(&["swap", "pie"]) && !has(&["no", "without", "off"])
    })
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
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
        // Only the second turn can be a swap.
        let second = self.game.turns().get(1).map(ToString::to_string);
        let mut text = Header::of(self).root(&self.game, |swap| second.as_deref() == Some(swap));
        if let Some(setup) = self.game.setup() {
            text += &setup_properties::<G>(&empty_board(), setup);
        }
        text.extend(self.turns().flat_map(|(colour, turn)| turn_nodes::<G>(colour, turn)));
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

pub(super) fn turn_nodes<G: Notation>(colour: Colour, turn: G::Turn) -> Vec<String> {
    G::sgf_turn(turn).iter().map(|value| format!(";{}[{value}]", letter(colour))).collect()
}

pub(super) fn empty_board() -> Setup {
    Setup { dark: Vec::new(), light: Vec::new(), to_move: Colour::Dark }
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

/// Text as a value, with its line breaks.
pub(super) fn escape_lines(value: &str) -> String {
    value.replace('\\', "\\\\").replace(']', "\\]").chars().map(printable).collect()
}
