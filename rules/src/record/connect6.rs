//! Connect6 in SGF.

use super::sgf::{Notation, letter};
use super::{AnyRecord, Record};
use crate::connect6::Position;

/// NCTU6's form, which names its game: a stone a node, in two capitals, column first.
impl Notation for Position {
    fn from_any(record: AnyRecord) -> Option<Record<Self>> {
        if let AnyRecord::Connect6(record) = record { Some(record) } else { None }
    }

    fn sgf_game(&self) -> String {
        "GM[511]SZ[19]".into()
    }

    fn sgf_nodes(record: &Record<Self>) -> String {
        let mut text = String::new();
        for (colour, turn) in record.turns() {
            for stone in turn.stones() {
                let [column, row] =
                    [stone.column(), stone.row()].map(|n| char::from(b'A' + n as u8));
                text.extend([';', letter(colour), '[', column, row, ']']);
            }
        }
        text
    }
}
