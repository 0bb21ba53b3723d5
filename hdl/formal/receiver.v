// The receiver at eight clocks a bit, and a sender whose rate is up to 3% off. Every byte comes
// out, unchanged and at a fixed time, and nothing else does, with any gap between bytes or none.
module properties (
    input wire clock,
    input wire begins,  // The line is first seen low in the next clock.
    input wire [7:0] next_byte,
    input wire [3:0] position  // The bit that the sender is in; 10 is after the stop bit.
);
  localparam [2:0] LOW = 0, IDLE = 1, START = 2, DATA = 3, STOP = 4;
  localparam [6:0] LONG_AGO = 90;

  reg [6:0] age = LONG_AGO;  // Clocks since the line was first seen low.
  reg [7:0] sent = 0;
  wire [10:0] frame = {2'b11, sent, 1'b0};

  wire rx = frame[position];
  wire [7:0] data;
  wire [2:0] state$q, bits_taken$q;
  wire [15:0] timer$q;
  wire valid, broken, idle_bit;
  top receiver (
      .reset(1'b0),
      .*
  );

  // The true time since the fall is between age and age + 1 clocks, and a bit takes from 8 / 1.03
  // to 8 / 0.97 of them. The sender may be in any bit that this allows, anew in every clock.
  reg [15:0] allowed;
  integer n;
  always @* begin
    allowed = 0;
    for (n = 0; n <= 10; n = n + 1) begin
      allowed[n] = age >= n * 800 / 103 && (n == 10 || age <= (n + 1) * 800 / 97);
    end
  end

  reg [2:0] awake = 0;  // The synchroniser needs three clocks to see that the line is high.
  reg [6:0] heard = LONG_AGO;  // As age, but it starts again only once the receiver can know.
  reg [7:0] expected = 0;
  always @(posedge clock) begin
    awake <= {awake[1:0], 1'b1};
    if (age != LONG_AGO) age <= age + 7'd1;
    if (begins) {age, sent} <= {7'd0, next_byte};
    if (heard != LONG_AGO) heard <= heard + 7'd1;
    if (age == 2) {heard, expected} <= {7'd3, sent};
  end

  wire [6:0] in_data = heard - 7'd6;
  wire [2:0] to_sample = 3'd5 - heard[2:0];
  wire [7:0] shifted = expected << (8 - bits_taken$q);
  always @* begin
    assume (allowed[position]);
    assume (!begins || (awake[2] && age + 1 >= 10 * 800 / 103));

    assert (valid == (heard == 78));
    assert (!valid || data == expected);
    assert (!broken);

    // These let the induction close: the receiver's registers follow from the model's.
    assert (age <= LONG_AGO && heard <= LONG_AGO && (awake[2] || age == LONG_AGO));
    assert (age < 3 ? heard >= 77 + age : heard == age && expected == sent);
    assert (state$q == (!awake[2] ? LOW : heard < 6 ? START : heard < 70 ? DATA :
        heard < 78 ? STOP : IDLE));
    assert (heard >= 78 || timer$q == to_sample);
    assert (state$q != DATA || bits_taken$q == in_data[5:3]);
    assert (state$q != DATA || (data ^ shifted) >> (8 - bits_taken$q) == 0);
    assert (state$q != STOP || data == expected);
  end
endmodule
