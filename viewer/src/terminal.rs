//! A board as text.
//!
//! ```
//! use sixfold_rules::connect6::Position;
//! use sixfold_viewer::terminal::{Style, draw};
//!
//! let game: Position = "j10 i9k9".parse()?;
//! assert!(draw(&game, Style::Plain).contains(".(O).(O)."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::io::IsTerminal;
use std::ops::Range;

use sixfold_rules::Colour;

use crate::{Grid, Shape};

/// Whether a drawing may use colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// ASCII only. The last turn stands in brackets.
    Plain,
    /// Stones on wood, in 256 colours.
    Coloured,
}

impl Style {
    /// Coloured if the stream is a terminal that can show it and `NO_COLOR` is not set.
    pub fn of(stream: &impl IsTerminal) -> Style {
        let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        if stream.is_terminal() && !refused { Style::Coloured } else { Style::Plain }
    }

    /// A side's stone, for a legend.
    pub fn stone(self, shape: Shape, colour: Colour) -> String {
        self.on_wood(format!("{}{}{0}", self.padding(), self.cell(shape, Some(colour))))
    }

    fn padding(self) -> &'static str {
        if self == Style::Coloured { " " } else { "" }
    }

    fn cell(self, shape: Shape, stone: Option<Colour>) -> String {
        let side = stone.map_or(2, Colour::index);
        match (self, shape) {
            (Style::Plain, Shape::Square) => ["X", "O", "."][side].into(),
            (Style::Plain, Shape::Rhombus) => ["B", "W", "+"][side].into(),
            (Style::Coloured, _) => self.ink([DARK, LIGHT, GRAIN][side], ["●", "●", "·"][side]),
        }
    }

    fn ink(self, colour: u8, text: &str) -> String {
        match self {
            Style::Plain => text.into(),
            Style::Coloured => format!("\x1b[38;5;{colour}m{text}"),
        }
    }

    fn on_wood(self, line: String) -> String {
        match self {
            Style::Plain => line.trim_end().into(),
            Style::Coloured => format!("\x1b[48;5;{WOOD}m{line}\x1b[0m"),
        }
    }
}

const WOOD: u8 = 137;
const GRAIN: u8 = 237;
const LABEL: u8 = 234;
const DARK: u8 = 16;
const LIGHT: u8 = 231;
const MARK: u8 = 124;
const WINNING: u8 = 34;

/// The board with its coordinates and the last turn marked. Each line ends with a newline.
///
/// Connect6 has row 1 at the bottom. Hex lies as in the AI Wars contest, with dark joining left
/// and right: `y x` is read from the left and top edges, and `c3` from the right and bottom.
pub fn draw<G: Grid>(game: &G, style: Style) -> String {
    let size = game.size();
    let stones = Stones::of(game, style);
    let letter = |index: usize| char::from(b'a' + index as u8);
    let mut lines = Vec::new();
    match G::DESCRIPTION.shape {
        Shape::Square => {
            let letters: String = (0..size).flat_map(|column| [' ', letter(column)]).collect();
            let letters = style.ink(LABEL, &format!("   {letters}    "));
            lines.push(letters.clone());
            for row in (0..size).rev() {
                let left = style.ink(LABEL, &format!("{:3}", row + 1));
                let right = style.ink(LABEL, &format!("{:<3}", row + 1));
                lines.push(left + &stones.line(row * size..(row + 1) * size) + &right);
            }
            lines.push(letters);
        }
        // The labels along an edge take the colour of the side that must reach it.
        Shape::Rhombus => {
            lines.extend(numbers(0..size).map(|digits| style.ink(LIGHT, &digits)));
            for y in 0..size {
                let left = style.ink(DARK, &format!("{y:3}"));
                let right = style.ink(DARK, &format!("{:<3}", letter(y)));
                lines.push(left + &stones.line((0..size).map(|x| x * size + y)) + &right);
            }
            lines.extend(numbers(1..size + 1).map(|digits| style.ink(LIGHT, &digits)));
            let last = lines.len() - 1;
            for (step, line) in lines.iter_mut().enumerate() {
                *line = format!("{}{line}{}", " ".repeat(step), " ".repeat(last - step));
            }
        }
    }
    lines.into_iter().map(|line| style.on_wood(line) + "\n").collect()
}

/// Column numbers. A cell is too narrow for two digits, so the tens get a line above the ones.
fn numbers(range: Range<usize>) -> impl Iterator<Item = String> {
    let line = |digit: fn(usize) -> String| {
        format!("   {}    ", range.clone().map(|n| format!("{:>2}", digit(n))).collect::<String>())
    };
    let tens = (range.end > 10).then(|| line(|n| "1".repeat(n / 10)));
    tens.into_iter().chain([line(|n| (n % 10).to_string())])
}

struct Stones {
    style: Style,
    shape: Shape,
    cells: Vec<Option<Colour>>,
    last: Vec<usize>,
    winning: Vec<usize>,
}

impl Stones {
    fn of<G: Grid>(game: &G, style: Style) -> Stones {
        let (cells, last, winning) = (game.cells(), game.last_cells(), game.winning_cells());
        Stones { style, shape: G::DESCRIPTION.shape, cells, last, winning }
    }

    fn line(&self, cells: impl Iterator<Item = usize>) -> String {
        let mut text = String::new();
        let mut in_brackets = false;
        for cell in cells {
            let marked = self.last.contains(&cell);
            text += &self.gap(in_brackets, marked);
            text += &self.stone(cell);
            in_brackets = marked;
        }
        text + &self.gap(in_brackets, false)
    }

    fn gap(&self, left_marked: bool, right_marked: bool) -> String {
        match (left_marked, right_marked) {
            (false, true) => self.style.ink(MARK, "("),
            (true, false) => self.style.ink(MARK, ")"),
            _ => " ".into(),
        }
    }

    fn stone(&self, cell: usize) -> String {
        let symbol = self.style.cell(self.shape, self.cells[cell]);
        if self.style == Style::Coloured && self.winning.contains(&cell) {
            format!("\x1b[48;5;{WINNING}m{symbol}\x1b[48;5;{WOOD}m")
        } else {
            symbol
        }
    }
}

#[cfg(test)]
mod tests {
    use sixfold_rules::connect6::Position;
    use sixfold_rules::hex;

    use super::*;

    #[test]
    fn a_plain_board_is_ascii_with_the_last_turn_in_brackets() {
        let game: Position = "j10 a1b1".parse().unwrap();
        let text = draw(&game, Style::Plain);
        let lines: Vec<_> = text.lines().collect();
        assert_eq!(lines[0], "    a b c d e f g h i j k l m n o p q r s");
        assert_eq!(lines[10], " 10 . . . . . . . . . X . . . . . . . . . 10");
        assert_eq!(lines[19], "  1(O O). . . . . . . . . . . . . . . . . 1");
        assert!(text.is_ascii() && !text.contains('\x1b'));
    }

    #[test]
    fn hex_is_slanted_and_dark_joins_left_and_right() {
        let size = hex::Size::new(3).unwrap();
        let game = hex::Position::new(size).after("a1 b1 a2 b2 a3").unwrap();
        let picture = "    0 1 2\n   0 B B(B)a\n    1 W W + b\n     2 + + + c\n        1 2 3\n";
        assert_eq!(draw(&game, Style::Plain), picture);
        assert_eq!(game.winning_cells(), [0, 3, 6]);
    }

    #[test]
    fn a_coloured_board_resets_the_terminal_on_every_line() {
        let text = draw(&Position::default(), Style::Coloured);
        assert!(text.lines().all(|line| line.ends_with("\x1b[0m")));
    }
}
