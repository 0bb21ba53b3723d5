// For tests: one pass of the Hex network, with a tap on each layer. The LEDs then show what the
// taps saw, a nibble a clock for as long as a switch is on: each level, by layer, channel and cell;
// and in four nibbles each key, each pool, and the mean. The test defines the macros.
module taps(input wire clock, reset_n, uart_rx, output wire uart_tx,
            input wire [2:0] switches, output reg [3:0] leds);
  localparam CELLS = `SIZE * `SIZE, LEVELS = `LAYERS * `CHANNELS * CELLS;
  localparam [8 * CELLS - 1:0] BOARD = `BOARD;
  reg [3:0] levels[0:LEVELS - 1];
  reg [15:0] numbers[0:CELLS + `CHANNELS];
  reg [23:0] planes = 0;
  reg started = 0;
  integer slots = 0, keys = 0, pools = 0, shown = 0, lane;

  top network(.clock(clock), .start(!started), .cancel(1'b0), .planes(planes[23:16]));
  wire valid = network.stream_map.finished$slot[0];
  wire [31:0] group = network.stream_map.finished$levels;

  always @(posedge clock) begin
    started <= 1;
    planes <= {planes, BOARD[8 * (network.row * `SIZE + network.column) +: 8]};
    if (valid) begin
      // A sweep's levels are the newest in their group.
      for (lane = 0; lane < `LANES; lane = lane + 1)
        levels[(slots / CELLS * `LANES + lane) * CELLS + slots % CELLS] <=
          group[4 * (8 - `LANES + lane) +: 4];
      slots <= slots + 1;
    end
    if (network.keyed) begin
      numbers[keys] <= network.key;
      keys <= keys + 1;
    end
    if (network.pools.pools$given) begin
      numbers[CELLS + pools] <= network.pools.pools$pool;
      pools <= pools + 1;
    end
    if (network.done) numbers[CELLS + `CHANNELS] <= network.mean;
    if (switches[0]) begin
      leds <= shown < LEVELS ? levels[shown] : numbers[(shown - LEVELS) / 4][4 * ((shown - LEVELS) % 4) +: 4];
      shown <= shown + 1;
    end
  end
  assign uart_tx = 1;
endmodule
