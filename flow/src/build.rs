//! The steps from Verilog to a checked bitstream, in order.

use std::collections::BTreeMap;
use std::fmt;

use crate::backend::{Backend, UNCHECKED};
use crate::blocks::{self, Owners};
use crate::board::Family;
use crate::folder::Folder;
use crate::netlist::Netlist;
use crate::report::{self, Estimate, Report};
use crate::tools::{Tool, YOSYS};
use crate::{Build, Error, ecp5, routing, seeds, synthesis, xilinx};

/// The bitstream's name in a build's folder. It is there only once every check has passed.
pub const BITSTREAM: &str = "top.bit";

/// A stage of [`Build::run`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Yosys maps the Verilog to the chip's cells.
    Synthesis,
    /// The cells get their sites and wires.
    PlaceAndRoute,
    /// The routed design becomes a bitstream.
    Pack,
    /// The bitstream is unpacked, checked and timed.
    ReadBack,
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Step::Synthesis => "Synthesising",
            Step::PlaceAndRoute => "Placing and routing",
            Step::Pack => "Packing the bitstream",
            Step::ReadBack => "Checking its bits and its timing",
        })
    }
}

impl Build<'_> {
    /// Only synthesises, which is enough to learn roughly how large a design is.
    pub fn synthesise(&self) -> Result<Estimate, Error> {
        synthesis::run(self, &self.fresh_folder()?)
    }

    /// Builds the bitstream, calling `progress` as each step starts. If the timing is not good,
    /// the steps after synthesis are taken again with the next seeds.
    pub fn run(&self, mut progress: impl FnMut(Step)) -> Result<Report, Error> {
        let backend: Box<dyn Backend> = match self.board.chip.family {
            Family::Ecp5 => Box::new(ecp5::Ecp5(self.board)),
            Family::Spartan7 | Family::Artix7 => Box::new(xilinx::Series7::find(self.board)?),
        };
        let tools = versions([YOSYS].into_iter().chain(backend.tools()))?;
        let folder = self.fresh_folder()?;

        progress(Step::Synthesis);
        let mut size = synthesis::run(self, &folder)?;
        self.check_fit(&size)?;

        let layout = seeds::search(self, &*backend, &folder, &mut progress)?;
        size.usage.luts = backend.luts(&folder)?;
        self.check_fit(&size)?;

        let report = Report::new(self, size, &layout, tools);
        report.save(&folder)?;
        folder.rename(UNCHECKED, BITSTREAM)?;
        // The netlist was too large to keep in memory beside the router.
        let netlist = Netlist::read(&folder.path(synthesis::NETLIST))?;
        let page = blocks::page(&report, &Owners::of(&netlist), &routing::sites(&folder)?);
        folder.write(blocks::PAGE, page)?;
        Ok(report)
    }

    /// The folder, without an earlier build's results, which could be taken for this one's.
    fn fresh_folder(&self) -> Result<Folder<'_>, Error> {
        let folder = Folder::create(self.folder)?;
        [
            BITSTREAM,
            report::FILE,
            blocks::PAGE,
            routing::REPORT,
            seeds::CRITICAL_PATH,
            xilinx::FASM,
            xilinx::FRAMES,
        ]
        .into_iter()
        .try_for_each(|name| folder.remove(name))?;
        Ok(folder)
    }

    /// nextpnr knows only the die, of which a part may be sold with less.
    fn check_fit(&self, size: &Estimate) -> Result<(), Error> {
        let (chip, usage) = (&self.board.chip, size.usage);
        if usage.luts <= chip.luts && usage.brams <= f64::from(chip.brams) {
            return Ok(());
        }
        Err(Error::Check(format!(
            "the design needs {} LUTs and {} block RAMs, and the {} has {} and {}; \
             choose a smaller design\n\n{size}",
            usage.luts, usage.brams, chip.part, chip.luts, chip.brams
        )))
    }
}

/// Finds every tool before minutes are spent on the first, and notes the versions.
fn versions(tools: impl Iterator<Item = Tool>) -> Result<BTreeMap<String, String>, Error> {
    let mut versions = BTreeMap::new();
    for tool in tools {
        tool.find()?;
        if let Some(tried) = tool.tried() {
            let found = tool.version().unwrap_or_else(|| "unknown".to_owned());
            if found != tried {
                log::warn!("{} is version {found}; sixfold was tried with {tried}", tool.name);
            }
            versions.insert(tool.name.to_owned(), found);
        }
    }
    Ok(versions)
}
