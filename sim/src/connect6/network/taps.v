// For tests: the Connect6 network, stepped by the switches. While the upper two are off, the lowest
// shifts in the next inputs, and the LEDs show the taps, a nibble a clock. The middle one is the
// network's clock, and the top one reads the taps. The test defines the macros.
module taps(input wire clock, reset_n, uart_rx, output wire uart_tx,
            input wire [2:0] switches, output wire [3:0] leds);
  reg [31:0] inputs = 0;
  reg [16 * `COUNT - 1:0] seen = 0;
  wire [16 * `COUNT - 1:0] tapped;
  `TAPS

  // A request shares its bits with a stone.
  top network(.clock(switches[1]), .seed(`SEED), .clear(inputs[31]), .requests$ask(inputs[30]),
              .requests$pass(inputs[29:1]), .requests$stone(inputs[29:0]));

  always @(posedge clock)
    if (switches[2]) seen <= tapped;
    else if (!switches[1]) begin
      inputs <= {switches[0], inputs[31:1]};
      seen <= seen >> 4;
    end
  assign leds = seen[3:0];
  assign uart_tx = 1;
endmodule
