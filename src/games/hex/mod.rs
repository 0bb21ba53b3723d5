//! Hex on the command line.

mod coach;
mod gtp;
mod openings;
mod players;
mod probe;
mod spelling;

use std::io;

use anyhow::{Result, ensure};
use sixfold_referee::link::{Connection, Protocol};
use sixfold_referee::probe::Check;
use sixfold_rules::hex::{Position, Size};

use super::{Supported, Trial};
use crate::events::Terms;
use crate::players::human::Console;
use crate::players::{Kind, Spec};
use crate::probing::Subject;

const STARTER: [(&str, &str); 2] = [
    ("README.md", include_str!("../../../starter/hex/README.md")),
    ("team.c", include_str!("../../../starter/hex/team.c")),
];

impl Supported for Position {
    const LEVELS: [&str; 4] = ["flat,games=10", "flat", "twin,scans=1", "twin,scans=1000000"];
    const EXAMINER: &str = "flat";
    const ENTRIES: Kind = Kind::C;
    const TRIAL: Trial<Self> = Trial {
        title: "Hex design verification",
        opponent: "flat,games=100",
        opening: |_, identity| probe::board_of(identity),
        protocol: Protocol::Framed,
        into_player: Connection::into_framed_player,
    };
    const SIDE_PROMPT: Option<&str> =
        Some("Your side: b starts and joins left and right, w joins top and bottom");
    type Coach = coach::HexCoach;

    fn start(terms: &Terms) -> Result<Self> {
        let size = terms.size.unwrap_or_default();
        Ok(if terms.swap { Position::with_swap_rule(size) } else { Position::new(size) })
    }

    fn ask_terms(console: &mut Console, given: Terms) -> io::Result<Option<Terms>> {
        if given.size.is_some() {
            return Ok(Some(given));
        }
        let (least, most, usual) = (Size::MIN, Size::MAX, Size::default());
        let size =
            console.ask(
                &format!("Board size, {least} to {most} [{usual}]"),
                |line| match line {
                    "" => Ok(usual),
                    _ => line.parse().map_err(|why| format!("Not that: {why}.")),
                },
            )?;
        Ok(size.map(|size| Terms { size: Some(size), ..given }))
    }

    fn starter(team: &str) -> Vec<(String, String)> {
        STARTER
            .map(|(name, text)| (name.replace("team", team), text.replace("team", team)))
            .to_vec()
    }

    fn probe(subject: &Subject, report: &mut dyn FnMut(Check)) -> Result<()> {
        probe::run(subject, report)
    }

    fn serve(player: &Spec, start: &Self, stand_in: bool, seed: u64) -> Result<()> {
        ensure!(!stand_in, "--stand-in is for Connect6; GTP has its own way to fail");
        let (input, output) = (io::stdin().lock(), io::stdout().lock());
        Ok(sixfold_referee::hex::serve(start, &mut gtp::GtpHost(player), seed, input, output)?)
    }
}
