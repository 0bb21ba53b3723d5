// The C interface to one Verilated board. model.rs is its other half.

#include <memory>
#include <stdexcept>
#include <string>

#include "Vboard.h"
#include "verilated.h"
#if VM_TRACE_FST
#include "verilated_fst_c.h"
using Waveform = VerilatedFstC;
#elif VM_TRACE
#include "verilated_vcd_c.h"
using Waveform = VerilatedVcdC;
#endif

// Verilator would end the whole process here; a design's failure must cost only its own game.
void vl_fatal(const char* file, int line, const char*, const char* why) {
    const std::string place = file && *file ? file + (':' + std::to_string(line)) + ": " : "";
    throw std::runtime_error(place + why);
}
void vl_stop(const char* file, int line, const char*) { vl_fatal(file, line, "", "it called $stop"); }
void vl_finish(const char* file, int line, const char*) {
    vl_fatal(file, line, "", "it called $finish");
}

// A memory whose file is missing would be all zeros, and the design wrong for no visible reason.
void vl_warn(const char* file, int line, const char*, const char* why) {
    if (std::string(why).find("file not found") != std::string::npos) {
        throw std::runtime_error(std::string(why) + ": " + file);
    }
    fprintf(stderr, "%s:%d: %s\n", file, line, why);
}

// Passes of the design's loops in the last few cycles. A loop whose counter is too
// narrow to reach its end would otherwise hang the referee.
static thread_local uint32_t passes;
constexpr uint32_t MOST_PASSES = 200'000'000;
constexpr uint64_t CYCLES_A_COUNT = 64;

bool another_pass() {
    if (++passes > MOST_PASSES) {
        throw std::runtime_error("a loop never ends; is its counter too narrow for its bound?");
    }
    return true;
}

struct Board {
    VerilatedContext context;
    std::unique_ptr<Vboard> pins;
    std::string failure;
    // The only search to record, or else zero.
    uint32_t recorded_turn = 0;
#if VM_TRACE
    // FST keeps changes in memory until it is flushed, where no limit on its file would see them.
    static constexpr uint64_t EDGES_A_FLUSH = 1 << 19;
    std::unique_ptr<Waveform> waveform;
    uint64_t clock_hz = 1;
    uint64_t edges = 0;
    uint32_t turns = 0;
    bool was_searching = false;
#endif

    void set_clock(bool level) {
        pins->clock = level;
        pins->eval();
#if VM_TRACE
        if (!waveform) return;
        turns += pins->searching && !was_searching;
        was_searching = pins->searching;
        if (!recorded_turn || (was_searching && turns == recorded_turn)) waveform->dump(context.time());
        // In picoseconds, and from the count, so that no rounding of the period adds up.
        context.time(static_cast<unsigned __int128>(++edges) * 500'000'000'000 / clock_hz);
        if (edges % EDGES_A_FLUSH == 0) waveform->flush();
#endif
    }
};

#pragma GCC visibility push(default)
extern "C" {

// An empty name asks for no waveform.
Board* board_open([[maybe_unused]] const char* waveform, [[maybe_unused]] uint64_t clock_hz, uint32_t turn) {
    auto* board = new Board;
    board->recorded_turn = turn;
    Verilated::threadContextp(&board->context);
    board->context.threads(1);
    board->context.traceEverOn(VM_TRACE);
    passes = 0;
    try {
        board->pins = std::make_unique<Vboard>(&board->context);
#if VM_TRACE
        if (*waveform) {
            board->clock_hz = clock_hz;
            board->waveform = std::make_unique<Waveform>();
            board->pins->trace(board->waveform.get(), 0);
            board->waveform->set_time_unit("1ps");
            board->waveform->set_time_resolution("1ps");
            board->waveform->open(waveform);
        }
#endif
    } catch (const std::exception& error) {
        board->failure = error.what();
    }
    return board;
}

void board_end_waveform(Board* board) {
    Verilated::threadContextp(&board->context);
#if VM_TRACE
    if (!board->waveform) return;
    if (board->turns < board->recorded_turn) {
        fprintf(stderr, "warning: the waveform is empty, since the board made only %u searches\n", board->turns);
    }
    board->waveform->close();
    board->waveform.reset();
#endif
}

void board_close(Board* board) {
    board_end_waveform(board);
    delete board;
}

// Holds `inputs` for `cycles`, or until the transmit pin changes, and returns the cycles run:
// none if the design has failed.
uint64_t board_run(Board* board, uint8_t inputs, uint64_t cycles, uint8_t* outputs) {
    Verilated::threadContextp(&board->context);
    if (!board->failure.empty()) return 0;
    Vboard& pins = *board->pins;
    const uint8_t transmit = *outputs & 1;
    uint64_t run = 0;
    pins.inputs = inputs;
    try {
        while (run < cycles) {
            if (run % CYCLES_A_COUNT == 0) passes = 0;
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
