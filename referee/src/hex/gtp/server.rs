use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use sixfold_rules::hex::{Position, Size, Turn};
use sixfold_rules::record::{AnyRecord, RecordFile};
use sixfold_rules::{Colour, Fault, Game, Outcome, Seat, SetUp};

/// Far longer than any command. The rest of a longer line is dropped.
const LINE_BYTES: u64 = 4096;

const COMMANDS: [&str; 15] = [
    "boardsize",
    "clear_board",
    "final_score",
    "genmove",
    "hexgui-analyze_commands",
    "known_command",
    "list_commands",
    "loadsgf",
    "name",
    "play",
    "protocol_version",
    "quit",
    "showboard",
    "undo",
    "version",
];

type Reply = Result<String, String>;

/// Lets HexGui or another referee drive a player over GTP, until `quit` or the input's end.
///
/// The board is that of `start` until `boardsize` says otherwise, and `seat` gives the player for a
/// size. A swap is always accepted, but the player may make one only if `start` has the swap rule.
pub fn serve(
    start: &Position,
    seat: &mut dyn FnMut(&Position) -> Result<Seat<Position>, String>,
    seed: u64,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let first = seat(start).map_err(io::Error::other)?;
    let mut session = Session {
        name: first.name.clone(),
        seat: Some(first),
        make_seat: seat,
        seed,
        may_swap: start.has_swap_rule(),
        game: Position::with_swap_rule(start.size()),
        earlier: Vec::new(),
        started: false,
    };
    while let Some(line) = read_command(&mut input)? {
        let line = lower_case(&line);
        let words: Vec<&str> = line.iter().map(String::as_str).collect();
        let (id, words) = match words.split_first() {
            None => continue,
            Some((id, rest)) if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
            Some(_) => ("", &words[..]),
        };
        match session.obey(words) {
            Ok(text) => write!(output, "={id} {text}\n\n")?,
            Err(why) => write!(output, "?{id} {}\n\n", why.replace('\n', " "))?,
        }
        output.flush()?;
        if words == ["quit"] {
            break;
        }
    }
    session.finish();
    Ok(())
}

/// The next line, without its comment.
fn read_command(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    if input.take(LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if !line.ends_with(b"\n") && input.take(1 << 20).skip_until(b'\n')? == 1 << 20 {
        return Err(io::Error::other("a line of over 1 MiB is not GTP"));
    }
    let line = String::from_utf8_lossy(&line);
    Ok(line.trim_start_matches('\u{feff}').split('#').next().map(str::to_owned))
}

/// A line's words, in lower case but for the name of a file.
fn lower_case(line: &str) -> Vec<String> {
    let mut words = Vec::<String>::new();
    for word in line.split_whitespace() {
        let is_file = words.last().is_some_and(|command| command == "loadsgf");
        words.push(if is_file { word.to_owned() } else { word.to_lowercase() });
    }
    words
}

struct Session<'a> {
    /// `None` after a change of size, until the player is needed.
    seat: Option<Seat<Position>>,
    name: String,
    make_seat: &'a mut dyn FnMut(&Position) -> Result<Seat<Position>, String>,
    seed: u64,
    may_swap: bool,
    game: Position,
    /// What `undo` goes back to.
    earlier: Vec<Position>,
    started: bool,
}

