//! The players of Hex.

use std::num::NonZeroU32;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use sixfold_hdl::hex::Design;
use sixfold_hdl::{ProfileName, Timing};
use sixfold_referee::contest::Entrant;
use sixfold_referee::hex::{Entry, EntryPlayer, Flat, GtpEngine, Random};
use sixfold_referee::link::Connection;
use sixfold_rules::WallClock;
use sixfold_rules::hex::{Position, Size};

use crate::players::{Kind, Playable, Spec, engine, fingerprint, human, serial, simulated};
use crate::weights_file;

impl Playable for Position {
    const LIMIT: Duration = Duration::from_secs(5);
    const HAS_PLAIN_PROTOCOL: bool = false;

    fn design(&self, name: ProfileName, file: Option<&Path>) -> Result<Design> {
        let weights = weights_file::read(file)?;
        Ok(Design { profile: name.into(), weights, size: self.size(), timing: Timing::CONTEST })
    }

    /// At the usual baud rate, a position takes ten times as many cycles to arrive as to search.
    /// The fast line is for the usual clock.
    fn options_under_test(spec: &Spec) -> &'static [(&'static str, &'static str)] {
        const SCANS: (&str, &str) = ("scans", "30000");
        match spec.kind() {
            Kind::Rtl | Kind::Netlist if spec.peek("clock").is_none() => {
                &[SCANS, ("baud", "12500000")]
            }
            Kind::Rtl | Kind::Netlist | Kind::Bitstream => &[SCANS],
            _ => &[],
        }
    }

    fn entrant(spec: &mut Spec, start: &Position) -> Result<Entrant<Position>> {
        Ok(match spec.kind() {
            Kind::C => contest_entry(spec, start.size())?,
            Kind::Engine => gtp_engine(spec)?,
            Kind::Flat => {
                let games = spec.option("games")?.unwrap_or(Flat::USUAL_GAMES);
                Entrant::software("flat", move || Flat::new(games))
            }
            Kind::Human => human::entrant(),
            Kind::Random => Entrant::software("random", Random::default),
            Kind::Serial => serial::entrant(spec, Connection::into_framed_player)?,
            kind if kind.is_simulated() => {
                simulated::entrant(spec, start, Connection::into_framed_player)?
            }
            other => bail!("Hex has no player \"{other}\"; try twin, flat, random or c:FILE"),
        })
    }
}

fn contest_entry(spec: &mut Spec, size: Size) -> Result<Entrant<Position>> {
    ensure!(size == Size::CONTEST, "an entry plays only on 14×14, not on {size}×{size}");
    let file = spec.argument("FILE").map(|file| spec.path(file))?;
    let megabytes = spec.option("memory")?.map_or(EntryPlayer::USUAL_MEGABYTES, NonZeroU32::get);
    let entry = Arc::new(Entry::build(&file)?);
    let team = entry.team().to_owned();
    let mut entrant = Entrant::software(&team, move || EntryPlayer::new(entry.clone(), megabytes));
    entrant.fingerprint = fingerprint::of_files("sources", [file]);
    Ok(entrant)
}

fn gtp_engine(spec: &mut Spec) -> Result<Entrant<Position>> {
    let launch = engine::launch(spec)?;
    let fingerprint = fingerprint::of_engine(&launch);
    let mut entrant = Entrant::new::<anyhow::Error>(&launch.program.name(), move || {
        Ok((Box::new(GtpEngine::launch(launch.clone())?), Arc::new(WallClock::default())))
    });
    entrant.fingerprint = fingerprint;
    Ok(entrant)
}
