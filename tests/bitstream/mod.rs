//! `bitstream`, `flash`, `doctor` and `completions`, driven as a user drives them.

mod bits;
mod boards;
mod building;
mod portable;
mod repairs;
mod tools;

/// A design with sixfold's ports around `logic`, which reads the registers `in` and drives `out`.
fn design(logic: &str) -> String {
    format!(
        "module top(input clock, reset_n, uart_rx, input [2:0] switches,
                    output uart_tx, output [3:0] leds);
            reg [63:0] in, kept, sent;
            wire [63:0] out;
            always @(posedge clock) begin
                in <= {{in[62:0], uart_rx}} ^ {{64{{reset_n}}}};
                kept <= out;
                sent <= switches[0] ? kept : sent << 1;
            end
            assign {{uart_tx, leds}} = sent[63:59];
            {logic}
        endmodule"
    )
}
