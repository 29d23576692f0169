#include "hosts/supervisor/supervisor.hpp"

#include <sysexits.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <thread>
#include <utility>

#include "base/log.hpp"
#include "base/process.hpp"
#include "base/signals.hpp"
#include "engine/program_path.hpp"
#include "hosts/supervisor/restart_policy.hpp"
#include "hosts/supervisor/watchdog.hpp"

namespace limn::hosts {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::milliseconds tick = 20ms;
/// More than the lifeline gives an engine to save.
constexpr std::chrono::milliseconds time_to_leave = 4s;

/// How one engine's run ended.
struct End {
    enum class Kind : std::uint8_t { quit, refusal, death };
    Kind kind = Kind::quit;
    std::string cause;
};

End end_with(int exit_code) {
    constexpr int first_signal = 128;
    if (exit_code == EXIT_SUCCESS) return {};
    if (exit_code == EXIT_FAILURE) return {End::Kind::refusal, "could not start"};
    if (exit_code == EX_SOFTWARE) return {End::Kind::death, "lost its GPU"};
    if (exit_code < first_signal) return {End::Kind::death, fmt::format("exited with {}", exit_code)};
    return {End::Kind::death, fmt::format("crashed ({})", ::strsignal(exit_code - first_signal))};
}

std::optional<std::uint64_t> number_after(std::string_view word, const std::string& line) {
    if (!line.starts_with(word)) return std::nullopt;
    return std::strtoull(line.c_str() + word.size(), nullptr, 10);
}

class Supervisor {
public:
    explicit Supervisor(const SupervisorOptions& options) : options_(options), handover_{.display = options.display} {}

    bool run() {
        constexpr std::array changes{"", "", ", with the look before, since it keeps dying",
                                     ", with no sliders or overrides, since it still keeps dying"};
        while (true) {
            const End end = run_engine();
            if (end.kind == End::Kind::quit) return true;
            if (end.kind == End::Kind::refusal && !began_) return false;
            began_ = began_.value_or(steady_now());

            const RestartPolicy::Restart restart = policy_.after_death(steady_now());
            handover_.start = restart.kind;
            log::error(fmt::format("the engine {}; restarting it{}{}", end.cause,
                                   restart.delay > 0ms ? fmt::format(" in {} s", in_seconds(restart.delay)) : "",
                                   changes[std::to_underlying(restart.kind)]));
            for (auto left = restart.delay; left > 0ms; left -= tick) {
                if (should_stop()) return true;
                std::this_thread::sleep_for(tick);
            }
        }
    }

private:
    bool should_stop() {
        const bool is_time_up =
            began_ && options_.exit_after_s && in_seconds(steady_now() - *began_) >= *options_.exit_after_s;
        return was_signalled() || is_time_up || !options_.attend();
    }

    End run_engine() {
        std::vector<std::string> words = handover_.words();
        words.insert(words.end(), options_.words.begin(), options_.words.end());
        auto engine = Process::spawn(engine::program_path(), words, Process::Output::shared);
        if (engine) return watch(*engine);
        log::error(engine.error().message);
        return end_with(EXIT_FAILURE);
    }

    End watch(Process& engine) {
        Watchdog watchdog;
        for (Instant before = steady_now(); !should_stop();) {
            const auto line = engine.read_line(tick);
            if (!line) return end_with(engine.finish(time_to_leave));
            if (*line == "leaving") break;
            if (const auto frames = number_after("frames ", *line)) watchdog.hear(*frames);
            if (const auto port = number_after("ready ", *line)) {
                handover_.port = static_cast<std::uint16_t>(*port);
                if (!began_) options_.on_ready(handover_.port);
                began_ = began_.value_or(steady_now());
            }
            const Instant now = steady_now();
            if (const auto trouble = watchdog.wait(now - std::exchange(before, now))) {
                engine.finish(0ms);
                return {End::Kind::death, std::string(*trouble)};
            }
        }
        std::ignore = engine.send("stop\n");
        if (const End end = end_with(engine.finish(time_to_leave)); end.kind == End::Kind::death)
            log::error(fmt::format("the engine {} while it was stopping", end.cause));
        return {};
    }

    const SupervisorOptions& options_;
    Handover handover_;
    RestartPolicy policy_;
    /// When the first engine became ready, or died trying.
    std::optional<Instant> began_;
};

}  // namespace

bool supervise(const SupervisorOptions& options) {
    catch_signals();
    return Supervisor(options).run();
}

}  // namespace limn::hosts
