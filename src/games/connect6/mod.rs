//! Connect6 on the command line.

mod beginner;
mod coach;
mod openings;
mod players;
mod probe;
mod records;
mod spelling;
mod stand_in;

use std::io;

use anyhow::{Result, ensure};
use sixfold_referee::contest::first_stone;
use sixfold_referee::engine;
use sixfold_referee::link::{Connection, Protocol};
use sixfold_referee::probe::Check;
use sixfold_rules::connect6::Position;
use sixfold_rules::record::Record;

use super::{Supported, Trial};
use crate::events::Terms;
use crate::players::human::Console;
use crate::players::{Kind, Spec, entrant};
use crate::probing::Subject;
pub use records::won_games;

macro_rules! starter {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../starter/connect6/", $name)))),*]
    };
}

const STARTER: [(&str, &str); 11] = starter!(
    "README.md",
    "board.v",
    "chooser.v",
    "connect6.vh",
    "protocol.v",
    "top.v",
    "top_tb.v",
    "uart_receiver.v",
    "uart_transmitter.v",
    "weights.hex",
    "window.v"
);

impl Supported for Position {
    const LEVELS: [&str; 4] = ["beginner", "house", "twin,scans=2000", "twin,scans=200000"];
    const EXAMINER: &str = "house";
    const ENTRIES: Kind = Kind::Verilog;
    const TRIAL: Trial<Self> = Trial {
        title: "Connect6 design verification, FPT 2012 rules",
        opponent: "house",
        opening: |seed, _| first_stone(seed),
        protocol: Protocol::Plain,
        into_player: Connection::into_connect6_player,
    };
    const SIDE_PROMPT: Option<&str> = None;
    type Coach = coach::Connect6Coach;

    fn start(terms: &Terms) -> Result<Self> {
        let given = [
            ("size", terms.size.is_some()),
            ("swap", terms.swap),
            ("illegal-loses-turn", terms.illegal_loses_turn),
        ];
        for (term, is_given) in given {
            ensure!(!is_given, "{term} is only for Hex; add --game hex");
        }
        Ok(Position::default())
    }

    fn ask_terms(_console: &mut Console, given: Terms) -> io::Result<Option<Terms>> {
        Ok(Some(given))
    }

    fn starter(_team: &str) -> Vec<(String, String)> {
        STARTER.map(|(name, text)| (name.into(), text.into())).to_vec()
    }

    fn probe(subject: &Subject, report: &mut dyn FnMut(Check)) -> Result<()> {
        probe::run(subject, report)
    }

    fn serve(player: &Spec, start: &Self, stand_in: bool, seed: u64) -> Result<()> {
        let seat = entrant(player, start, None).and_then(|entrant| Ok(entrant.seat()?));
        let mut seat = if stand_in { stand_in::behind(seat)? } else { seat? };
        Ok(engine::serve(&mut seat, seed, io::stdin().lock(), io::stdout().lock())?)
    }

    fn to_c6(record: &Record<Self>) -> Option<String> {
        Some(record.to_c6())
    }
}
