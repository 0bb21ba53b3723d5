//! The lines of the Cloudict and SAU protocols.

use std::str::FromStr;

use sixfold_rules::connect6::{Point, Turn};
use sixfold_rules::{Colour, Fault};

/// Enough of a line to recognise it by.
const QUOTED_CHARS: usize = 40;

/// The two text protocols of Connect6 engines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// Cloudict and the ConnectMore GUI.
    #[default]
    Cloudict,
    /// The SAU game platform, which cannot set up a position.
    Sau,
}

impl FromStr for Dialect {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Dialect, Self::Err> {
        match text.to_lowercase().as_str() {
            "cloudict" => Ok(Dialect::Cloudict),
            "sau" => Ok(Dialect::Sau),
            _ => Err("expected cloudict or sau"),
        }
    }
}

impl Dialect {
    /// A turn as four characters. A lone stone is doubled, which reads the same in every engine.
    pub fn spell(self, turn: Turn) -> String {
        let letter = |index: usize| char::from(b'A' + index as u8);
        let spell = |point: Point| String::from_iter([point.column(), point.row()].map(letter));
        match (turn, self) {
            (Turn::Two(first, second), _) => spell(first) + &spell(second),
            (Turn::One(stone), Dialect::Cloudict) => spell(stone).repeat(2),
            (Turn::One(stone), Dialect::Sau) => spell(stone) + "@@",
        }
    }
}

/// A line sent to an engine, in either dialect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// The question of its name, whose spelling shows the dialect.
    Name(Dialect),
    /// A new game, in which the engine lays the first stone or waits.
    New {
        /// The engine lays the first stone.
        opens: bool,
    },
    /// A turn of a position that is being set up.
    Lay(Colour, Turn),
    /// The opponent's turn, to be answered.
    Move(Turn),
    /// A request for the turn of the side to move.
    Next,
    /// The game is over.
    End,
    /// The engine should exit.
    Quit,
    /// A line that asks nothing of us: blank, or a setting of some other engine's search.
    Ignored,
}

impl FromStr for Command {
    type Err = Fault;

    fn from_str(line: &str) -> Result<Command, Fault> {
        let line = line.trim_start_matches('\u{feff}').trim().to_lowercase();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        let rest = rest.trim();
        Ok(match word {
            "name" => Command::Name(Dialect::Cloudict),
            "name?" => Command::Name(Dialect::Sau),
            "new" => Command::New { opens: rest == "black" },
            "black" => Command::Lay(Colour::Dark, read_turn(rest)?),
            "white" => Command::Lay(Colour::Light, read_turn(rest)?),
            "move" => Command::Move(read_turn(rest)?),
            "next" => Command::Next,
            "end" => Command::End,
            "quit" | "exit" => Command::Quit,
            "" | "depth" | "vcf" | "unvcf" | "error" => Command::Ignored,
            _ => return Err(garbage(&line)),
        })
    }
}

/// The turn in a line that an engine printed, or `None` if the line is chatter.
pub fn read_move(line: &str) -> Option<Result<Turn, Fault>> {
    line.strip_prefix("move ").map(|letters| read_turn(letters.trim()))
}

fn read_turn(letters: &str) -> Result<Turn, Fault> {
    let point = |column: u8, row: u8| {
        if !(column.is_ascii_alphabetic() && row.is_ascii_alphabetic()) {
            return Err(garbage(letters));
        }
        let index = |letter: u8| usize::from(letter.to_ascii_uppercase() - b'A');
        Point::new(index(row), index(column))
            .ok_or_else(|| Fault::Illegal(format!("{letters:?} is off the board")))
    };
    match *letters.as_bytes() {
        [column, row] | [column, row, b'@', b'@'] => Ok(Turn::One(point(column, row)?)),
        [a, b, c, d] => {
            let (first, second) = (point(a, b)?, point(c, d)?);
            Ok(if first == second { Turn::One(first) } else { Turn::Two(first, second) })
        }
        _ => Err(garbage(letters)),
    }
}

fn garbage(text: &str) -> Fault {
    Fault::Garbage(format!("{:?}", String::from_iter(text.chars().take(QUOTED_CHARS))))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn only_a_line_that_starts_with_move_is_a_move() {
        let read = |line| read_move(line).map(|turn| turn.map(|turn| turn.to_string()));
        for line in ["move AS", "move ASAS", "move AS@@", "move as \r"] {
            assert_eq!(read(line), Some(Ok("a19".to_owned())), "{line:?}");
        }
        assert_eq!(read("move IJKB"), Some(Ok("i10k2".to_owned())));
        for line in ["", "   move XXXX - tell the engine", "moves 3", "best move JJKK"] {
            assert_eq!(read(line), None, "{line:?}");
        }
        assert!(matches!(read("move JJTA"), Some(Err(Fault::Illegal(_)))));
        for line in ["move ", "move JJK", "move 1010", "move @@JJ", "move éé"] {
            assert!(matches!(read(line), Some(Err(Fault::Garbage(_)))), "{line:?}");
        }
    }

    fn any_turn() -> impl Strategy<Value = Turn> {
        let point = || (0..19usize, 0..19usize).prop_map(|(r, c)| Point::new(r, c).unwrap());
        (point(), proptest::option::of(point())).prop_map(|(first, second)| {
            let second = second.filter(|&second| second != first);
            second.map_or(Turn::One(first), |second| Turn::Two(first, second))
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(6),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn every_turn_is_read_as_it_was_spelt(turn in any_turn()) {
            for dialect in [Dialect::Cloudict, Dialect::Sau] {
                let line = format!("move {}", dialect.spell(turn));
                prop_assert_eq!(read_move(&line), Some(Ok(turn)));
                prop_assert_eq!(line.parse(), Ok(Command::Move(turn)));
            }
        }

        #[test]
        fn any_line_is_read_or_refused_briefly(
            line in "(move |black |new |)([A-Za-z@]{0,5}|\\PC{0,200})"
        ) {
            if let Some(Ok(turn)) = read_move(&line) {
                let letters = line["move ".len()..].trim().to_uppercase();
                prop_assert!(letters.starts_with(Dialect::Sau.spell(turn).trim_end_matches('@')));
            }
            if let Err(fault) = line.parse::<Command>() {
                prop_assert!(fault.to_string().len() < 500);
            }
        }
    }
}
