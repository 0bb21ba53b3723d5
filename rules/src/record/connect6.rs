//! Connect6 in SGF.

use super::sgf::Notation;
use super::{AnyRecord, Record};
use crate::connect6::{Point, Position, Turn};

/// NCTU6's form, which names its game: a stone a node, in two capitals, column first.
impl Notation for Position {
    fn from_any(record: AnyRecord) -> Option<Record<Self>> {
        if let AnyRecord::Connect6(record) = record { Some(record) } else { None }
    }

    fn sgf_game(&self) -> String {
        "GM[511]SZ[19]".into()
    }

    fn sgf_point(point: Point) -> String {
        [point.column(), point.row()].into_iter().map(|n| char::from(b'A' + n as u8)).collect()
    }

    fn sgf_turn(turn: Turn) -> Vec<String> {
        turn.stones().map(Self::sgf_point).collect()
    }

    fn points(turn: Turn) -> Vec<Point> {
        turn.stones().collect()
    }
}
