//! The ways in which people type a turn.

use sixfold_rules::{Colour, connect6, hex};
use sixfold_viewer::Study;

/// A game whose turns a person can type.
pub trait Typed: Study {
    /// How to type a turn.
    const SPELLING: &'static str;

    /// What a side is trying to do.
    fn aim(colour: Colour) -> &'static str;

    /// A turn as a person would type it.
    fn spell(turn: Self::Turn) -> String;

    /// The turn that a line means, which may be only its first stone, or why it means none.
    fn read_turn(&self, line: &str) -> Result<Self::Turn, String>;
}

#[derive(Clone, Copy)]
enum Token {
    /// From 0, for `a`.
    Letter(usize),
    Number(usize),
}

/// The letters and numbers of a line, whatever punctuation parts them.
fn tokens(line: &str) -> Option<Vec<Token>> {
    let mut tokens = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let length = match first {
            // The contest's protocol runs its numbers together: 0912 is row 9, column 12.
            '0'..='9' if digits % 2 == 0 && digits <= 8 => 2,
            _ => digits.max(first.len_utf8()),
        };
        match first.to_ascii_lowercase() {
            '0'..='9' => tokens.push(Token::Number(rest[..length].parse().ok()?)),
            letter @ 'a'..='z' => tokens.push(Token::Letter(letter as usize - 'a' as usize)),
            '-' if tokens.is_empty() || line.contains(" -") => return None,
            other if other.is_alphanumeric() => return None,
            _ => {}
        }
        rest = &rest[length..];
    }
    Some(tokens)
}

impl Typed for connect6::Position {
    const SPELLING: &'static str =
        "Type points as j10, JJ or 10 10 (row, column): two on a line, or one by one.";

    fn aim(_colour: Colour) -> &'static str {
        "make six in a line"
    }

    fn spell(turn: connect6::Turn) -> String {
        turn.stones().map(|stone| stone.to_string()).collect::<Vec<_>>().join(" ")
    }

    fn read_turn(&self, line: &str) -> Result<connect6::Turn, String> {
        use Token::{Letter, Number};
        let point = |pair: [Token; 2]| {
            let (row, column) = match pair {
                [Letter(column), Number(row)] | [Number(row), Letter(column)] => {
                    (row.checked_sub(1), Some(column))
                }
                [Letter(column), Letter(row)] => (Some(row), Some(column)),
                [Number(row), Number(column)] => (row.checked_sub(1), column.checked_sub(1)),
            };
            let point = row.zip(column).and_then(|(row, column)| connect6::Point::new(row, column));
            point.ok_or("That is off the board, which runs from a1 to s19.")
        };
        match tokens(line).as_deref() {
            Some(&[a, b]) => Ok(connect6::Turn::One(point([a, b])?)),
            Some(&[a, b, c, d]) => Ok(connect6::Turn::Two(point([a, b])?, point([c, d])?)),
            _ => Err(format!("That is not a turn. {}", Self::SPELLING)),
        }
    }
}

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
    fn connect6_points_are_read_in_every_usual_spelling() {
        let game = connect6::Position::default();
        for line in ["c12", "C 12", "(C,12)", "12c", "CL", "12 3", "12,03", "1203", "c-12"] {
            assert_eq!(read(&game, line).as_deref(), Some("c12"), "{line}");
        }
        for line in ["c12d4", "c12 d4", "C12, D4", "CLDD", "12030404", "12 3 4 4", "c12-d4"] {
            assert_eq!(read(&game, line).as_deref(), Some("c12d4"), "{line}");
        }
        for line in ["c", "t1", "a20", "a0", "0 1", "-1 2", "a1b1c1", "é1", "a99999999999999999999"]
        {
            assert_eq!(read(&game, line), None, "{line}");
        }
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
