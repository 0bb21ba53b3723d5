//! Yosys: from Verilog to a netlist of the chip's own cells.

use std::path::Path;

use crate::blocks::Owners;
use crate::board::{Button, Family};
use crate::folder::{Folder, read_json};
use crate::netlist::Netlist;
use crate::tools::YOSYS;
use crate::xilinx::THIN_OUT;
use crate::{Build, Error, Estimate, button, cells, pll, ports, xilinx};

pub const NETLIST: &str = "top.json";
const SOURCE: &str = "top.v";
const SCRIPT: &str = "synthesis.ys";
const LATCHES: &str = "latches.txt";

/// nextpnr cannot route cascaded shift registers, and does not time paths through a DSP.
const SERIES_7: &str = "synth_xilinx -family xc7 -flatten -abc9 -nosrl -nodsp";

/// How ABC maps logic to LUTs. Yosys's own script counts 300 ps for a wire, about half of the truth,
/// and ends with `&mfs`, which makes paths deeper for next to no saving.
const LUT_MAPPING: &str = "scratchpad -set abc9.script +&scorr;&sweep;&dc2;&dch,-f,-r;&if,-W,550";

/// Simplifies each module once, before its copies are flattened, and keeps one name for each net.
/// rust-hdl names a net in every block that it passes through, which slows every later step.
const TIDYING: &str = "proc\nopt -nodffe -nosdff -purge\nwreduce\nflatten\nopt_clean -purge";

/// A small counter is quicker in LUTs than on a carry chain, and those are scarce.
const SHORT_SUMS: &str =
    "techmap r:A_WIDTH<=6 r:B_WIDTH<=2 %i r:A_WIDTH<=2 r:B_WIDTH<=6 %i %u t:$alu %i";

/// Changes whenever what synthesis makes of a design may, for a cache of netlists to go by.
pub const RECIPE: &str = concat!(
    include_str!("synthesis.rs"),
    include_str!("cells/mod.rs"),
    include_str!("xilinx/mod.rs"),
    include_str!("xilinx/carries.rs"),
    include_str!("xilinx/luts.rs"),
    include_str!("xilinx/memories.rs"),
    include_str!("xilinx/memories.txt"),
    include_str!("xilinx/shortcuts.rs"),
    include_str!("xilinx/undefined.rs"),
);

pub fn run(build: &Build, folder: &Folder) -> Result<Estimate, Error> {
    let (family, oscillator_mhz) = (build.board.chip.family, build.board.oscillator_mhz);
    folder.write(SOURCE, build.verilog)?;
    // A design that was joined from several files names each of them in a `line directive.
    let names_sv = |line: &str| line.starts_with("`line ") && line.to_lowercase().contains(".sv\"");
    let source = if build.verilog.lines().any(names_sv) { "-sv top.v" } else { SOURCE };
    let (mut sources, mut top) = (vec![source], "top");
    let mut adapters = String::new();
    if let Some(ports) = &build.board.ports {
        adapters += &ports.adapter(source, folder)?;
        top = ports::MODULE;
    }
    if build.clock_mhz != oscillator_mhz {
        folder.write("pll.v", pll::verilog(family, oscillator_mhz, build.clock_mhz, top)?)?;
        sources.push("pll.v");
        top = pll::MODULE;
    }
    if build.board.reset == Button::High {
        adapters += &button::verilog(top);
        top = button::MODULE;
    }
    if !adapters.is_empty() {
        folder.write("ports.v", adapters)?;
        sources.push("ports.v");
    }
    let netlist = map(family, &sources.join(" "), top, folder)?;
    Ok(Estimate { usage: netlist.usage(), blocks: Owners::of(&netlist).blocks() })
}

/// Makes the netlist that a [`Build`] for a Xilinx board would give nextpnr, if it needed no PLL.
/// The result is the name of a file in `folder`, in Yosys's JSON.
pub fn for_series_7(verilog: &str, top: &str, folder: &Path) -> Result<&'static str, Error> {
    let folder = Folder::create(folder)?;
    folder.write(SOURCE, verilog)?;
    map(Family::Spartan7, SOURCE, ports::identifier(top)?, &folder).map(|_| NETLIST)
}

/// Makes [`NETLIST`], just as nextpnr is to read it, from files that are in the folder.
fn map(family: Family, sources: &str, top: &str, folder: &Folder) -> Result<Netlist, Error> {
    folder.write(SCRIPT, script(family, sources, top, folder)?)?;

    folder.remove(LATCHES)?;
    let outcome = folder.run(YOSYS, ["-s", SCRIPT], "yosys.log");
    refuse_latches(folder).and(outcome)?;

    let mut netlist = Netlist::new(read_json(&folder.path(NETLIST))?, top)?;
    cells::refuse_untimed(&netlist, family)?;
    if family != Family::Ecp5 {
        xilinx::repair(&mut netlist)?;
        folder.write(NETLIST, netlist.to_string())?;
    }
    Ok(netlist)
}

/// Synthesis pauses before it maps the memories: latches are still cells of their own there.
fn script(family: Family, sources: &str, top: &str, folder: &Folder) -> Result<String, Error> {
    let (synthesise, [prepare, pause], ours, resume) = match family {
        Family::Ecp5 => ("synth_ecp5", ["coarse", "map_ram"], String::new(), "map_ram"),
        Family::Spartan7 | Family::Artix7 => {
            let memories = xilinx::memories::map(folder)?;
            let ours = format!(
                "{memories}\n{SHORT_SUMS}\n{SERIES_7} -top {top} -run map_ffram:map_ffs\n{THIN_OUT}\n{LUT_MAPPING}"
            );
            (SERIES_7, ["prepare", "map_memory"], ours, "map_ffs")
        }
    };
    Ok(format!(
        "read_verilog {sources}
{synthesise} -top {top} -run :{prepare}
{TIDYING}
{synthesise} -top {top} -run {prepare}:{pause}
select -write {LATCHES} t:$*dlatch* %co:+[Q] w:* %i
select -assert-none t:$*dlatch*
{ours}
{synthesise} -top {top} -run {resume}:
hierarchy -purge_lib
write_json {NETLIST}
"
    ))
}

fn refuse_latches(folder: &Folder) -> Result<(), Error> {
    let list = folder.read(LATCHES).unwrap_or_default();
    folder.remove(LATCHES)?;
    let signals: Vec<_> =
        list.lines().filter_map(|line| line.split('/').next_back()).take(10).collect();
    if signals.is_empty() {
        return Ok(());
    }
    Err(Error::Check(format!(
        "the design has latches, on {}; give each such signal a value before any `if` or `match`",
        signals.join(", ")
    )))
}
