//! The players of Connect6.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use sixfold_hdl::connect6::Design;
use sixfold_hdl::{ProfileName, Timing};
use sixfold_referee::contest::Entrant;
use sixfold_referee::engine::{Dialect, Engine};
use sixfold_referee::house::{House, Random};
use sixfold_referee::link::Connection;
use sixfold_rules::WallClock;
use sixfold_rules::connect6::Position;

use super::beginner;
use crate::players::{Kind, Playable, Spec, engine, fingerprint, human, serial, simulated};
use crate::weights_file;

impl Playable for Position {
    const LIMIT: Duration = Duration::from_secs(1);
    const HAS_PLAIN_PROTOCOL: bool = true;

    fn design(&self, name: ProfileName, file: Option<&Path>) -> Result<Design> {
        let weights = weights_file::read(file)?;
        let design = Design { profile: name.into(), weights, timing: Timing::CONTEST };
        let Design { profile, weights, .. } = &design;
        let has_no_room = weights.network.is_some() && profile.network(weights).is_none();
        if let Some(file) = file.map(Path::display).filter(|_| has_no_room) {
            log::warn!(
                "the {name} design has no room for the network in {file}; only full uses it"
            );
        }
        Ok(design)
    }

    fn options_under_test(spec: &Spec) -> &'static [(&'static str, &'static str)] {
        match spec.kind() {
            Kind::Rtl | Kind::Netlist | Kind::Bitstream => &[("scans", "30000")],
            Kind::Rust => &[("baud", "115200")],
            _ => &[],
        }
    }

    fn entrant(spec: &mut Spec, start: &Self) -> Result<Entrant<Self>> {
        Ok(match spec.kind() {
            Kind::Beginner => beginner::entrant(),
            Kind::Engine => text_engine(spec)?,
            Kind::House => Entrant::software("house", House::default),
            Kind::Human => human::entrant(),
            Kind::Random => Entrant::software("random", Random::default),
            Kind::Serial => serial::entrant(spec, Connection::into_connect6_player)?,
            kind if kind.is_simulated() => {
                simulated::entrant(spec, start, Connection::into_connect6_player)?
            }
            other => bail!("{other} plays only Hex; add --game hex, or try twin, house or random"),
        })
    }
}

fn text_engine(spec: &mut Spec) -> Result<Entrant<Position>> {
    let launch = engine::launch(spec)?;
    let dialect = spec.option("protocol")?.unwrap_or_default();
    let fingerprint = fingerprint::of_engine(&launch);
    let mut entrant = Entrant::new::<anyhow::Error>(&launch.program.name(), move || {
        let engine = Engine::launch(launch.clone(), dialect)?;
        Ok((Box::new(engine), Arc::new(WallClock::default())))
    });
    entrant.fingerprint = fingerprint;
    entrant.longest_opening = (dialect == Dialect::Sau).then_some(0);
    Ok(entrant)
}
