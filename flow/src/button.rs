//! Joins a reset button that is high when pressed to a design, whose reset is active low.

use crate::blocks::WRAPPED;

/// The module that holds the design, and has the port `reset` in place of `reset_n`.
pub const MODULE: &str = "button_top";

/// Verilog for [`MODULE`], around the module `top`.
pub fn verilog(top: &str) -> String {
    format!(
        "module {MODULE}(input clock, reset, uart_rx, input [2:0] switches,
                  output uart_tx, output [3:0] leds);
    {top} {WRAPPED}(.clock(clock), .reset_n(!reset), .uart_rx(uart_rx), .switches(switches),
             .uart_tx(uart_tx), .leds(leds));
endmodule
"
    )
}
