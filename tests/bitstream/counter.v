// A test-only design with the ports of sixfold's own: a counter that writes and reads a memory.
// The memory is one that Yosys would put in a RAMB36 nine bits wide, and a register feeds it.
module top (
    input clock,
    input reset_n,
    input uart_rx,
    input [2:0] switches,
    output reg uart_tx,
    output reg [3:0] leds
);
    reg [8:0] memory[0:4095];
    reg [8:0] word;
    reg [15:0] count;

    always @(posedge clock) begin
        count <= reset_n ? count + 16'd1 : 16'd0;
        if (uart_rx) memory[count[11:0]] <= count[8:0];
        word <= memory[count[15:4]];
        leds <= word[3:0] ^ word[7:4];
        uart_tx <= ^{switches, word[8]};
    end
endmodule
