// The process around somebody's design: host LIBRARY WAVEFORM CLOCK_HZ TURN. confined.rs starts it.
//
// It speaks in 64-bit words. A request is an order and a count, then that many holds: cycles above
// eight bits of inputs. A reply is a count, then that many steps: cycles above eight bits of
// outputs. A count of 0 is followed by the reason that the design stopped, and ends the process.

#include <dlfcn.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

enum Order : uint64_t { RUN, RUN_TO_EDGE, END_WAVEFORM };

constexpr rlim_t MEMORY_MEGABYTES = 2048;
constexpr rlim_t FILE_MEGABYTES = 16;
// Processor time for one request, which is at most 65,536 cycles.
constexpr itimerval PATIENCE = {{0, 0}, {120, 0}};

static FILE* replies;
static bool design_runs;

// These two take the place of the C library's. Whatever path the design gives for a file that it
// writes, the file is in its own folder, and $system runs nothing.
extern "C" FILE* fopen(const char* path, const char* mode) {
    static const auto real = reinterpret_cast<decltype(&fopen)>(dlsym(RTLD_NEXT, "fopen"));
    const char* last_slash = strrchr(path, '/');
    return real(design_runs && last_slash && strpbrk(mode, "wa+") ? last_slash + 1 : path, mode);
}
extern "C" int system(const char*) { return -1; }

static void reply(const std::vector<uint64_t>& steps, const char* failure = "") {
    const uint64_t count = steps.size();
    fflush(stdout);
    fflush(stderr);
    fwrite(&count, sizeof count, 1, replies);
    fwrite(steps.data(), sizeof count, count, replies);
    fputs(failure, replies);
    fflush(replies);
}

static void limit(int resource, rlim_t megabytes) {
    rlimit bounds;
    getrlimit(resource, &bounds);
    bounds.rlim_cur = bounds.rlim_max = std::min(bounds.rlim_max, megabytes << 20);
    setrlimit(resource, &bounds);
}

template <typename Function>
static Function* find(void* library, const char* name) {
    return reinterpret_cast<Function*>(dlsym(library, name));
}

int main(int, char** argv) {
    // The design reads nothing, and what it prints goes to standard error.
    FILE* requests = fdopen(dup(STDIN_FILENO), "r");
    replies = fdopen(dup(STDOUT_FILENO), "w");
    if (!freopen("/dev/null", "r", stdin)) return EXIT_FAILURE;
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stderr, nullptr, _IOFBF, BUFSIZ);

    const char* waveform = argv[2];
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_AS, MEMORY_MEGABYTES);
    // A waveform has a limit of its own. A file that is full takes no more, and the game goes on.
    if (!*waveform) limit(RLIMIT_FSIZE, FILE_MEGABYTES);
    signal(SIGXFSZ, SIG_IGN);

    void* library = dlopen(argv[1], RTLD_NOW);
    if (!library) {
        reply({}, dlerror());
        return EXIT_FAILURE;
    }
    const auto run = find<uint64_t(void*, uint8_t, uint64_t, uint8_t*)>(library, "board_run");
    const auto open = find<void*(const char*, uint64_t, uint32_t)>(library, "board_open");
    void* board = open(waveform, atoll(argv[3]), atoll(argv[4]));

    uint8_t outputs = 1;
    // No steps at all if the design stops.
    const auto run_all = [&](const std::vector<uint64_t>& holds, bool stops_at_edge) {
        std::vector<uint64_t> steps;
        for (const uint64_t hold : holds) {
            for (uint64_t left = hold >> 8; left > 0;) {
                const uint64_t cycles = run(board, hold & 0xff, left, &outputs);
                if (cycles == 0) return std::vector<uint64_t>();
                steps.push_back(cycles << 8 | outputs);
                left = stops_at_edge ? 0 : left - cycles;
            }
        }
        return steps;
    };

    for (uint64_t header[2]; fread(header, sizeof header, 1, requests) == 1;) {
        const auto [order, count] = header;
        std::vector<uint64_t> holds(count);
        if (fread(holds.data(), sizeof count, count, requests) != count) break;
        if (order == END_WAVEFORM) {
            find<void(void*)>(library, "board_end_waveform")(board);
            continue;
        }
        setitimer(ITIMER_PROF, &PATIENCE, nullptr);
        design_runs = true;
        const auto steps = run_all(holds, order == RUN_TO_EDGE);
        design_runs = false;
        if (steps.empty()) {
            reply({}, find<const char*(const void*)>(library, "board_failure")(board));
            break;
        }
        reply(steps);
    }
    find<void(void*)>(library, "board_close")(board);
}
