// A test-only user of `sixfold_core`, written from docs/reference/verilog.md. A fall of `uart_rx` starts it.
// It begins a search, drops it by a reset of one clock, runs another on the same rows, and sends the
// results as bytes at eight clocks a bit. The test defines the macros.

module top (
    input clock,
    input reset_n,
    input uart_rx,
    output uart_tx
);
    localparam [721:0] ROWS = `POSITION;
    localparam DROP = 400, START = 410;

    reg [9:0] step = 0;
    wire writing = step >= 1 && step <= 19, dropping = step == DROP || !reset_n;
    wire [4:0] row = 5'd19 - step[4:0];
    wire [37:0] stones = ROWS[38*row+:38];
    // The request is wrong on every clock but that of the second `start`.
    wire [43:0] request = step == START ? `REQUEST : 44'd0;

    wire busy, done, won, lost, deadline_fired;
    wire [4:0] first_row, first_column, second_row, second_column;
    wire [11:0] value;
    wire [5:0] distance;
    wire [29:0] scans;
    sixfold_core core (
        .clock, `RESET,
        .row_write(writing), .row_index(row), .row_own(stones[18:0]), .row_other(stones[37:19]),
        .start(step == 20 || step == START),
        .light(request[43]), .one_stone(request[42]), .seed(request[41:30]), .budget(request[29:0]),
        .busy, .done, .first_row, .first_column, .second_row, .second_column,
        .value, .won, .lost, .distance, .scans, .deadline_fired
    );

    reg answered = 0, faulty = 0;
    always @(posedge clock) begin
        if (step == 0 ? !uart_rx : step <= START) step <= step + 1;
        if (done) answered <= 1;
        if (busy != (step > 20 && step <= DROP || step > START && !answered)) faulty <= 1;
        if (done && (answered || step <= START)) faulty <= 1;
    end

    // The results are read as they are sent, long after `done`.
    wire [71:0] results = {
        faulty, deadline_fired, won, lost, distance, value, scans,
        second_column, second_row, first_column, first_row
    };
    reg [2:0] phase = 0;
    reg [3:0] symbol = 0, sent = 0;
    wire sending = answered && sent < 9;
    wire [9:0] frame = {1'b1, results[8*sent+:8], 1'b0};
    assign uart_tx = !sending || frame[symbol];
    always @(posedge clock)
        if (sending) begin
            phase <= phase + 1;
            if (phase == 7) {sent, symbol} <= symbol == 9 ? {sent + 4'd1, 4'd0} : {sent, symbol + 4'd1};
        end
endmodule
