//! nextpnr: placing and routing the netlist, and judging its timing.

use crate::backend::{Backend, Placers};
use crate::folder::{Folder, read_json};
use crate::routed::Routed;
use crate::stall::{Stall, Watch};
use crate::tools::Tool;
use crate::{Build, Error, synthesis, timing};

pub const REPORT: &str = "nextpnr.json";
pub const CRITICAL_PATH: &str = "critical-path.txt";
const LOG: &str = "nextpnr.log";

pub fn run(build: &Build, backend: &dyn Backend, folder: &Folder) -> Result<Routed, Error> {
    let [nextpnr, ..] = backend.tools();
    let mut options = backend.prepare_routing(folder)?;
    let (clock, seed) = (build.clock_mhz.to_string(), build.seed.to_string());
    options.extend(["--json", synthesis::NETLIST].map(str::to_owned));
    let placers = backend.placers(&options, build.seed, folder)?;
    let common = ["--report", REPORT, "--freq", &clock, "--seed", &seed];
    let delays = timing::prepare(build.board.chip.family, folder)?;
    options.extend(common.into_iter().chain(delays).map(str::to_owned));

    // nextpnr finishes its work, report and all, before it fails for timing.
    let outcome = place_and_route(nextpnr, &options, placers, folder);
    let mut routed: Routed = match read_json(&folder.path(REPORT)) {
        Ok(routed) => routed,
        Err(error) => return outcome.and(Err(error)),
    };
    if let Some(path) = timing::slowest_path(folder)? {
        let nextpnr_ps = (1e6 / routed.unrounded_fmax_mhz()).round() as i32;
        log::info!("the period is {nextpnr_ps} ps by nextpnr, {} ps by every arc", path.period_ps);
        routed.slower = (path.period_ps > nextpnr_ps).then_some(path);
    }
    folder.write(CRITICAL_PATH, routed.critical_path())?;

    let (fmax, holds) =
        (routed.fmax_mhz(), folder.read(LOG)?.matches("Hold/min time violation").count());
    let fault = if !routed.is_timed() {
        "the design has no path from one register to another, so it cannot be timed".to_owned()
    } else if fmax < f64::from(build.clock_mhz) {
        let path = folder.path(CRITICAL_PATH);
        format!(
            "timing is not met: Fmax is {fmax} MHz and the clock {clock} MHz. The slowest path is in {}; \
                 try another --seed or a slower --clock",
            path.display()
        )
    } else if holds > 0 {
        let log = folder.path(LOG);
        format!(
            "timing is not met: {} shows {holds} hold violations; try another --seed",
            log.display()
        )
    } else {
        return outcome.map(|()| routed);
    };
    Err(Error::Check(fault))
}

/// Runs nextpnr with each placer in turn, until one settles.
fn place_and_route(
    nextpnr: Tool,
    options: &[String],
    placers: Placers,
    folder: &Folder,
) -> Result<(), Error> {
    for &placer in placers {
        let options = options.iter().map(String::as_str).chain(placer.iter().copied());
        let mut watch = Watch::default();
        match folder.run_until(nextpnr, options, LOG, |heard| watch.hear(heard))? {
            None => return Ok(()),
            Some(Stall::Placer) => {
                log::warn!("nextpnr did not settle with {}; trying another", placer.join(" "))
            }
            Some(Stall::Router) => break,
        }
    }
    let log = folder.path(LOG);
    Err(Error::Check(format!(
        "nextpnr was getting no further, see {}; try another --seed or a smaller design",
        log.display()
    )))
}
