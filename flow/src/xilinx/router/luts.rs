//! The LUTs whose inputs may change places. The slowest input takes half a nanosecond longer than
//! the fastest, so the signal that comes last should have that.

use std::collections::HashSet;

use crate::timing::Delay;
use crate::xilinx::bits::{Chip, Node, Site, TileId};
use crate::xilinx::fasm::Setting;

pub const INPUTS: usize = 6;
/// What may take a LUT's second output, O5. Its letter goes in place of the `?`.
const SECOND_OUTPUT: [&str; 4] = ["?FFMUX.O5", "?OUTMUX.O5", "?5FFMUX.IN_A", "CARRY4.?CY0"];

/// A way into a site: the last node of the fabric, and the delay from there on.
#[derive(Clone, Copy)]
pub struct Entry {
    pub node: u32,
    pub delay: Delay,
}

pub struct Lut {
    /// Its line of the FASM, up to the `=`.
    feature: String,
    table: u64,
    pub inputs: [Entry; INPUTS],
    /// The first so many inputs are alike. With two outputs in use, the sixth chooses between them.
    pub alike: usize,
    /// If nextpnr has let its output also leave through the slice's multiplexer: the node there,
    /// the node of the direct way, and the time that this saves.
    pub detour: Option<(Node, Node, Delay)>,
}

impl Lut {
    /// `None` unless the setting is the table of a LUT, in a slice that has no LUT RAM.
    pub fn new(chip: &Chip, tile: TileId, setting: &Setting, on: &HashSet<&str>) -> Option<Lut> {
        let (slice, letter) = setting.feature.strip_suffix("LUT.INIT")?.split_once('.')?;
        let is_on = |part: &str| {
            on.contains(&*format!("{}.{slice}.{}", setting.tile, part.replace('?', letter)))
        };
        if ["ALUT.RAM", "BLUT.RAM", "CLUT.RAM", "DLUT.RAM"].into_iter().any(is_on) {
            return None;
        }
        let tile_type = chip.tile_type(tile);
        let is_named = |site: &&Site| slice == format!("{}_X{}", site.kind, site.column);
        let site = tile_type.sites.iter().find(is_named)?;
        // One pip joins each pin to the fabric.
        let entry = |name: &str| {
            let pin = site.pins.get(&format!("{letter}{name}"))?;
            let mut pips = tile_type.pips.values().filter(|pip| !pip.is_pseudo);
            let wire = match pin.is_output {
                true => pips.find(|pip| pip.from == pin.wire)?.to,
                false => pips.find(|pip| pip.to == pin.wire)?.from,
            };
            Some(Entry { node: chip.node(tile, wire) as u32, delay: pin.delay })
        };
        let inputs = Option::<Vec<_>>::from_iter((1..=INPUTS).map(|pin| entry(&pin.to_string())))?;
        let detour = || {
            let saved =
                chip.slice_wire(&site.kind, &format!("{letter}6LUT"), &format!("{letter}MUX"));
            Some((entry("MUX")?.node as Node, entry("")?.node as Node, saved.ok()?))
        };
        Some(Lut {
            feature: format!("{}.{}[63:0]", setting.tile, setting.feature),
            table: setting.ones.iter().map(|row| 1 << row).sum(),
            inputs: inputs.try_into().ok()?,
            alike: INPUTS - usize::from(SECOND_OUTPUT.into_iter().any(is_on)),
            detour: is_on("?OUTMUX.O6").then(detour).flatten(),
        })
    }

    /// Its line of the FASM, once each input's signal has `moved` to another.
    pub fn line(&self, moved: [Option<usize>; INPUTS]) -> String {
        format!("{} = 64'b{:064b}", self.feature, permuted(self.table, moved))
    }
}

/// An input that has moved nowhere had no signal, and so was high.
fn permuted(table: u64, moved: [Option<usize>; INPUTS]) -> u64 {
    let old_row = |row: usize| -> usize {
        (0..INPUTS).map(|input| moved[input].map_or(1, |now| row >> now & 1) << input).sum()
    };
    (0..1 << INPUTS).map(|row| (table >> old_row(row) & 1) << row).sum()
}

#[test]
fn a_table_follows_its_inputs() {
    let input = |number: usize| (0..64).map(|row: u64| (row >> number & 1) << row).sum::<u64>();
    let table = input(0) & !input(1) & input(2) | input(4) & !input(3);
    let moved = [Some(5), Some(0), None, Some(3), Some(1), None];
    assert_eq!(permuted(table, moved), input(5) & !input(0) | input(1) & !input(3));
}
