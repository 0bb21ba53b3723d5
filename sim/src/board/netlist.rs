//! What Yosys makes of a design, as Verilog that Verilator can run.

use std::fs;

use super::tools::{Tool, cached, in_folder, write};
use super::{BoardError, Design};

/// The bitstream's synthesis, less the pad and clock buffers, and with a stop half way.
///
/// Yosys has no behaviour for its block RAM cells. So the memories that are too deep for LUT RAM
/// are set aside, as Yosys inferred them, before they would be mapped. Every other cell is mapped,
/// and then replaced by Yosys's own model of it.
const SCRIPT: &str = "
    read_verilog design.v
    SYNTH -run :map_memory
    submod -name block_rams t:$mem_v2 r:SIZE>64 %i
    setattr -mod -set blackbox 1 block_rams
    SYNTH -run map_memory:
    setattr -mod -unset blackbox =block_rams
    techmap -map luts.v
    delete =A:blackbox
    read_verilog -overwrite +/xilinx/cells_sim.v
    hierarchy -top TOP
    proc
    flatten
    splitnets
    opt_clean -purge
    write_verilog -noattr netlist.v
";

const SYNTH: &str =
    "synth_xilinx -flatten -nosrl -nodsp -abc9 -nobram -noiopad -noclkbuf -family xc7 -top TOP";

impl Design {
    /// The same design after synthesis for the Spartan-7: LUTs, carry chains, flip-flops and LUT
    /// RAM, around its block memories. The result is cached.
    pub fn synthesised(&self) -> Result<Design, BoardError> {
        let script = SCRIPT.replace("SYNTH", SYNTH).replace("TOP", self.top_name()?);
        let version = Tool::Yosys.run(Tool::Yosys.command().arg("-V"))?;
        let luts = lut_models();
        let netlist = cached("v", &[&version, &script, &luts, &self.verilog], |folder| {
            log::warn!("synthesising the design with Yosys; later runs use the cached result");
            write(folder, "design.v", &self.verilog)?;
            write(folder, "luts.v", &luts)?;
            write(folder, "netlist.ys", &script)?;
            Tool::Yosys
                .run(Tool::Yosys.command().current_dir(folder).args(["-qq", "netlist.ys"]))?;
            Ok("netlist.v")
        })?;
        let verilog = fs::read_to_string(&netlist).map_err(in_folder(&netlist))?;
        Ok(Design { verilog, ..self.clone() })
    }
}

/// Each LUT as one look-up. Yosys's own models are trees of multiplexers, and slow to compile.
fn lut_models() -> String {
    let model = |width: usize| {
        let inputs = Vec::from_iter((0..width).rev().map(|input| format!("I{input}"))).join(", ");
        format!(
            "module LUT{width}(output O, input {inputs});\n  parameter INIT = 0;\n  \
             \\$lut #(.WIDTH({width}), .LUT(INIT)) _TECHMAP_REPLACE_(.A({{{inputs}}}), .Y(O));\n\
             endmodule\n"
        )
    };
    (1..=6).map(model).collect()
}
