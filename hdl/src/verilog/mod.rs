//! From a block to checked Verilog text.
