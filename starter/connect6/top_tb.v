`include "connect6.vh"

// A testbench that plays the referee's part. README.md says how to run it.
// sixfold leaves a file out of the design if "tb" is a word of its name.
module top_tb;
    reg clock = 0, reset_n = 0, to_player = 1;
    wire from_player;
    initial forever #5 clock = !clock;

    /* verilator lint_off PINCONNECTEMPTY */
    top player (
        .clock(clock), .reset_n(reset_n), .uart_rx(to_player), .uart_tx(from_player),
        .switches(3'd0), .leds()
    );

    task pause(input integer clocks);
        repeat (clocks) @(negedge clock);
    endtask

    // Sends the characters of a string, of up to eight.
    task say(input [63:0] text);
        integer place, i;
        reg [9:0] levels;
        for (place = 7; place >= 0; place = place - 1) begin
            levels = {1'b1, text[8*place+:8], 1'b0};
            if (levels[8:1] != 0) begin
                for (i = 0; i < 10; i = i + 1) begin
                    to_player = levels[i];
                    pause(`CLOCKS_A_BIT);
                end
            end
        end
    endtask

    // Reads the player's turn: eight digits.
    task listen(output [63:0] text);
        repeat (8) begin
            @(negedge from_player);
            pause(`CLOCKS_A_BIT / 2);
            text = text << 8;
            repeat (8) begin
                pause(`CLOCKS_A_BIT);
                text[7:0] = {from_player, text[7:1]};
            end
        end
    endtask

    task check(input holds, input [8*40-1:0] what);
        if (holds) $display("ok: %0s", what);
        else $fatal(1, "FAILED: %0s", what);
    endtask

    reg [63:0] first_turn, turn;

    initial begin
        pause(10);
        reset_n = 1;
        pause(10);

        say("L1010");
        listen(first_turn);
        $display("to 1010 it answers %s", first_turn);
        check(first_turn[63:32] != first_turn[31:0], "its two stones differ");
        check(first_turn[63:32] != "1010" && first_turn[31:0] != "1010", "it avoids a taken point");

        pause(`CLOCKS_A_BIT * 2);
        say("L1010");
        listen(turn);
        check(turn == first_turn, "a new game starts on a clear board");
        $finish;
    end

    initial begin
        pause(`CLOCK_HZ / 20);
        check(0, "it answers within 50 ms");
    end
endmodule
