use std::time::{Duration, Instant};

use sixfold_rules::connect6::{Point, Position, Turn};
use sixfold_rules::{Answer, Colour, Fault, Game, Player, SetUp};

use super::{Dialect, Launch, Process, ProgramError, read_move};

const COLOUR_WORDS: [&str; 2] = ["black", "white"];

/// How long an engine with no limit on its start-up may take to give its name between turns.
const PING_PATIENCE: Duration = Duration::from_secs(10);

/// A Connect6 engine as a player. After any fault it is started afresh for its next game.
#[derive(Debug)]
pub struct Engine {
    launch: Launch,
    dialect: Dialect,
    process: Option<Process>,
    /// The turns on the engine's own board, once it has played in this game.
    known: Option<Vec<Turn>>,
    /// The game that it has been prepared for, and the line that will start it thinking.
    prepared: Option<(Vec<Turn>, String)>,
    /// The line in which it gives its name, for as long as it is willing to repeat it.
    greeting: Option<String>,
}

impl Engine {
    /// Starts the program, so that one that cannot run is found before any game.
    pub fn launch(launch: Launch, dialect: Dialect) -> Result<Engine, ProgramError> {
        let mut process = Process::spawn(&launch.program)?;
        // One that has died already is found out when its game starts.
        let alive = launch.setup.iter().all(|line| process.send(line).is_ok());
        let process = alive.then_some(process);
        Ok(Engine { launch, dialect, process, known: None, prepared: None, greeting: None })
    }

    fn question(&self) -> &'static str {
        if self.dialect == Dialect::Sau { "name?" } else { "name" }
    }

    /// Asks the engine's name, to learn that it is listening.
    fn greet(&mut self, mut process: Process) -> Result<Process, Fault> {
        let deadline = self.launch.startup.map(|startup| Instant::now() + startup);
        let question = self.question();
        process.send(question)?;
        loop {
            match process.receive(deadline) {
                Ok(line) if line.split_whitespace().next() == Some("name") => {
                    self.greeting = Some(line);
                    return Ok(process);
                }
                Ok(_chatter) => {}
                Err(Fault::Late) => {
                    return Err(Fault::Gone(format!(
                        "no answer to {question:?} in time; check the options protocol and startup"
                    )));
                }
                Err(fault) => return Err(fault),
            }
        }
    }

    /// Asks the name again, and drops all that comes before the answer. The engine has then done
    /// with its last turn, and nothing that it said about that one can be taken for its next.
    fn ping(&mut self, process: &mut Process) -> Result<(), Fault> {
        let Some(greeting) = self.greeting.take() else { return process.discard_output() };
        let deadline = Instant::now() + self.launch.startup.unwrap_or(PING_PATIENCE);
        process.send(self.question())?;
        loop {
            match process.receive(Some(deadline)) {
                // Chatter with no line end may stand before the name.
                Ok(line) if line.starts_with("name ") || line.ends_with(&greeting) => break,
                Ok(_stale) => {}
                Err(Fault::Late) => return Ok(()),
                Err(fault) => return Err(fault),
            }
        }
        self.greeting = Some(greeting);
        Ok(())
    }

    fn restart(&mut self) -> Result<Process, Fault> {
        let spawned = Process::spawn(&self.launch.program);
        let mut process = spawned.map_err(|why| Fault::Gone(why.to_string()))?;
        self.launch.setup.iter().try_for_each(|line| process.send(line))?;
        self.greet(process)
    }

    /// The lines that bring the engine's board to `turns`, and ask for an answer.
    fn request(&self, turns: &[Turn]) -> Result<Vec<String>, Fault> {
        let line = |word: &str, turn: Turn| format!("{word} {}", self.dialect.spell(turn));
        Ok(match (turns, self.dialect) {
            ([], _) => vec!["new black".to_owned()],
            ([before @ .., last], _) if self.known.as_deref() == Some(before) => {
                vec![line("move", *last)]
            }
            ([first], _) => vec!["new white".to_owned(), line("move", *first)],
            (_, Dialect::Cloudict) => {
                let laid =
                    COLOUR_WORDS.iter().cycle().zip(turns).map(|(word, turn)| line(word, *turn));
                ["new xxx".to_owned()].into_iter().chain(laid).chain(["next".to_owned()]).collect()
            }
            (_, Dialect::Sau) => {
                return Err(Fault::Gone("an SAU engine cannot be given a position".to_owned()));
            }
        })
    }
}

impl Player<Position> for Engine {
    fn start(&mut self, opening: &Position, _colour: Colour, _seed: u64) -> Result<(), Fault> {
        if opening.setup().is_some() {
            return Err(Fault::Gone(
                "its protocol has no set-up stones; choose another player".into(),
            ));
        }
        (self.known, self.prepared) = (None, None);
        // Some engines end with their game, which is no reason to lose the next.
        let running = self.process.take().and_then(|process| self.greet(process).ok());
        self.process = Some(running.map_or_else(|| self.restart(), Ok)?);
        Ok(())
    }

    fn prepare(&mut self, game: &Position) -> Result<(), Fault> {
        self.prepared = None;
        // Any early return drops the process, and so ends it.
        let mut process = self.process.take().map_or_else(|| self.restart(), Ok)?;
        let request = self.request(game.turns());
        self.known = None;
        let mut lines = request?;
        let go = lines.pop().expect("a request ends with the line that asks for a turn");
        lines.iter().try_for_each(|line| process.send(line))?;
        self.ping(&mut process)?;
        self.process = Some(process);
        self.prepared = Some((game.turns().to_vec(), go));
        Ok(())
    }

    fn choose(&mut self, game: &Position, limit: Option<Duration>) -> Result<Answer<Turn>, Fault> {
        if self.prepared.as_ref().is_none_or(|(turns, _)| turns != game.turns()) {
            self.prepare(game)?;
        }
        let ready = self.process.take().zip(self.prepared.take());
        let (mut process, (_, go)) = ready.expect("the engine has been prepared");
        let deadline = limit.map(|limit| Instant::now() + limit);
        process.send(&go)?;
        let turn = loop {
            if let Some(turn) = read_move(&process.receive(deadline)?) {
                break untangle(turn?, game, self.dialect);
            }
        };
        self.process = Some(process);
        self.known = Some([game.turns(), &[turn]].concat());
        Ok(turn.into())
    }

    fn finish(&mut self, game: &Position) {
        if let (Dialect::Sau, Some(process)) = (self.dialect, &mut self.process) {
            let line = match game.outcome() {
                Some(sixfold_rules::Outcome::Win(winner)) => {
                    format!("end {}", COLOUR_WORDS[winner.index()])
                }
                _ => "end".to_owned(),
            };
            process.send(&line).ok();
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if let Some(mut process) = self.process.take()
            && process.send("quit").is_ok()
        {
            process.await_exit();
        }
    }
}

/// Cloudict prints a lone stone row first, and other engines do not. In mid-game a lone stone is
/// legal only if it wins, which tells the two apart.
fn untangle(turn: Turn, game: &Position, dialect: Dialect) -> Turn {
    let (Turn::One(stone), Dialect::Cloudict) = (turn, dialect) else { return turn };
    let board = game.board();
    let wins =
        |point: Point| board.stone(point).is_none() && board.makes_six(point, game.to_move());
    match Point::new(stone.column(), stone.row()) {
        Some(swapped) if wins(swapped) && !wins(stone) => Turn::One(swapped),
        _ => turn,
    }
}
