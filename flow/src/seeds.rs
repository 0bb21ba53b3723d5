//! Lays a design out from one seed after another, until its timing is good.

use crate::backend::{Backend, UNCHECKED};
use crate::folder::Folder;
use crate::timing::Timing;
use crate::{Build, Error, Step, routing};

pub const CRITICAL_PATH: &str = "critical-path.txt";

const MOST_SEEDS: u32 = 6;
/// The Fmax at which a build looks no further, over its clock.
const IN_HAND: f64 = 1.01;
/// No seed makes up for a first Fmax below this share of the clock.
const HOPELESS: f64 = 0.8;

/// A routed design, whose files are in the folder.
pub struct Layout {
    pub seed: u32,
    pub timing: Timing,
}

/// The first layout with time in hand, or else the best one if that meets the clock.
pub fn search(
    build: &Build,
    backend: &dyn Backend,
    folder: &Folder,
    progress: &mut dyn FnMut(Step),
) -> Result<Layout, Error> {
    let clock_mhz = f64::from(build.clock_mhz);
    let files = [
        &[UNCHECKED, CRITICAL_PATH, routing::REPORT, routing::LOG, routing::SITES],
        backend.layout_files(),
    ]
    .concat();
    let aside = |name: &str| format!("{name}.best");
    let replace = |from: &str, to: &str| match folder.path(from).exists() {
        true => folder.rename(from, to),
        false => folder.remove(to),
    };
    let mut best: Option<Layout> = None;
    // nextpnr takes a signed 32-bit seed.
    for seed in (0..MOST_SEEDS).map(|more| build.seed.wrapping_add(more) % (1 << 31)) {
        let layout = match lay_out(build, seed, backend, folder, progress) {
            Ok(Some(layout)) => layout,
            Ok(None) => {
                log::warn!("with seed {seed}, nextpnr was getting no further");
                continue;
            }
            // An earlier layout has passed the checks, and is not to be lost.
            Err(error) if best.is_some() => {
                log::warn!("with seed {seed}, {error}");
                continue;
            }
            Err(error) => return Err(error),
        };
        let is_done = layout.timing.merit() >= (true, IN_HAND * clock_mhz)
            || layout.timing.fmax_mhz() < HOPELESS * clock_mhz && best.is_none();
        if !is_done {
            log::warn!("with seed {seed}, {}", shortfall(&layout.timing, clock_mhz));
        }
        if best.as_ref().is_none_or(|best| layout.timing.merit() > best.timing.merit()) {
            files.iter().try_for_each(|name| replace(name, &aside(name)))?;
            best = Some(layout);
        }
        if is_done {
            break;
        }
    }
    let Some(best) = best else {
        let log = folder.path(routing::LOG);
        let log = log.display();
        return Err(Error::Check(format!(
            "nextpnr was getting no further, see {log}; try a smaller design"
        )));
    };
    files.iter().try_for_each(|name| replace(&aside(name), name))?;
    if best.timing.merit() < (true, clock_mhz) {
        let cure = match best.timing.fmax_mhz() < clock_mhz {
            true => "a slower --clock".to_owned(),
            false => format!("--seed {}", build.seed + MOST_SEEDS),
        };
        return Err(Error::Check(format!(
            "timing is not met: {}. The path is in {}; try {cure}",
            shortfall(&best.timing, clock_mhz),
            folder.path(CRITICAL_PATH).display()
        )));
    }
    if let Some(input) = &best.timing.crossing {
        log::warn!(
            "paths from one clock to another are not timed, and the design has some, as to {input}"
        );
    }
    Ok(best)
}

/// `None` if it could not be routed.
fn lay_out(
    build: &Build,
    seed: u32,
    backend: &dyn Backend,
    folder: &Folder,
    progress: &mut dyn FnMut(Step),
) -> Result<Option<Layout>, Error> {
    progress(Step::PlaceAndRoute);
    if !routing::run(backend, build.clock_mhz, seed, folder)? {
        return Ok(None);
    }
    progress(Step::Pack);
    backend.pack(folder)?;
    progress(Step::ReadBack);
    let untimed = "the design has no path from one register to another, so it cannot be timed";
    let timing =
        backend.read_back(build.clock_mhz, folder)?.ok_or_else(|| Error::Check(untimed.into()))?;
    folder.write(CRITICAL_PATH, timing.to_string())?;
    Ok(Some(Layout { seed, timing }))
}

fn shortfall(timing: &Timing, clock_mhz: f64) -> String {
    match timing.hold_slack_ns().filter(|_| !timing.holds()) {
        Some(slack) if timing.fmax_mhz() >= clock_mhz => {
            format!("a hold time is missed by {} ns", -slack)
        }
        _ => format!("Fmax is {} MHz and the clock {clock_mhz} MHz", timing.fmax_mhz()),
    }
}
