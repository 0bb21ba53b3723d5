//! How people type a turn of Connect6.

use sixfold_rules::{Colour, connect6};

use crate::players::human::{Token, Typed, tokens};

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
}
