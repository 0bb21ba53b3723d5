//! The options that every subcommand takes.

use clap::{ArgAction, Args};
use log::LevelFilter;

use crate::games::GameName;

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Common options")]
pub struct Options {
    /// The game
    #[arg(long, global = true, value_enum, default_value_t)]
    pub game: GameName,
    /// Make the run repeatable
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Give the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Log more on standard error; twice for everything
    #[arg(long, short, global = true, action = ArgAction::Count)]
    verbose: u8,
}

impl Options {
    pub fn log_level(&self) -> LevelFilter {
        match self.verbose {
            0 => LevelFilter::Warn,
            1 => LevelFilter::Info,
            _ => LevelFilter::Trace,
        }
    }
}
