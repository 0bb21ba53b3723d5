//! From Verilog text to a bitstream.

pub mod tools;
