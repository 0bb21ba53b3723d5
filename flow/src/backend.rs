//! What the flow needs of each maker's tools.

use crate::Error;
use crate::folder::Folder;
use crate::routed::Routed;
use crate::tools::Tool;

/// The bitstream's name until every check has passed.
pub(crate) const UNCHECKED: &str = "unchecked.bit";

/// nextpnr's options for each way to place a design, best first.
pub(crate) type Placers = &'static [&'static [&'static str]];

/// What differs between the makers' chips, after synthesis.
pub(crate) trait Backend {
    /// nextpnr first, then the packing tools.
    fn tools(&self) -> [Tool; 3];
    /// Does any placing of its own. `options` give nextpnr the chip and the design.
    fn placers(&self, options: &[String], seed: u32, folder: &Folder) -> Result<Placers, Error>;
    /// Writes the pin file, and gives nextpnr's options for the chip, the pins and its output.
    fn prepare_routing(&self, folder: &Folder) -> Result<Vec<String>, Error>;
    /// The LUTs that the routed design occupies.
    fn luts(&self, folder: &Folder, routed: &Routed) -> Result<u32, Error>;
    /// Makes [`UNCHECKED`].
    fn pack(&self, folder: &Folder) -> Result<(), Error>;
    /// Whether [`UNCHECKED`] reads back as what was packed.
    fn reads_back(&self, folder: &Folder) -> Result<bool, Error>;
}
