//! Hex in SGF.

use super::{Position, Turn};
use crate::Setting;
use crate::connect6::Point;
use crate::record::{AnyRecord, Notation, Record};

/// The form of the SGF standard, which HexGui reads.
impl Notation for Position {
    fn from_any(record: AnyRecord) -> Option<Record<Self>> {
        if let AnyRecord::Hex(record) = record { Some(record) } else { None }
    }

    fn setting(&self) -> Setting {
        Setting::Hex { size: self.size(), swap: self.has_swap_rule() }
    }

    fn sgf_game(&self) -> String {
        format!("GM[11]SZ[{}]", self.size())
    }

    fn sgf_point(point: Point) -> String {
        point.to_string()
    }

    fn sgf_turn(turn: Turn) -> Vec<String> {
        vec![turn.to_string()]
    }

    fn points(turn: Turn) -> Vec<Point> {
        turn.cell().into_iter().map(Point::from).collect()
    }
}
