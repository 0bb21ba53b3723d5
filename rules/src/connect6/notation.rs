//! Connect6 in SGF.

use super::{Point, Position, Turn};
use crate::Setting;
use crate::record::{AnyRecord, Notation, Record};

/// NCTU6's form, which names its game: a stone a node, in two capitals, column first.
impl Notation for Position {
    fn from_any(record: AnyRecord) -> Option<Record<Self>> {
        if let AnyRecord::Connect6(record) = record { Some(record) } else { None }
    }

    fn setting(&self) -> Setting {
        Setting::Connect6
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
