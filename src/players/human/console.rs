//! Questions and answers on a terminal or through a pipe.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};

use sixfold_rules::{Colour, IllegalTurn};
use sixfold_viewer::Grid;
use sixfold_viewer::terminal::{Style, draw};

use super::Typed;

/// A longer line than this is taken in parts, none of which is likely to be a turn.
const LONGEST_LINE: u64 = 4096;

/// Reads standard input, and writes to the stream that it is given.
pub struct Console {
    out: Box<dyn Write>,
    style: Style,
}

/// The answer to a request for a turn.
pub enum Said<T, W> {
    /// A legal turn.
    Turn(T),
    Word(W),
    /// The input has ended.
    Nothing,
}

impl Console {
    pub fn on(stream: impl Write + IsTerminal + 'static) -> Console {
        Console { style: Style::of(&stream), out: Box::new(stream) }
    }

    pub fn say(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.out, "{text}")?;
        self.out.flush()
    }

    pub fn show(&mut self, game: &impl Grid) -> io::Result<()> {
        write!(self.out, "\n{}", draw(game, self.style))
    }

    /// A side's name, after its stone as the board shows it.
    pub fn side<G: Grid>(&self, colour: Colour) -> String {
        format!("{} {colour}", self.style.stone(G::DESCRIPTION.shape, colour))
    }

    /// Asks until `read` accepts a line, and shows why whenever it does not.
    /// `None` if the input ends.
    pub fn ask<T>(
        &mut self,
        prompt: &str,
        mut read: impl FnMut(&str) -> Result<T, String>,
    ) -> io::Result<Option<T>> {
        loop {
            write!(self.out, "{prompt}> ")?;
            self.out.flush()?;
            let mut bytes = Vec::new();
            if io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
                return self.say("").map(|()| None);
            }
            let line = String::from_utf8_lossy(&bytes).replace(char::is_control, " ");
            let line = line.trim_start_matches('\u{FEFF}').trim();
            if !io::stdin().is_terminal() {
                self.say(line)?;
            }
            match read(line) {
                Ok(answer) => return Ok(Some(answer)),
                Err(_) if line.is_empty() => {}
                Err(why) => self.say(why)?,
            }
        }
    }

    /// Asks for a legal turn, or one of `words`.
    pub fn ask_turn<G: Typed, W: Copy>(
        &mut self,
        game: &G,
        words: &[(&str, W)],
    ) -> io::Result<Said<G::Turn, W>> {
        let side = self.side::<G>(game.to_move());
        let mut first_stone = None;
        loop {
            let prompt = match first_stone {
                Some(stone) => format!("{side}, after {stone}"),
                None => side.clone(),
            };
            let said = self.ask(&prompt, |line| {
                match words.iter().find(|(word, _)| line.eq_ignore_ascii_case(word)) {
                    Some(&(_, meaning)) => Ok(Said::Word(meaning)),
                    None => stones(game, first_stone, line).map(Said::Turn),
                }
            })?;
            match said.unwrap_or(Said::Nothing) {
                Said::Turn(half) if game.clone().play(half).is_err() => first_stone = Some(half),
                said => return Ok(said),
            }
        }
    }
}

/// The legal turn, or legal first stone, that a line makes after the stone already given.
fn stones<G: Typed>(game: &G, first_stone: Option<G::Turn>, line: &str) -> Result<G::Turn, String> {
    let typed = game.read_turn(line)?;
    // A whole turn replaces a first stone that was typed by mistake.
    let joined = first_stone.and_then(|first| format!("{first}{typed}").parse().ok());
    let turn = joined.unwrap_or(typed);
    match game.clone().play(turn) {
        Ok(()) | Err(IllegalTurn::StoneCount { expected: 2 }) => Ok(turn),
        Err(why) => Err(format!("Not {}: {why}.", G::spell(typed))),
    }
}
