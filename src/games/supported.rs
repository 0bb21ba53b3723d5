//! What the commands need to know of a game.

use std::io;

use anyhow::Result;
use sixfold_referee::link::Protocol;
use sixfold_referee::probe::Check;
use sixfold_rules::hex::Size;
use sixfold_rules::record::Record;
use sixfold_rules::wire::Identity;

use crate::events::{Contested, Terms};
use crate::players::human::{Console, Typed};
use crate::players::serial::IntoPlayer;
use crate::players::{Kind, Spec};
use crate::probing::Subject;
use crate::training::Coach;

/// A game that every command can be run for. Its supertraits give its players, its openings, how
/// people type its turns, and how it is drawn and studied.
pub trait Supported: Contested + Typed {
    /// The players of the levels beginner, easy, medium and hard.
    const LEVELS: [&str; 4];
    /// The player that a tournament's entrants must beat, if none is named.
    const EXAMINER: &str;
    /// What its contest's entries are written in: `Kind::Verilog` or `Kind::C`.
    const ENTRIES: Kind;
    /// The match that `verify` plays.
    const TRIAL: Trial<Self>;
    /// The question to a person who has not named a side. With none, they have the side to move.
    const SIDE_PROMPT: Option<&str>;
    /// Its board has a size that users choose, and it has the swap rule and the other terms of Hex.
    const HAS_SIZES: bool = Self::DESCRIPTION.sizes.is_some();
    /// Trains its network.
    type Coach: Coach;

    /// The empty board on these terms, which must be ones that the game has.
    fn start(terms: &Terms) -> Result<Self>;

    /// Asks a person for the board's size, if it has one. `None` if the input ends first.
    fn ask_terms(console: &mut Console, given: Terms) -> io::Result<Option<Terms>>;

    /// The names and texts of the files that a student begins from.
    fn starter(team: &str) -> Vec<(String, String)>;

    /// Runs the checks of `probe`.
    fn probe(subject: &Subject, report: &mut dyn FnMut(Check)) -> Result<()>;

    /// Speaks the game's text protocol on standard input and output, for `engine`.
    fn serve(player: &Spec, start: &Self, stand_in: bool, seed: u64) -> Result<()>;

    /// The record in the C6 form, if the game has that.
    fn to_c6(_record: &Record<Self>) -> Option<String> {
        None
    }

    /// The board of a move list, which does not name its game. `None` reads it as Connect6.
    fn move_list_size(size: Size) -> Option<Size> {
        Self::HAS_SIZES.then_some(size)
    }
}

/// What the design verification match is, in one game.
pub struct Trial<G> {
    pub title: &'static str,
    pub opponent: &'static str,
    /// The start of both games, from the seed and what the board says of itself.
    pub opening: fn(u64, Option<Identity>) -> G,
    pub protocol: Protocol,
    pub into_player: IntoPlayer<G>,
}
