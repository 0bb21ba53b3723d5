//! The bodies that a design has on a computer.

use sixfold_hdl::Gateware;

use crate::Twin;
use crate::board::{BoardError, Design};

/// One of sixfold's designs, which can be played without a board.
pub trait Simulable: Gateware {
    /// Software that plays as this design does.
    fn twin(&self) -> Box<dyn Twin>;

    /// Its Verilog with its pins, ready for Verilator.
    fn rtl(&self) -> Result<Design, BoardError> {
        Design::of(self)
    }
}
