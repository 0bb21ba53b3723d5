//! nextpnr: placing and routing the netlist.

use std::collections::HashMap;

use crate::backend::{Backend, Placers};
use crate::folder::{Folder, read_json};
use crate::stall::{Stall, Watch};
use crate::tools::Tool;
use crate::{Error, synthesis};

pub const REPORT: &str = "nextpnr.json";
pub const LOG: &str = "nextpnr.log";
/// nextpnr runs the script once it has routed, and it writes the list.
const SITES_SCRIPT: &str = "sites.py";
pub const SITES: &str = "sites.json";

/// By nextpnr's name for each cell: its tile's place on the grid, and the part of a site in it.
pub type Sites = HashMap<String, (i32, i32, String)>;

pub fn sites(folder: &Folder) -> Result<Sites, Error> {
    read_json(&folder.path(SITES))
}

/// False if nextpnr was getting no further.
pub fn run(
    backend: &dyn Backend,
    clock_mhz: u32,
    seed: u32,
    folder: &Folder,
) -> Result<bool, Error> {
    let [nextpnr, ..] = backend.tools();
    let mut options = backend.prepare_routing(folder)?;
    options.extend(["--json", synthesis::NETLIST].map(str::to_owned));
    let placers = backend.placers(&options, seed, folder)?;
    let (clock, seed) = (clock_mhz.to_string(), seed.to_string());
    // nextpnr's own timing guides it, but does not judge the result.
    let common = ["--report", REPORT, "--freq", &clock, "--seed", &seed, "--timing-allow-fail"];
    options.extend(common.map(str::to_owned));
    folder.write(SITES_SCRIPT, include_str!("sites.py"))?;
    options.push(format!("--post-route={SITES_SCRIPT}"));
    place_and_route(nextpnr, &options, placers, folder)
}

/// Runs nextpnr with each placer in turn, until one settles.
fn place_and_route(
    nextpnr: Tool,
    options: &[String],
    placers: Placers,
    folder: &Folder,
) -> Result<bool, Error> {
    for &placer in placers {
        let options = options.iter().map(String::as_str).chain(placer.iter().copied());
        let mut watch = Watch::default();
        match folder.run_until(nextpnr, options, LOG, |heard| watch.hear(heard))? {
            None => return Ok(true),
            Some(Stall::Placer) => {
                log::warn!("nextpnr did not settle with {}; trying another", placer.join(" "))
            }
            Some(Stall::Router) => break,
        }
    }
    Ok(false)
}
