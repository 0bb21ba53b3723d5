//! The players of Hex.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use sixfold_referee::contest::Entrant;
use sixfold_referee::hex::{Entry, EntryPlayer, Flat, GtpEngine, Random};
use sixfold_referee::link::Connection;
use sixfold_rules::WallClock;
use sixfold_rules::hex::{Position, Size};

use super::{Kind, Playable, Spec, engine, human, serial, simulated};

impl Playable for Position {
    const LIMIT: Duration = Duration::from_secs(5);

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
                let gateware = |spec: &mut Spec| simulated::hex_profiled(spec, start.size());
                simulated::entrant(spec, gateware, Connection::into_framed_player)?
            }
            other => bail!("Hex has no player \"{other}\"; try twin, flat, random or c:FILE"),
        })
    }
}

fn contest_entry(spec: &mut Spec, size: Size) -> Result<Entrant<Position>> {
    ensure!(size == Size::CONTEST, "an entry plays only on 14×14, not on {size}×{size}");
    let file = spec.argument("FILE")?;
    let megabytes = spec.option("memory")?.map_or(EntryPlayer::USUAL_MEGABYTES, NonZeroU32::get);
    let entry = Arc::new(Entry::build(&spec.path(file))?);
    let team = entry.team().to_owned();
    Ok(Entrant::software(&team, move || EntryPlayer::new(entry.clone(), megabytes)))
}

fn gtp_engine(spec: &mut Spec) -> Result<Entrant<Position>> {
    let launch = engine::launch(spec)?;
    Ok(Entrant::new::<anyhow::Error>(&launch.program.name(), move || {
        Ok((Box::new(GtpEngine::launch(launch.clone())?), Arc::new(WallClock::default())))
    }))
}
