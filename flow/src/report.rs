//! What a build came to, as kept in `report.json`.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::folder::Folder;
use crate::seeds::Layout;
use crate::{Block, Build, Error, blocks};

pub const FILE: &str = "report.json";

/// How much of the chip a design takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    /// Yosys's count after synthesis; after routing, the sites that are occupied.
    pub luts: u32,
    /// Registers, outside the memories.
    pub flip_flops: u32,
    /// In the maker's unit: on a Xilinx part 36 kbit, so that a half may be used.
    pub brams: f64,
}

impl Usage {
    /// Counts one more cell, of Yosys's `kind`.
    pub(crate) fn add(&mut self, kind: &str) {
        match kind {
            "RAM32M" | "RAM64M" | "RAM128X1D" => self.luts += 4,
            "TRELLIS_DPR16X4" => self.luts += 6,
            "RAM64X1D" | "CCU2C" => self.luts += 2,
            "DP16KD" => self.brams += 1.0,
            "RAMB18E1" => self.brams += 0.5,
            kind if kind.starts_with("LUT") || kind == "INV" => self.luts += 1,
            kind if kind.starts_with("FD") || kind == "TRELLIS_FF" => self.flip_flops += 1,
            _ => {}
        }
    }

    /// The largest of its three shares.
    pub(crate) fn share_of(&self, whole: &Usage) -> f64 {
        let counts = |it: &Usage| [it.luts.into(), it.flip_flops.into(), it.brams];
        let shares = counts(self).into_iter().zip(counts(whole)).map(|(part, all)| part / all);
        shares.fold(0.0, f64::max)
    }
}

/// A design's size after synthesis.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// That of the whole.
    #[serde(flatten)]
    pub usage: Usage,
    /// Its larger blocks.
    pub blocks: Vec<Block>,
}

/// What a finished build came to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    format: u32,
    /// The board's title.
    pub board: String,
    /// The chip's part number.
    pub part: String,
    /// openFPGALoader's name for the board.
    pub loader: String,
    /// What the routed design takes.
    #[serde(flatten)]
    pub usage: Usage,
    /// The chip's LUTs.
    pub luts_available: u32,
    /// The chip's block RAMs, in the unit of [`Usage::brams`].
    pub brams_available: u32,
    /// The clock that the design runs at.
    pub clock_mhz: u32,
    /// The rate at the board's clock pin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub oscillator_mhz: Option<u32>,
    /// The fastest clock that the routed design would bear, in the timing model.
    pub fmax_mhz: f64,
    /// The least time by which any path meets its hold time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hold_slack_ns: Option<f64>,
    /// The seed that this layout came from.
    pub seed: u32,
    /// The version of each tool that tells it.
    pub tools: BTreeMap<String, String>,
    /// The design's larger blocks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blocks: Vec<Block>,
}

impl Report {
    pub(crate) fn new(
        build: &Build,
        Estimate { usage, blocks }: Estimate,
        layout: &Layout,
        tools: BTreeMap<String, String>,
    ) -> Report {
        let board = build.board;
        Report {
            format: 1,
            board: board.title.clone(),
            part: board.chip.part.clone(),
            loader: board.loader.clone(),
            usage,
            luts_available: board.chip.luts,
            brams_available: board.chip.brams,
            clock_mhz: build.clock_mhz,
            oscillator_mhz: Some(board.oscillator_mhz),
            fmax_mhz: layout.timing.fmax_mhz(),
            hold_slack_ns: layout.timing.hold_slack_ns(),
            seed: layout.seed,
            tools,
            blocks,
        }
    }

    pub(crate) fn save(&self, folder: &Folder) -> Result<(), Error> {
        let text = serde_json::to_string_pretty(self).expect("a report is plain data");
        folder.write(FILE, text + "\n")
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Usage { luts, flip_flops, brams } = self;
        write!(formatter, "{luts} LUTs, {flip_flops} flip-flops, {brams} block RAMs")
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        blocks::write_table(&self.blocks, formatter)?;
        self.usage.fmt(formatter)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Usage { luts, flip_flops, brams } = self.usage;
        blocks::write_table(&self.blocks, formatter)?;
        writeln!(formatter, "Board       {} ({})", self.board, self.part)?;
        writeln!(formatter, "LUTs        {luts} of {}", self.luts_available)?;
        writeln!(formatter, "Flip-flops  {flip_flops}")?;
        writeln!(formatter, "Block RAMs  {brams} of {}", self.brams_available)?;
        writeln!(formatter, "Clock       {} MHz", self.clock_mhz)?;
        write!(formatter, "Fmax        {:.1} MHz, in the timing model", self.fmax_mhz)?;
        self.hold_slack_ns
            .iter()
            .try_for_each(|slack| write!(formatter, "\nHold slack  {slack:.3} ns"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_format_is_unchanged() {
        let stored = include_str!("../tests/fixtures/report.json");
        let report: Report = serde_json::from_str(stored).unwrap();
        assert_eq!(serde_json::to_string_pretty(&report).unwrap(), stored.trim_end());
    }
}
