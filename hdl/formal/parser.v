// The frame parser, given any bytes at least four clocks apart. It is idle whenever no frame is
// open, and a frame closes when it is abandoned, at any byte that is no symbol, or at the last
// symbol that its header announces. So no input keeps the parser from the next frame.
module properties (
    input wire clock,
    input wire abandon,
    input wire [7:0] data,
    input wire valid
);
  localparam [2:0] IDLE = 0, HEADER = 1, PAYLOAD = 2, TRAILER = 3, CHECK = 4;

  wire [2:0] state$q;
  wire [5:0] symbol, kind;
  wire [11:0] index, sequence_number, length;
  wire [23:0] checksum;
  wire payload, whole, damaged;
  top parser (.*);

  wire is_start = valid && data == 8'hC6;
  wire is_symbol = valid && data[7:6] == 2'b10;

  reg [2:0] recent = 0;  // A byte came in one of the last three clocks.
  reg open = 0;
  reg [12:0] symbols = 0;  // Since the start byte.
  reg [2:0] closing = 0;  // The last symbol came so many clocks ago.
  wire [12:0] announced = 13'd5 + length + 13'd4;
  wire is_last = open && is_symbol && symbols >= 5 && symbols + 1 == announced;

  always @(posedge clock) begin
    recent  <= {recent[1:0], valid};
    closing <= {closing[1], closing[0] && !abandon, is_last && !abandon};
    if (is_start) symbols <= 0;
    else if (is_symbol && open) symbols <= symbols + 13'd1;
    if (abandon) open <= 0;
    else if (valid) open <= is_start || (open && is_symbol && !is_last);
  end

  always @* begin
    assume (!valid || recent == 0);

    assert ((state$q == IDLE) == !(open || closing[1:0] != 0));
    assert (!open || symbols < 5 || symbols < announced);
    assert (!whole || closing[2]);
    assert (!closing[2] || whole || damaged);

    // These let the induction close: the parser's count is the model's.
    assert (state$q <= CHECK);
    assert (state$q != HEADER || (index == symbols && index <= (recent[0] ? 5 : 4)));
    assert (state$q != PAYLOAD || (index + 13'd5 == symbols && index <= length));
    assert (state$q != PAYLOAD || index < length || recent[1:0] != 0);
    assert (state$q != TRAILER || (index + 13'd5 + length == symbols && index <= 4));
    assert ((state$q == TRAILER && index == 4) == closing[0]);
    assert ((state$q == CHECK) == closing[1]);
  end
endmodule
