// The C interface to one Verilated board. model.rs is its other half.

#include <memory>
#include <stdexcept>
#include <string>

#include "Vboard.h"
#include "verilated.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

// Verilator would end the whole process here; a design's failure must cost only its own game.
void vl_fatal(const char*, int, const char*, const char* why) { throw std::runtime_error(why); }
void vl_stop(const char*, int, const char*) { throw std::runtime_error("it called $stop"); }
void vl_finish(const char*, int, const char*) { throw std::runtime_error("it called $finish"); }

struct Board {
    VerilatedContext context;
    std::unique_ptr<Vboard> pins;
    std::string failure;
#if VM_TRACE
    VerilatedVcdC waveform;
    uint64_t half_period_ps = 0;
#endif

    void set_clock(bool level) {
        pins->clock = level;
        pins->eval();
#if VM_TRACE
        waveform.dump(context.time());
        context.timeInc(half_period_ps);
#endif
    }
};

#pragma GCC visibility push(default)
extern "C" {

Board* board_open([[maybe_unused]] const char* waveform, [[maybe_unused]] uint64_t half_period_ps) {
    auto* board = new Board;
    board->context.threads(1);
    board->context.traceEverOn(VM_TRACE);
    board->pins = std::make_unique<Vboard>(&board->context);
#if VM_TRACE
    board->half_period_ps = half_period_ps;
    board->pins->trace(&board->waveform, 0);
    board->waveform.open(waveform);
#endif
    return board;
}

void board_close(Board* board) {
    Verilated::threadContextp(&board->context);
    delete board;
}

// Holds `inputs` for `cycles`, or until the transmit pin changes, and returns the cycles run:
// none if the design has failed.
uint64_t board_run(Board* board, uint8_t inputs, uint64_t cycles, uint8_t* outputs) {
    Verilated::threadContextp(&board->context);
    Vboard& pins = *board->pins;
    const uint8_t transmit = *outputs & 1;
    uint64_t run = 0;
    pins.inputs = inputs;
    try {
        while (run < cycles && board->failure.empty()) {
            board->set_clock(false);
            board->set_clock(true);
            ++run;
            if ((pins.outputs & 1) != transmit) break;
        }
    } catch (const std::exception& error) {
        board->failure = error.what();
        return 0;
    }
    *outputs = pins.outputs;
    return run;
}

const char* board_failure(const Board* board) { return board->failure.c_str(); }
}
#pragma GCC visibility pop
