//! Xilinx Spartan-7 and Artix-7, through nextpnr's Himbächel back end and Project X-Ray.

mod assemble;
mod carries;
mod database;
mod fasm;
mod frames;
mod luts;
pub mod memories;
mod placer;
mod pll_settings;

use std::ffi::OsStr;
use std::path::PathBuf;

use crate::backend::{Backend, Placers, UNCHECKED};
use crate::board::Family;
use crate::folder::Folder;
use crate::netlist::{Netlist, kind};
use crate::routed::Routed;
use crate::tools::{BITREAD, FRAMES_TO_BIT, NEXTPNR_XILINX, Tool};
use crate::{Board, Error};
use database::Database;

pub const FASM: &str = "top.fasm";
pub const FRAMES: &str = "top.frames";
const PINS: &str = "top.xdc";
/// A Yosys command that turns an enable or a reset with few loads into logic: a slice has only one of each.
pub const THIN_OUT: &str =
    "dfflegalize -cell $_DFFE_?P?P_ 01 -cell $_SDFFE_?P?P_ 01 -mince 6 -minsrst 8";

/// Mends what nextpnr would build wrongly with no message, and refuses what cannot be mended.
pub fn repair(netlist: &mut Netlist) -> Result<(), Error> {
    let mut plls = netlist.cells().iter().filter(|(_, cell)| kind(cell).starts_with("PLLE2"));
    if let Some((name, _)) = plls.find(|(_, pll)| pll["parameters"]["BANDWIDTH"] == "LOW") {
        return Err(Error::Check(format!(
            "{name} is a PLL of low BANDWIDTH, which nextpnr would ignore; leave it OPTIMIZED"
        )));
    }
    memories::refuse_misbuilt(netlist)?;
    memories::copy_initial_contents(netlist);
    memories::buffer_inputs(netlist);
    luts::merge_repeated_inputs(netlist);
    carries::trim(netlist);
    Ok(())
}

pub struct Series7<'a> {
    board: &'a Board,
    /// nextpnr's model of the die.
    chip_database: PathBuf,
    /// Project X-Ray's folder for the family.
    bit_database: PathBuf,
}

impl<'a> Series7<'a> {
    pub fn find(board: &'a Board) -> Result<Self, Error> {
        let chip = &board.chip;
        let family = if chip.family == Family::Spartan7 { "spartan7" } else { "artix7" };
        let bit_database = FRAMES_TO_BIT.data(&format!("prjxray/database/{family}"))?;
        if let Some(unknown) =
            [&chip.part, &chip.die].iter().find(|name| !bit_database.join(name).is_dir())
        {
            let folder = bit_database.display();
            return Err(Error::Input(format!("Project X-Ray has no {unknown}; see {folder}")));
        }
        let chip_database =
            NEXTPNR_XILINX.data(&format!("nextpnr/himbaechel/xilinx/chipdb-{}.bin", chip.die))?;
        Ok(Series7 { board, chip_database, bit_database })
    }

    /// Runs a tool of Project X-Ray's on the part.
    fn run(&self, folder: &Folder, tool: Tool, options: &[&str], log: &str) -> Result<(), Error> {
        let part = self.bit_database.join(&self.board.chip.part).join("part.yaml");
        let part = [OsStr::new("--part_file"), part.as_os_str()];
        folder.run(tool, part.into_iter().chain(options.iter().map(OsStr::new)), log)
    }
}

impl Backend for Series7<'_> {
    fn tools(&self) -> [Tool; 3] {
        [NEXTPNR_XILINX, FRAMES_TO_BIT, BITREAD]
    }

    fn placers(&self, options: &[String], seed: u32, folder: &Folder) -> Result<Placers, Error> {
        if placer::run(options, seed, folder)? {
            return Ok(&[placer::OPTIONS]);
        }
        log::info!("sixfold's placer cannot place this design, so nextpnr's will");
        Ok(&[&["--placer", "static"], &["--placer", "heap"]])
    }

    fn prepare_routing(&self, folder: &Folder) -> Result<Vec<String>, Error> {
        folder.write(PINS, &self.board.pins)?;
        // nextpnr refuses a Spartan's name, but takes only the package from it.
        let device = self.board.chip.part.replace("xc7s50", "xc7a50t");
        Ok(vec![
            format!("--device={device}"),
            format!("--chipdb={}", self.chip_database.display()),
            format!("--vopt=xdc={PINS}"),
            format!("--vopt=fasm={FASM}"),
        ])
    }

    /// nextpnr counts each half of a LUT, and none that only passes a wire through.
    fn luts(&self, folder: &Folder, _routed: &Routed) -> Result<u32, Error> {
        Ok(folder.read(FASM)?.matches("LUT.INIT[").count() as u32)
    }

    fn pack(&self, folder: &Folder) -> Result<(), Error> {
        let chip = &self.board.chip;
        let database = Database::open(&self.bit_database, &chip.die, &chip.part)?;
        let fasm = pll_settings::correct(&folder.read(FASM)?);
        folder.write(FASM, &fasm)?;
        folder.write(FRAMES, assemble::assemble(&fasm, &database)?.to_string())?;
        let options = ["--part_name", &chip.part, "--frm_file", FRAMES, "--output_file", UNCHECKED];
        self.run(folder, FRAMES_TO_BIT, &options, "pack.log")
    }

    fn reads_back(&self, folder: &Folder) -> Result<bool, Error> {
        const BITS: &str = "read-back.bits";
        self.run(folder, BITREAD, &["-z", "-y", "-o", BITS, UNCHECKED], "read-back.log")?;
        let same = frames::same_bits(&folder.read(FRAMES)?, &folder.read(BITS)?);
        folder.remove(BITS)?;
        Ok(same)
    }
}
