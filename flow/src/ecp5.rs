//! Lattice ECP5, through nextpnr-ecp5 and Project Trellis.

use crate::backend::{Backend, Placers, UNCHECKED};
use crate::folder::Folder;
use crate::routed::Routed;
use crate::tools::{ECPPACK, ECPUNPACK, NEXTPNR_ECP5, Tool};
use crate::{Board, Error};

const PINS: &str = "top.lpf";
const CONFIGURATION: &str = "top.config";

pub struct Ecp5<'a>(pub &'a Board);

impl Backend for Ecp5<'_> {
    fn tools(&self) -> [Tool; 3] {
        [NEXTPNR_ECP5, ECPPACK, ECPUNPACK]
    }

    fn placers(&self, _: &[String], _: u32, _: &Folder) -> Result<Placers, Error> {
        Ok(&[&["--placer", "heap"]])
    }

    fn prepare_routing(&self, folder: &Folder) -> Result<Vec<String>, Error> {
        let Board { pins, chip, .. } = self.0;
        folder.write(PINS, pins)?;
        let (die, package) =
            (format!("--{}", chip.die), chip.package.as_deref().unwrap_or_default());
        // The slowest speed grade, whose timing holds for all.
        let options =
            [&die, "--package", package, "--speed", "6", "--lpf", PINS, "--textcfg", CONFIGURATION];
        Ok(options.map(str::to_owned).into())
    }

    fn luts(&self, _folder: &Folder, routed: &Routed) -> Result<u32, Error> {
        Ok(routed.sites_used("TRELLIS_COMB"))
    }

    fn pack(&self, folder: &Folder) -> Result<(), Error> {
        folder.run(ECPPACK, ["--compress", CONFIGURATION, UNCHECKED], "pack.log")
    }

    /// Unpacking checks every frame's CRC, but words the configuration in its own way. So that is
    /// packed again, and the bits are compared.
    fn reads_back(&self, folder: &Folder) -> Result<bool, Error> {
        const TEXT: &str = "read-back.config";
        const BITS: &str = "read-back.bit";
        folder.run(ECPUNPACK, [UNCHECKED, TEXT], "read-back.log")?;
        folder.run(ECPPACK, ["--compress", TEXT, BITS], "read-back.log")?;
        let same = folder.read_bytes(BITS)? == folder.read_bytes(UNCHECKED)?;
        folder.remove(TEXT).and(folder.remove(BITS))?;
        Ok(same)
    }
}
