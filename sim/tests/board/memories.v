// A test-only design with a memory for each shape of block RAM and LUT RAM that the flow maps to.
// Pseudo-random traffic runs through them, and `uart_tx` sends bytes made of all that they read.
module memory #(
    parameter WIDTH = 1, DEPTH_BITS = 1, STYLE = "block", MODE = "two ports"
) (
    input clock,
    input [63:0] noise,
    output parity
);
    (* ram_style = STYLE *) reg [WIDTH-1:0] words[0:(1<<DEPTH_BITS)-1];
    reg [WIDTH-1:0] word = 5;
    integer i;
    initial for (i = 0; i < 32; i = i + 1) words[i] = i * 32'h9e3779b9 >> 7;

    // Few enough addresses that reads meet writes, spread over every address bit.
    wire [DEPTH_BITS-1:0] written = noise[2] ? noise[7:3] : {3{noise[7:3]}};
    wire [DEPTH_BITS-1:0] read = MODE != "two ports" ? written : noise[8] ? noise[13:9] : {3{noise[13:9]}};
    wire [WIDTH-1:0] data = noise[63:28];
    wire write = noise[0] & noise[1];
    always @(posedge clock) begin
        if (write) words[written] <= data;
        if (MODE == "write first" && write) word <= data;
        else if (MODE != "no change" || !write) word <= words[read];
        if (MODE == "two ports" && noise[17:14] == 0) word <= 6;
    end
    assign parity = ^(word & noise[55:20]);
endmodule

module top (
    input clock,
    input reset_n,
    input uart_rx,
    output uart_tx
);
    reg [63:0] noise = 64'h0123456789abcdef;
    wire [63:0] once = noise ^ noise << 13, twice = once ^ once >> 7;
    wire [10:0] parities;
    memory #(1, 14) m0 (clock, noise, parities[0]);
    memory #(2, 13) m1 (clock, noise, parities[1]);
    memory #(4, 12) m2 (clock, noise, parities[2]);
    memory #(9, 11) m3 (clock, noise, parities[3]);
    memory #(18, 10) m4 (clock, noise, parities[4]);
    memory #(36, 9) m5 (clock, noise, parities[5]);
    memory #(18, 10, "block", "write first") m6 (clock, noise, parities[6]);
    memory #(9, 11, "block", "no change") m7 (clock, noise, parities[7]);
    memory #(6, 5, "distributed") m8 (clock, noise, parities[8]);
    memory #(3, 6, "distributed") m9 (clock, noise, parities[9]);
    memory #(2, 7, "distributed", "write first") m10 (clock, noise, parities[10]);

    reg [15:0] signature = 0;
    reg [9:0] frame = 10'h3ff;
    reg [6:0] phase = 0;
    assign uart_tx = frame[0];
    always @(posedge clock) begin
        noise <= twice ^ twice << 17;
        signature <= {signature[14:0], 1'b0} ^ (signature[15] ? 16'h1021 : 16'h0) ^ parities;
        phase <= phase + 1;
        if (phase == 0) frame <= {1'b1, signature[7:0], 1'b0};
        else if (phase[2:0] == 0) frame <= {1'b1, frame[9:1]};
    end
endmodule
