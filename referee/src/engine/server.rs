use std::io::{self, BufRead, Read, Write};

use sixfold_rules::connect6::{Position, Turn};
use sixfold_rules::{Colour, Fault, Game, Seat};

use super::{Command, Dialect};

/// Far longer than any command. Whatever sends a longer line is not speaking these protocols.
const LONGEST_LINE: u64 = 4096;

/// Lets a GUI or another referee drive `seat`, in either dialect, until `quit` or the input's end.
/// A line that cannot be obeyed is answered with one that starts with `error`. So is a line of
/// over 4,096 bytes, which also ends the session with an error.
pub fn serve(
    seat: &mut Seat<Position>,
    seed: u64,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let (game, dialect) = Default::default();
    let mut session = Session { seat, seed, dialect, game, played: None };
    loop {
        let mut line = Vec::new();
        let ended = input.by_ref().take(LONGEST_LINE + 1).read_until(b'\n', &mut line)? == 0;
        if line.len() as u64 > LONGEST_LINE && !line.ends_with(b"\n") {
            session.end_game();
            let why = format!("a line of over {LONGEST_LINE} bytes is not a command");
            writeln!(output, "error {why}")?;
            return Err(io::Error::new(io::ErrorKind::InvalidData, why));
        }
        let line = String::from_utf8_lossy(&line);
        if line.contains("@@") {
            session.dialect = Dialect::Sau;
        }
        let reply = match if ended { Ok(Command::Quit) } else { line.parse() } {
            Ok(Command::Quit) => {
                session.end_game();
                return Ok(());
            }
            Ok(command) => session.obey(command),
            Err(_) => Err(format!("{:?} is not a command", line.trim())),
        };
        if let Some(reply) = reply.unwrap_or_else(|why| Some(format!("error {why}"))) {
            writeln!(output, "{reply}")?;
            output.flush()?;
        }
    }
}

struct Session<'a> {
    seat: &'a mut Seat<Position>,
    seed: u64,
    dialect: Dialect,
    game: Position,
    /// The game as it stood after the player's last turn in it.
    played: Option<Position>,
}

impl Session<'_> {
    fn obey(&mut self, command: Command) -> Result<Option<String>, String> {
        match command {
            Command::Name(dialect) => {
                self.dialect = dialect;
                return Ok(Some(format!("name {}", self.seat.name)));
            }
            Command::New { opens } => {
                self.game = Position::default();
                if opens {
                    return self.answer();
                }
            }
            Command::Lay(colour, turn) => self.lay(colour, turn)?,
            Command::Move(turn) => {
                self.lay(self.game.to_move(), turn)?;
                return self.answer();
            }
            Command::Next => return self.answer(),
            Command::End => self.end_game(),
            Command::Quit | Command::Ignored => {}
        }
        Ok(None)
    }

    fn lay(&mut self, colour: Colour, turn: Turn) -> Result<(), String> {
        if colour != self.game.to_move() {
            return Err(format!("it is not {colour}'s turn"));
        }
        self.game.play(turn).map_err(|why| why.to_string())
    }

    fn answer(&mut self) -> Result<Option<String>, String> {
        if self.game.outcome().is_some() {
            return Ok(None);
        }
        let turn = self.choose().map_err(|fault| format!("{}: {fault}", self.seat.name))?;
        self.lay(self.game.to_move(), turn)?;
        self.played = Some(self.game.clone());
        Ok(Some(format!("move {}", self.dialect.spell(turn))))
    }

    fn choose(&mut self) -> Result<Turn, Fault> {
        // ConnectMore sends the whole game again for each turn. To a board it must stay one game.
        let before = self.game.turns().split_last().map(|(_, before)| before);
        if self.played.as_ref().is_none_or(|played| Some(played.turns()) != before) {
            self.end_game();
            self.seat.player.start(&self.game, self.game.to_move(), self.seed)?;
        }
        self.played = None;
        Ok(self.seat.player.choose(&self.game, self.seat.limit)?.turn)
    }

    fn end_game(&mut self) {
        if let Some(played) = self.played.take() {
            self.seat.player.finish(&played);
        }
    }
}
