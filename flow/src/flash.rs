//! Loading a finished build onto its board.

use std::io;
use std::path::Path;

use crate::folder::read_json;
use crate::tools::LOADER;
use crate::{BITSTREAM, Error, Report, report};

/// Where on the board a bitstream goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    /// The FPGA itself, until the power goes.
    Ram,
    /// The flash memory from which the FPGA loads itself at power-on.
    Flash,
}

/// Loads the bitstream in a build's `folder` onto the kind of board that it was built for.
/// openFPGALoader shows its own progress, on standard error.
pub fn flash(folder: &Path, memory: Memory) -> Result<Report, Error> {
    let bitstream = folder.join(BITSTREAM);
    if !bitstream.is_file() {
        let folder = folder.display();
        return Err(Error::Input(format!(
            "there is no {BITSTREAM} in {folder}; `sixfold bitstream --out {folder}` builds one"
        )));
    }
    let report: Report = read_json(&folder.join(report::FILE))?;
    let mut command = LOADER.command()?;
    command.args(["--board", &report.loader]).args(match memory {
        Memory::Ram => &["--write-sram"][..],
        Memory::Flash => &["--write-flash", "--verify"],
    });
    command.arg("--bitstream").arg(&bitstream).stdout(io::stderr());
    if command.status().map_err(Error::file(Path::new(LOADER.name)))?.success() {
        return Ok(report);
    }
    Err(Error::Input(format!(
        "{} could not load the {}; check that it is plugged in and switched on, and that you \
         may use its USB device (on Linux, openFPGALoader's udev rules allow that)",
        LOADER.name, report.board
    )))
}
