//! The simulated boards, and the link's gateware through its pins.

mod bursts;
mod forms;
mod framed;
mod harness;
mod host;
mod line;
mod netlist;
mod plain;
mod stand_in;
mod terminal;
mod twin;
