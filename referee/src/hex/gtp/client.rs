use std::time::{Duration, Instant};

use sixfold_rules::hex::{Board, Cell, Position, Turn};
use sixfold_rules::{Answer, Colour, Fault, Game, Player, SetUp};

use crate::engine::{Launch, Process, ProgramError};

/// The time that an engine is given to obey `quit`.
const FAREWELL: Duration = Duration::from_millis(200);

/// A GTP engine as a player. After any fault it is started afresh.
///
/// Programs disagree on what a swap does, so it is told only where stones are.
#[derive(Debug)]
pub struct GtpEngine {
    launch: Launch,
    /// A program that has been started, and not yet spoken to.
    spawned: Option<Process>,
    session: Option<Session>,
}

#[derive(Debug)]
struct Session {
    process: Process,
    /// The engine's own board, when that is known.
    board: Option<Board>,
}

impl GtpEngine {
    /// Starts the program, so that one that cannot run is found before any game.
    pub fn launch(launch: Launch) -> Result<GtpEngine, ProgramError> {
        Ok(GtpEngine { spawned: Some(Process::spawn(&launch.program)?), launch, session: None })
    }

    /// Brings the program up, with `game` on its board.
    fn open(&mut self, game: &Position) -> Result<Session, Fault> {
        let spawned = self.spawned.take().map_or_else(|| Process::spawn(&self.launch.program), Ok);
        let process = spawned.map_err(|why| Fault::Gone(why.to_string()))?;
        let (mut session, deadline) =
            (Session { process, board: None }, after(self.launch.startup));
        let mut lines = self.launch.setup.iter();
        let set_up = lines.try_for_each(|line| session.ask(line, deadline).map(drop));
        match set_up.and_then(|()| session.show(game, deadline)) {
            Ok(()) => Ok(session),
            Err(Fault::Late) => {
                Err(Fault::Gone("no answer to GTP in time; check the option startup".to_owned()))
            }
            Err(fault) => Err(fault),
        }
    }
}

impl Session {
    /// The first line of the answer to a command. Chatter before an answer is passed over.
    fn ask(&mut self, command: &str, deadline: Option<Instant>) -> Result<String, Fault> {
        // An answer given twice must not be taken for this command's.
        self.process.discard_output()?;
        self.process.send(command)?;
        let answer = loop {
            let line = self.process.receive(deadline)?;
            if line.starts_with(['=', '?']) {
                break line;
            }
        };
        while !self.process.receive(deadline)?.is_empty() {}
        match answer.split_at(1) {
            ("=", text) => Ok(text.trim().to_owned()),
            (_, why) => Err(Fault::Gone(format!("it refused {command:?}: {}", why.trim()))),
        }
    }

    /// Brings the engine's board to the game's, adding to it if that is enough.
    fn show(&mut self, game: &Position, deadline: Option<Instant>) -> Result<(), Fault> {
        let (wanted, size) = (game.board(), game.size());
        let leads_there = |known: &Board| {
            let kept =
                |cell| known.stone(cell).is_none() || known.stone(cell) == wanted.stone(cell);
            known.size() == size && size.cells().all(kept)
        };
        let known = match self.board.take().filter(leads_there) {
            Some(known) => known,
            None => {
                self.ask(&format!("boardsize {size} {size}"), deadline)?;
                self.ask("clear_board", deadline)?;
                Board::new(size)
            }
        };
        for cell in stones_in_order(game) {
            if let (None, Some(colour)) = (known.stone(cell), wanted.stone(cell)) {
                self.ask(&format!("play {} {cell}", word(colour)), deadline)?;
            }
        }
        self.board = Some(*wanted);
        Ok(())
    }
}

impl Player<Position> for GtpEngine {
    fn start(&mut self, opening: &Position, _colour: Colour, _seed: u64) -> Result<(), Fault> {
        let running = self.session.take().and_then(|session| {
            let mut session = Session { board: None, ..session };
            session.show(opening, after(self.launch.startup)).ok().map(|()| session)
        });
        self.session = Some(running.map_or_else(|| self.open(opening), Ok)?);
        Ok(())
    }

    fn prepare(&mut self, game: &Position) -> Result<(), Fault> {
        // Any early return drops the session, and so ends the program.
        let mut session = self.session.take().map_or_else(|| self.open(game), Ok)?;
        session.show(game, after(self.launch.startup))?;
        self.session = Some(session);
        Ok(())
    }

    fn choose(&mut self, game: &Position, limit: Option<Duration>) -> Result<Answer<Turn>, Fault> {
        self.prepare(game)?;
        let mut session = self.session.take().expect("the engine has been prepared");
        let deadline = after(limit);
        let answer = session.ask(&format!("genmove {}", word(game.to_move())), deadline)?;
        let turn = match answer.to_lowercase().as_str() {
            "resign" => Err(Fault::Resigned),
            "swap" => Ok(Turn::SwapPieces),
            word => word.parse().map_err(|_| Fault::Garbage(answer.chars().take(40).collect())),
        };
        let mut played = game.clone();
        let laid = matches!(turn, Ok(stone @ Turn::Stone(_)) if played.play(stone).is_ok());
        session.board = laid.then_some(*played.board());
        self.session = Some(session);
        turn.map(Answer::from)
    }
}

impl Drop for GtpEngine {
    fn drop(&mut self) {
        if let Some(mut session) = self.session.take() {
            session.ask("quit", after(Some(FAREWELL))).ok();
        }
    }
}

/// Where each stone now lies, the first laid first.
fn stones_in_order(game: &Position) -> Vec<Cell> {
    let set_up = game.setup().into_iter().flat_map(|setup| setup.stones()).map(|(_, at)| at.into());
    let mut cells: Vec<Cell> =
        set_up.chain(game.turns().iter().filter_map(|turn| turn.cell())).collect();
    if game.turns().contains(&Turn::SwapPieces) {
        cells[0] = cells[0].mirrored();
    }
    cells
}

fn word(colour: Colour) -> &'static str {
    ["b", "w"][colour.index()]
}

fn after(time: Option<Duration>) -> Option<Instant> {
    time.map(|time| Instant::now() + time)
}
