// The receiver at eight clocks a bit, with anything at all on the line. It never calls one byte
// both whole and broken, and bytes come more than nine bits apart, which the parser relies on.
module properties (
    input wire clock,
    input wire reset,
    input wire rx
);
  localparam [2:0] DATA = 3, STOP = 4;

  wire [7:0] data;
  wire [2:0] state$q, bits_taken$q;
  wire [15:0] timer$q;
  wire valid, broken, idle_bit;
  top receiver (.*);

  reg [6:0] too_soon = 0;
  always @(posedge clock) begin
    if (valid || broken) too_soon <= 72;
    else if (too_soon != 0) too_soon <= too_soon - 7'd1;
  end

  always @* begin
    assert (!(valid && broken));
    assert (!(valid || broken) || too_soon == 0);

    // These let the induction close: the rest of the byte in progress takes long enough.
    assert (too_soon <= 72 && timer$q < 8);
    assert (state$q != DATA || too_soon <= timer$q + 8 * (8 - bits_taken$q));
    assert (state$q != STOP || too_soon <= timer$q);
  end
endmodule