impl Session<'_> {
    fn obey(&mut self, words: &[&str]) -> Reply {
        Ok(match *words {
            ["name"] => format!("sixfold {}", self.name),
            ["version"] => env!("CARGO_PKG_VERSION").to_owned(),
            ["protocol_version"] => "2".to_owned(),
            ["list_commands"] => COMMANDS.join("\n"),
            ["known_command", command] => COMMANDS.contains(&command).to_string(),
            ["hexgui-analyze_commands"] => "string/Show Board/showboard".to_owned(),
            ["showboard"] => format!("\n{}", self.game.board()),
            ["final_score"] => match self.game.outcome() {
                Some(Outcome::Win(Colour::Dark)) => "B+".to_owned(),
                Some(Outcome::Win(Colour::Light)) => "W+".to_owned(),
                _ => return Err("cannot score".to_owned()),
            },
            ["boardsize", width, height] if width != height => {
                return Err("the board must have as many rows as columns".to_owned());
            }
            ["boardsize", size] | ["boardsize", size, _] => {
                self.clear(size.parse::<Size>().map_err(|why| why.to_string())?)
            }
            ["clear_board"] => self.clear(self.game.size()),
            ["loadsgf", file] => self.load(file, usize::MAX)?,
            ["loadsgf", file, before] if let Ok(before) = before.parse() => {
                self.load(file, before)?
            }
            ["play", _, "resign"] | ["quit"] => String::new(),
            ["play", colour, turn] => {
                let turn = if turn == "swap" { Ok(Turn::SwapPieces) } else { turn.parse() };
                self.play(self.turn_of(colour)?, turn.map_err(|why| why.to_string())?)?;
                String::new()
            }
            ["genmove", _] if self.game.outcome().is_some() => "resign".to_owned(),
            ["genmove", colour] => self.generate(self.turn_of(colour)?)?,
            ["undo"] => {
                self.game = self.earlier.pop().ok_or("there is nothing to undo")?;
                String::new()
            }
            [command, ..] if COMMANDS.contains(&command) => {
                return Err(format!("wrong arguments for {command}"));
            }
            _ => return Err("unknown command".to_owned()),
        })
    }

    fn clear(&mut self, size: Size) -> String {
        self.finish();
        if size != self.game.size() {
            self.seat = None;
        }
        self.game = Position::with_swap_rule(size);
        self.earlier.clear();
        String::new()
    }

    /// Takes a file's first game, set-up stones and all, as it stood before one of its turns.
    fn load(&mut self, file: &str, before: usize) -> Reply {
        // The name `-` would mean standard input, on which the commands come.
        let path = if file == "-" { "./-" } else { file };
        let file = RecordFile::open(Path::new(path)).map_err(|why| why.to_string())?;
        let first = file.with_hex_move_lists(Some(self.game.size())).games().next();
        let Some(AnyRecord::Hex(record)) = first.transpose().map_err(|why| why.to_string())? else {
            return Err(format!("{path} is not a game of Hex"));
        };
        self.clear(record.game.size());
        if let Some(setup) = record.game.setup() {
            self.game = self.game.set_up(setup).map_err(|why| why.to_string())?;
        }
        for &turn in record.game.turns().iter().take(before.saturating_sub(1)) {
            self.earlier.push(self.game.clone());
            self.game.play(turn).map_err(|why| why.to_string())?;
        }
        Ok(["black", "white"][self.game.to_move().index()].to_owned())
    }

    /// The game with `colour` to move. A GUI may lay stones in any order, to set up a position.
    fn turn_of(&self, colour: &str) -> Result<Position, String> {
        let colour = match colour {
            "b" | "black" => Colour::Dark,
            "w" | "white" => Colour::Light,
            _ => return Err("the colour is black or white".to_owned()),
        };
        let mut game = self.game.clone();
        if game.to_move() != colour {
            // MoHex and old HexGui say swap-pieces for swap-sides; only who moves next shows it.
            let swapped =
                game.turns().last() == Some(&Turn::SwapPieces) && game.take_back().is_some();
            let turn = if swapped { Turn::SwapSides } else { Turn::Pass };
            game.play(turn).map_err(|why| why.to_string())?;
        }
        Ok(game)
    }

    fn play(&mut self, mut game: Position, turn: Turn) -> Result<(), String> {
        if turn == Turn::Pass {
            return Err("illegal move: Hex has no pass".to_owned());
        }
        game.play(turn).map_err(|why| format!("illegal move: {why}"))?;
        self.earlier.push(std::mem::replace(&mut self.game, game));
        Ok(())
    }

    fn generate(&mut self, game: Position) -> Reply {
        let mut shown = game.clone();
        if game.may_swap() && !self.may_swap {
            shown = Position::new(game.size());
            shown.play(game.turns()[0]).map_err(|why| why.to_string())?;
        }
        let seat = match &mut self.seat {
            Some(seat) => seat,
            none => none.insert((self.make_seat)(&shown)?),
        };
        let started = if self.started {
            Ok(())
        } else {
            seat.player.start(&shown, shown.to_move(), self.seed)
        };
        let answer = started.and_then(|()| seat.player.choose(&shown, seat.limit));
        self.started = answer.is_ok();
        match answer {
            Ok(answer) => self.play(game, answer.turn).map(|()| answer.turn.to_string()),
            Err(Fault::Resigned) => Ok("resign".to_owned()),
            Err(fault) => Err(format!("{}: {fault}", self.name)),
        }
    }

    fn finish(&mut self) {
        if let (true, Some(seat)) = (std::mem::take(&mut self.started), &mut self.seat) {
            seat.player.finish(&self.game);
        }
    }
}
