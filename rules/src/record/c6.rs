//! The form of the Chinese competitions: `{[C6][dark][light][result][date place][event];B(J,10)…}`.

use super::Record;
use super::sgf::letter;
use crate::connect6::Position;
use crate::{Colour, Outcome};

pub(super) const RESULTS: [(&str, Outcome); 3] = [
    ("先手胜", Outcome::Win(Colour::Dark)),
    ("后手胜", Outcome::Win(Colour::Light)),
    ("平局", Outcome::Draw),
];

impl Record<Position> {
    /// The game in the C6 form, on one line.
    pub fn to_c6(&self) -> String {
        let result = RESULTS.iter().find(|(_, outcome)| Some(*outcome) == self.result);
        let [dark, light] = &self.names;
        let mut text = String::from("{[C6]");
        for field in
            [dark.as_str(), light, result.map_or("", |(word, _)| word), &self.date, &self.event]
        {
            // The form has no escapes, so brackets are written full-width.
            let field = field.replace('[', "［").replace(']', "］").replace(char::is_control, " ");
            text += &format!("[{field}]");
        }
        for (colour, turn) in self.turns() {
            for stone in turn.stones() {
                let column = char::from(b'A' + stone.column() as u8);
                text += &format!(";{}({column},{})", letter(colour), stone.row() + 1);
            }
        }
        text + "}"
    }
}
