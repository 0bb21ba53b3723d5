//! What the SGF of both games has in common.

use super::{AnyRecord, Ending, Record};
use crate::hex::Size;
use crate::{Colour, Game, Outcome};

/// A game that has records.
pub trait Notation: Game {
    /// The record, if it is of this game.
    fn from_any(record: AnyRecord) -> Option<Record<Self>>;

    #[doc(hidden)]
    fn hex_size(&self) -> Option<Size> {
        None
    }

    /// The root properties that name the game and its board.
    #[doc(hidden)]
    fn sgf_game(&self) -> String;

    /// The nodes after the root.
    #[doc(hidden)]
    fn sgf_nodes(record: &Record<Self>) -> String;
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
        let result = match (self.result, self.ending) {
            (None, _) => String::new(),
            (Some(Outcome::Draw), _) => "0".into(),
            (Some(Outcome::Win(colour)), ending) => {
                let how = ending.map_or("", |ending| match ending {
                    Ending::Resignation => "Resign",
                    Ending::Time => "Time",
                    Ending::Forfeit => "Forfeit",
                });
                format!("{}+{how}", letter(colour))
            }
        };
        let [dark, light] = &self.names;
        let properties = [
            ("PB", dark),
            ("PW", light),
            ("EV", &self.event),
            ("DT", &self.date),
            ("RE", &result),
            ("GC", &self.comment),
        ];
        let mut text = format!("(;FF[4]CA[UTF-8]{}", self.game.sgf_game());
        for (name, value) in properties.into_iter().filter(|(_, value)| !value.is_empty()) {
            text += &format!("{name}[{}]", escape(value));
        }
        text + &G::sgf_nodes(self) + ")"
    }
}

fn escape(value: &str) -> String {
    value.replace('\\', "\\\\").replace(']', "\\]").replace(char::is_control, " ")
}
