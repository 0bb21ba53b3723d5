// The transmitter at eight clocks a bit. Whatever it is offered, and whenever it is reset, the pin
// carries a start bit, the byte from its lowest bit and a stop bit, and is otherwise high.
module properties (
    input wire clock,
    input wire reset,
    input wire [7:0] data,
    input wire valid
);
  wire [15:0] timer$q;
  wire [3:0] bits_left$q;
  wire [8:0] low_bits$q;
  wire tx, ready;
  top transmitter (.*);

  reg sending = 0;
  reg [6:0] age = 0;
  reg [7:0] taken = 0;
  wire [9:0] frame = {1'b1, taken, 1'b0};

  always @(posedge clock) begin
    age <= sending ? age + 7'd1 : 7'd0;
    if (!sending) taken <= data;
    sending <= !reset && (sending ? age != 79 : valid);
  end

  always @* begin
    assert (ready == !sending);
    assert (tx == (sending ? frame[age[6:3]] : 1'b1));

    // These let the induction close: the transmitter's registers follow from the model's.
    assert (!sending || age < 80);
    assert (!sending || (timer$q == 7 - age[2:0] && bits_left$q == 9 - age[6:3]));
    assert (low_bits$q == (sending ? ~frame[8:0] >> age[6:3] : 9'd0));
  end
endmodule
