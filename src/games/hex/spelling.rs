//! How people type a turn of Hex.

use sixfold_rules::{Colour, hex};

use crate::players::human::{Token, Typed, tokens};

impl Typed for hex::Position {
    const SPELLING: &'static str =
        "Type a cell as y x (left and top labels) or as c3 (right and bottom labels).";

    fn aim(colour: Colour) -> &'static str {
        ["join left and right", "join top and bottom"][colour.index()]
    }

    fn spell(turn: hex::Turn) -> String {
        match turn.cell().map(hex::Cell::sideways) {
            Some((y, x)) => format!("{y} {x} ({turn})"),
            None => turn.to_string(),
        }
    }

    fn read_turn(&self, line: &str) -> Result<hex::Turn, String> {
        use Token::{Letter, Number};
        if ["swap", "swap-pieces"].iter().any(|word| line.eq_ignore_ascii_case(word)) {
            return Ok(hex::Turn::SwapPieces);
        }
        let cell = match tokens(line).as_deref() {
            Some(&[Number(y), Number(x)]) => hex::Cell::from_sideways(y, x),
            Some(&[Letter(column), Number(row)] | &[Number(row), Letter(column)]) => {
                row.checked_sub(1).and_then(|row| hex::Cell::new(row, column))
            }
            _ => return Err(format!("That is not a cell. {}", Self::SPELLING)),
        };
        let last = self.size().get() - 1;
        let corner = self.size().cells().last().map(|cell| cell.to_string()).unwrap_or_default();
        let cell = cell.filter(|&cell| self.size().contains(cell)).map(hex::Turn::Stone);
        cell.ok_or(format!(
            "That is off the board, which runs from 0 0 to {last} {last}, or a1 to {corner}."
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(game: &impl Typed, line: &str) -> Option<String> {
        game.read_turn(line).ok().map(|turn| turn.to_string())
    }

    #[test]
    fn in_hex_x_runs_between_darks_edges() {
        let game = hex::Position::new(hex::Size::new(3).unwrap());
        for line in ["0 2", "0,2", "a3", "A 3"] {
            assert_eq!(read(&game, line).as_deref(), Some("a3"), "{line}");
        }
        for line in ["3 0", "d1", "a0", "1", "1 -1", "pass"] {
            assert_eq!(read(&game, line), None, "{line}");
        }
    }
}
