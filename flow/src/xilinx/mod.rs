//! Xilinx Spartan-7 and Artix-7, through nextpnr's Himbächel back end and Project X-Ray.

mod assemble;
mod bits;
mod carries;
mod check;
mod database;
mod fasm;
mod frames;
mod luts;
pub mod memories;
mod order;
mod part;
mod pin_delays;
mod placer;
mod pll_settings;
mod ram_pins;
mod router;
mod shortcuts;
mod tristates;
mod undefined;

use std::path::{Path, PathBuf};
use std::{fs, thread};

use crate::backend::{Backend, Placers, UNCHECKED};
use crate::circuit::{Circuit, OPEN};
use crate::folder::Folder;
use crate::netlist::{Netlist, kind};
use crate::timing::{Graph, Timing};
use crate::tools::{BITREAD, FRAMES_TO_BIT, NEXTPNR_XILINX, Tool};
use crate::{Board, Error, pins, synthesis};
use bits::Chip;
use check::Intent;
pub use part::Part;

pub const FASM: &str = "top.fasm";
pub const FRAMES: &str = "top.frames";
pub const PINS: &str = "top.xdc";
const REWIRE: &str = "rewire.py";
/// nextpnr's model of the die, with the delays of [`pin_delays`].
const MODEL: &str = "chipdb.bin";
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
    undefined::settle(netlist);
    memories::copy_initial_contents(netlist);
    memories::buffer_inputs(netlist);
    luts::merge_repeated_inputs(netlist);
    carries::trim(netlist);
    shortcuts::take(netlist);
    Ok(())
}

pub struct Series7<'a> {
    board: &'a Board,
    part: Part,
    chip: Chip,
    /// nextpnr's model of the die, as it is installed.
    model: PathBuf,
}

impl<'a> Series7<'a> {
    pub fn find(board: &'a Board) -> Result<Self, Error> {
        let part = Part::find(&board.chip.part)?;
        if part.die != board.chip.die {
            let (name, die) = (&board.chip.part, &part.die);
            return Err(Error::Input(format!(
                "the `die` of an {name} is {die}; mend the board's file"
            )));
        }
        let model =
            NEXTPNR_XILINX.data(&format!("nextpnr/himbaechel/xilinx/chipdb-{}.bin", part.die))?;
        Ok(Series7 { board, chip: part.chip()?, part, model })
    }

    /// A design may make clocks of its own, which are then held to the rates that its bits give them.
    fn note_speeds(
        &self,
        circuit: &Circuit,
        clock_mhz: u32,
        graph: &mut Graph,
    ) -> Result<(), Error> {
        let pin = pins::read(&self.board.pins)?.remove("clock").map(|pad| pad.pin);
        let pad = circuit.pads.iter().find(|pad| Some(&pad.pin) == pin.as_ref());
        let oscillator = (
            pad.and_then(|pad| pad.input).unwrap_or(OPEN),
            u64::from(self.board.oscillator_mhz) * 1_000_000,
        );
        for (signal, rate) in circuit.rates(oscillator) {
            let roots =
                graph.sources.iter().filter(|&&(_, source)| circuit.source(source) == signal);
            graph
                .speeds
                .extend(roots.map(|&(root, _)| (root, rate as f64 / 1e6 / f64::from(clock_mhz))));
        }
        Ok(())
    }

    fn intent(&self, folder: &Folder) -> Result<Intent, Error> {
        let netlist = Netlist::read(&folder.path(synthesis::NETLIST))?;
        let pads = pins::read(&self.board.pins)?;
        on_a_deep_stack(|| Intent::new(&netlist, &pads, &self.chip, folder))
    }
}

/// Following a path back takes a few calls for each of its wires, and a slow design has thousands.
fn on_a_deep_stack<T: Send>(work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(256 << 20).spawn_scoped(scope, work);
        let worker =
            worker.map_err(|error| Error::Input(format!("cannot start a thread: {error}")))?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

impl Backend for Series7<'_> {
    fn tools(&self) -> [Tool; 3] {
        [NEXTPNR_XILINX, FRAMES_TO_BIT, BITREAD]
    }

    fn placers(&self, options: &[String], seed: u32, folder: &Folder) -> Result<Placers, Error> {
        if placer::run(options, &self.chip, seed, folder)? {
            return Ok(&[placer::OPTIONS]);
        }
        log::info!("sixfold's placer cannot place this design, so nextpnr's will");
        Ok(&[&["--placer", "static"], &["--placer", "heap"]])
    }

    fn prepare_routing(&self, folder: &Folder) -> Result<Vec<String>, Error> {
        folder.write(PINS, &self.board.pins)?;
        folder.write(REWIRE, include_str!("rewire.py"))?;
        let installed = fs::read(&self.model).map_err(Error::file(&self.model))?;
        let model = pin_delays::correct(installed.clone()).unwrap_or_else(|| {
            log::warn!("this nextpnr cannot be told the delays of a LUT's inputs, so it will route less well");
            installed
        });
        folder.write(MODEL, model)?;
        // nextpnr refuses a Spartan's name, but takes only the package from it.
        let device = self.board.chip.part.replace("xc7s50", "xc7a50t");
        Ok(vec![
            format!("--device={device}"),
            format!("--chipdb={MODEL}"),
            format!("--pre-route={REWIRE}"),
            format!("--vopt=xdc={PINS}"),
            format!("--vopt=fasm={FASM}"),
        ])
    }

    fn layout_files(&self) -> &'static [&'static str] {
        &[FASM, FRAMES, placer::PLACEMENT, placer::INPUTS]
    }

    /// nextpnr counts each half of a LUT, and none that only passes a wire through.
    fn luts(&self, folder: &Folder) -> Result<u32, Error> {
        Ok(folder.read(FASM)?.matches("LUT.INIT[").count() as u32)
    }

    fn pack(&self, folder: &Folder) -> Result<(), Error> {
        folder.remove(MODEL)?;
        let fasm = tristates::correct(&pll_settings::correct(&folder.read(FASM)?));
        let routed = assemble::assemble(&fasm, &self.chip.database)?;
        let (_, graph) = bits::decode(&self.chip, &routed)?;
        let fasm = router::improve(&fasm, &self.chip, graph).unwrap_or(fasm);
        folder.write(FASM, &fasm)?;
        folder.write(FRAMES, assemble::assemble(&fasm, &self.chip.database)?.to_string())?;
        self.part.pack(FRAMES, UNCHECKED, folder)
    }

    fn read_back(&self, clock_mhz: u32, folder: &Folder) -> Result<Option<Timing>, Error> {
        const SHOWN: usize = 5;
        let intent = self.intent(folder)?;
        let (circuit, mut graph) =
            bits::decode(&self.chip, &self.part.unpack(Path::new(UNCHECKED), folder)?)?;
        let differences = intent.differences(&circuit);
        if !differences.is_empty() {
            return Err(Error::Check(format!(
                "the bitstream is not the netlist, which is a fault in the tools; writing these in \
                 another way may avoid it. Of {} differences, the first are:\n  {}",
                differences.len(),
                differences[..differences.len().min(SHOWN)].join("\n  ")
            )));
        }
        self.note_speeds(&circuit, clock_mhz, &mut graph)?;
        let mut timing = Timing::of(&graph);
        timing.iter_mut().for_each(|timing| timing.rename(|place| intent.names.describe(place)));
        Ok(timing)
    }
}
