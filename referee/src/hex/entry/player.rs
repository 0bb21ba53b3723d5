use std::sync::Arc;
use std::time::{Duration, Instant};

use sixfold_rules::hex::{Cell, Position, Size, Turn};
use sixfold_rules::{Answer, Colour, Fault, Game, Player};
use tempfile::TempDir;

use super::Entry;
use crate::engine::{Process, Program};

const STARTUP: Duration = Duration::from_secs(30);

/// An entry at play. Each game has a new process and working folder, so statics last for a game.
///
/// The contest's first player, blue, joins left and right: the entry sees the board sideways.
#[derive(Debug)]
pub struct EntryPlayer {
    entry: Arc<Entry>,
    megabytes: u32,
    running: Option<(Process, TempDir)>,
}

impl EntryPlayer {
    /// The memory that an entry gets, unless it is given another limit.
    pub const USUAL_MEGABYTES: u32 = 512;

    /// A player whose process may take `megabytes` of memory.
    pub fn new(entry: Arc<Entry>, megabytes: u32) -> EntryPlayer {
        EntryPlayer { entry, megabytes, running: None }
    }
}

impl Player<Position> for EntryPlayer {
    fn start(&mut self, opening: &Position, _colour: Colour, seed: u64) -> Result<(), Fault> {
        self.running = None;
        if opening.size() != Size::CONTEST {
            return Err(Fault::Gone("an entry plays only on 14×14".to_owned()));
        }
        let folder = TempDir::new().map_err(|why| Fault::Gone(why.to_string()))?;
        let program = Program {
            path: self.entry.program(),
            arguments: [seed as u32, self.megabytes].map(|word| word.to_string().into()).into(),
            folder: Some(folder.path().to_owned()),
        };
        let mut process = Process::spawn(&program).map_err(|why| Fault::Gone(why.to_string()))?;
        process.receive(Some(Instant::now() + STARTUP))?;
        self.running = Some((process, folder));
        Ok(())
    }

    fn choose(&mut self, game: &Position, limit: Option<Duration>) -> Result<Answer<Turn>, Fault> {
        let deadline = limit.map(|limit| Instant::now() + limit);
        // Any early return drops the process, and so ends it.
        let gone = || Fault::Gone("the entry is not running".to_owned());
        let (mut process, folder) = self.running.take().ok_or_else(gone)?;
        process.send(&request(game))?;
        let answer = process.receive(deadline)?;
        self.running = Some((process, folder));
        read_answer(&answer, game).map(|cell| Turn::Stone(cell).into())
    }

    fn finish(&mut self, _game: &Position) {
        self.running = None;
    }
}

fn request(game: &Position) -> String {
    let digit = |stone| match stone {
        None => '0',
        Some(Colour::Dark) => '1',
        Some(Colour::Light) => '2',
    };
    let sideways = game.size().cells().map(|cell| game.board().stone(cell.mirrored()));
    [Some(game.to_move())].into_iter().chain(sideways).map(digit).collect()
}

/// The cell of an answer. An illegal one is named here, in the numbers that its author knows.
fn read_answer(answer: &str, game: &Position) -> Result<Cell, Fault> {
    let garbage = || Fault::Garbage(answer.chars().take(40).collect());
    let (y, x) = answer.split_once(' ').ok_or_else(garbage)?;
    let (Ok(y), Ok(x)) = (y.parse::<isize>(), x.parse::<isize>()) else { return Err(garbage()) };
    let illegal = |why| Fault::Illegal(format!("row {y}, column {x} is {why}"));
    match Cell::from_sideways(y as usize, x as usize).filter(|&cell| game.size().contains(cell)) {
        None => Err(illegal("off the board")),
        Some(cell) if game.board().stone(cell).is_some() => Err(illegal("already taken")),
        Some(cell) => Ok(cell),
    }
}
