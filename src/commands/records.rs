//! `sixfold records`: convert and check game records.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;
use sixfold_rules::record::{AnyRecord, Record, RecordFile, Refusal};
use sixfold_rules::{Game, hex};

use crate::games::Supported;
use crate::options::Options;

/// Convert and check game records: SGF, the Chinese C6 form and move lists
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold records check games.sgf
  sixfold records convert games.sgf --to moves")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print every legal game in another form, a game a line
    #[command(after_help = "Example:\n  sixfold records convert games.txt --to sgf > games.sgf")]
    Convert {
        #[command(flatten)]
        input: Input,
        /// The form to write
        #[arg(long, value_enum, ignore_case = true)]
        to: Form,
    },
    /// Replay every game by the rules, and say how it ended or why it is refused
    #[command(after_help = "Example:\n  sixfold records check games.sgf more.txt")]
    Check {
        #[command(flatten)]
        input: Input,
        /// Print only the refusals and the count
        #[arg(long, short)]
        quiet: bool,
    },
}

#[derive(clap::Args)]
struct Input {
    /// Files in any form, told by content; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// With --game hex, the board of a move list
    #[arg(long, default_value_t, value_name = "N")]
    size: hex::Size,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Form {
    Moves,
    Sgf,
    C6,
}

pub fn run(args: Args, options: &Options) -> Result<ExitCode> {
    let mut out = BufWriter::new(io::stdout().lock());
    let code = match args.action {
        Action::Convert { input, to } => convert(&input, to, options, &mut out)?,
        Action::Check { input, quiet } => check(&input, quiet, options, &mut out)?,
    };
    out.flush()?;
    Ok(code)
}

impl Input {
    /// Visits each game with its file and number. Returns whether every file could be read.
    fn each_game(
        &self,
        options: &Options,
        mut visit: impl FnMut(&str, usize, Result<AnyRecord, Refusal>) -> Result<()>,
    ) -> Result<bool> {
        let hex_size = with_game!(options.game, G => G::move_list_size(self.size));
        let mut all_read = true;
        for path in &self.files {
            match RecordFile::open(path) {
                Ok(file) => {
                    let name = path.to_string_lossy();
                    for (number, game) in (1..).zip(file.with_hex_move_lists(hex_size).games()) {
                        game.iter().for_each(|game| warn_of_caveat(&name, number, game));
                        visit(&name, number, game)?;
                    }
                }
                Err(why) => {
                    eprintln!("error: {why}");
                    all_read = false;
                }
            }
        }
        Ok(all_read)
    }
}

/// Tells the user what the reader had to guess.
pub fn warn_of_caveat(file: &str, number: usize, game: &AnyRecord) {
    if let Some(caveat) = with_record!(game, record => &record.caveat) {
        eprintln!("warning: {file}: game {number}: {caveat}");
    }
}

/// The record in a form, or why it has none.
fn written<G: Supported>(record: &Record<G>, to: Form) -> Result<String, &'static str> {
    match to {
        Form::Sgf => Ok(record.to_sgf()),
        _ if record.game.setup().is_some() => Err("has set-up stones, which only SGF can hold"),
        Form::Moves => Ok(record.to_moves()),
        Form::C6 => G::to_c6(record).ok_or("is Hex, which has no C6 form"),
    }
}

fn convert(input: &Input, to: Form, options: &Options, out: &mut impl Write) -> Result<ExitCode> {
    let mut all_written = true;
    let mut games = Vec::new();
    let all_read = input.each_game(options, |file, number, game| {
        let text = game.map_err(|refusal| refusal.to_string()).and_then(|game| {
            let text = with_record!(game, record => written(&record, to));
            text.map_err(|why| format!("{file}: game {number} {why}; use --to sgf"))
        });
        match text {
            Ok(text) if options.json => games.push(text),
            Ok(text) => writeln!(out, "{text}")?,
            Err(why) => {
                eprintln!("error: {why}");
                all_written = false;
            }
        }
        Ok(())
    })?;
    if options.json {
        writeln!(out, "{}", serde_json::json!({ "games": games }))?;
    }
    Ok(if all_read && all_written { ExitCode::SUCCESS } else { crate::CANNOT_RUN.into() })
}

/// A legal game, as `check` reports it.
#[derive(Serialize)]
struct Checked {
    file: String,
    game: usize,
    kind: &'static str,
    names: [String; 2],
    turns: usize,
    result: String,
}

impl Checked {
    fn new<G: Game>(file: &str, game: usize, record: Record<G>) -> Checked {
        let (turns, result) = (record.turns().count(), record.verdict());
        Checked { file: file.to_owned(), game, kind: G::NAME, names: record.names, turns, result }
    }

    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{}: game {}: {}, ", self.file, self.game, self.kind)?;
        if self.names.iter().any(|name| !name.is_empty()) {
            write!(out, "{} v {}, ", self.names[0], self.names[1])?;
        }
        writeln!(out, "{}, {}", count(self.turns, "turn"), self.result)
    }
}

#[derive(Default, Serialize)]
struct Findings {
    legal: usize,
    games: Vec<Checked>,
    refused: Vec<Refusal>,
}

fn check(input: &Input, quiet: bool, options: &Options, out: &mut impl Write) -> Result<ExitCode> {
    let mut findings = Findings::default();
    let mut refused = 0;
    let all_read = input.each_game(options, |file, number, game| {
        let checked =
            game.map(|game| with_record!(game, record => Checked::new(file, number, record)));
        *(if checked.is_ok() { &mut findings.legal } else { &mut refused }) += 1;
        match checked {
            Ok(_) if quiet => {}
            Ok(checked) if options.json => findings.games.push(checked),
            Ok(checked) => checked.print(out)?,
            Err(refusal) if options.json => findings.refused.push(refusal),
            Err(refusal) => {
                out.flush()?;
                eprintln!("error: {refusal}");
            }
        }
        Ok(())
    })?;
    if options.json {
        writeln!(out, "{}", serde_json::to_string(&findings)?)?;
    } else {
        writeln!(out, "{}, {refused} refused", count(findings.legal, "legal game"))?;
    }
    Ok(if all_read { ExitCode::from(u8::from(refused > 0)) } else { crate::CANNOT_RUN.into() })
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
