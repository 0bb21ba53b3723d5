//! From Verilog text to a bitstream.
