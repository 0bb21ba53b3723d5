//! `sixfold records`: convert and check game records.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;
use sixfold_rules::record::{AnyRecord, Record, RecordFile, Refusal, Tree};
use sixfold_rules::with_record;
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
    /// Print every legal game in another form. SGF keeps every variation and property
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
    /// Visits each file with its name. Returns whether every one could be read.
    fn each_file(
        &self,
        options: &Options,
        mut visit: impl FnMut(&str, RecordFile) -> Result<()>,
    ) -> Result<bool> {
        let hex_size = with_game!(options.game, G => G::move_list_size(self.size));
        let mut all_read = true;
        for path in &self.files {
            match RecordFile::open(path) {
                Ok(file) => visit(&path.to_string_lossy(), file.with_hex_move_lists(hex_size))?,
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

/// The record in a form, or why it has none. Only SGF needs its tree.
fn written<G: Supported>(record: &Record<G>, tree: &Tree, to: Form) -> Result<String, String> {
    match to {
        Form::Sgf => tree.to_sgf(&record.game).map_err(|why| format!("cannot be written: {why}")),
        _ if record.game.setup().is_some() => {
            Err("begins from a set-up position, which only SGF can hold; use --to sgf".into())
        }
        Form::Moves => Ok(record.to_moves()),
        Form::C6 => G::to_c6(record).ok_or("is Hex, which has no C6 form; use --to sgf".into()),
    }
}

fn convert(input: &Input, to: Form, options: &Options, out: &mut impl Write) -> Result<ExitCode> {
    let mut all_written = true;
    let mut games = Vec::new();
    let all_read = input.each_file(options, |name, file| {
        let readings: Box<dyn Iterator<Item = _>> = match to {
            Form::Sgf => Box::new(file.trees()),
            _ => Box::new(file.games().map(|game| Ok((game?, Tree::default())))),
        };
        for (number, reading) in (1..).zip(readings) {
            let text = reading.map_err(|refusal| refusal.to_string()).and_then(|(game, tree)| {
                warn_of_caveat(name, number, &game);
                let text = with_record!(game, record => written(&record, &tree, to));
                text.map_err(|why| format!("{name}: game {number} {why}"))
            });
            match text {
                Ok(text) if options.json => games.push(text),
                Ok(text) => writeln!(out, "{text}")?,
                Err(why) => {
                    eprintln!("error: {why}");
                    all_written = false;
                }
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
    let all_read = input.each_file(options, |name, file| {
        for (number, game) in (1..).zip(file.games()) {
            game.iter().for_each(|game| warn_of_caveat(name, number, game));
            let checked =
                game.map(|game| with_record!(game, record => Checked::new(name, number, record)));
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
