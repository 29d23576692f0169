#include "hosts/supervisor/supervisor.hpp"

#include <sysexits.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <sstream>
#include <thread>
#include <utility>

#include "hosts/supervisor/display_server.hpp"
#include "hosts/supervisor/restart_policy.hpp"
#include "hosts/supervisor/watchdog.hpp"
#include "platform/log.hpp"
#include "platform/process.hpp"
#include "platform/program_path.hpp"
#include "platform/signals.hpp"
#include "platform/this_process.hpp"

namespace limn::hosts {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::milliseconds tick = 20ms;
/// This is longer than the heartbeat gives an engine to save.
constexpr std::chrono::milliseconds time_to_leave = 4s;

/// How one engine's run ended.
struct End {
    enum class Kind : std::uint8_t { quit, refusal, death, no_display_server, replaced };
    Kind kind = Kind::quit;
    std::string cause;
    /// Only a crash is evidence against the look that was playing.
    bool is_crash = false;
};

/// Only a new supervisor can reach a new server, so it is for whatever started this one to start it again.
void tell_display_server_is_gone() {
    // After the engine has found it out, so does this process, as it closes its own connection.
    static bool is_told = false;
    if (!std::exchange(is_told, true)) log::error("the display server is gone, so the show stops");
}

End end_with(int exit_code) {
    constexpr int first_signal = 128;
    if (exit_code == EXIT_SUCCESS) return {};
    if (exit_code == EXIT_FAILURE) return {End::Kind::refusal, "could not start"};
    if (exit_code == EX_UNAVAILABLE) return {End::Kind::no_display_server};
    if (exit_code == EX_SOFTWARE) return {End::Kind::death, "lost its GPU", true};
    if (exit_code < first_signal) return {End::Kind::death, fmt::format("exited with {}", exit_code), true};
    const int signal = exit_code - first_signal;
    const bool is_crash =
        std::ranges::contains(std::array{SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS}, signal);
    return {End::Kind::death, fmt::format("{} ({})", is_crash ? "crashed" : "was killed", signal_name(signal)),
            is_crash};
}

std::optional<std::uint64_t> number_after(std::string_view word, const std::string& line) {
    if (!line.starts_with(word)) return std::nullopt;
    return std::strtoull(line.c_str() + word.size(), nullptr, 10);
}

std::optional<Pulses> pulses_in(const std::string& line) {
    constexpr std::string_view word = "pulses ";
    if (!line.starts_with(word)) return std::nullopt;
    std::istringstream counts(line.substr(word.size()));
    Pulses pulses{};
    for (std::uint64_t& count : pulses) counts >> count;
    return pulses;
}

class Supervisor {
public:
    explicit Supervisor(const SupervisorOptions& options) : options_(options), engine_args_{.run = unix_ms()} {}

    bool run() {
        // That is enough to have tried the look before, and then no knobs.
        constexpr int max_failed_starts = 7;
        for (int failures = 0;;) {
            const End end = run_engine();
            if (end.kind == End::Kind::quit) return true;
            if (end.kind == End::Kind::replaced) {
                if (was_ready_) engine_args_.start = show::StartKind::after_kill;
                continue;
            }
            if (end.kind == End::Kind::no_display_server) tell_display_server_is_gone();
            if (end.kind == End::Kind::no_display_server || (end.kind == End::Kind::refusal && !began_)) return false;
            if (options_.gives_up && !was_ready_ && ++failures == max_failed_starts) {
                const std::string problem = fmt::format("the engine {} at each of {} starts", end.cause, failures);
                log::error(problem);
                options_.on_problem(problem);
                return false;
            }
            began_ = began_.value_or(steady_now());

            options_.on_restart();
            const Instant due = plan_restart(end);
            while (true) {
                if (should_stop()) return true;
                if (steady_now() >= due && !is_folder_gone()) break;
                std::this_thread::sleep_for(tick);
            }
        }
    }

    /// Stops the engine if one is still running, and leaves no lamp lit.
    void finish() {
        if (engine_ != nullptr) stop(*std::exchange(engine_, nullptr));
        if (std::exchange(may_be_lit_, false)) options_.end_lights();
    }

private:
    Instant plan_restart(const End& end) {
        constexpr std::array changes{"", "", "", ", with the look before, since it keeps dying",
                                     ", with no sliders or overrides, since it still keeps dying"};
        // An engine that could not start, or died while it opened the GPU, has loaded no look, so none is to blame.
        const bool has_played = end.kind == End::Kind::death && has_workers_;
        const RestartPolicy::Restart restart =
            (has_played ? deaths_ : refusals_).after_death(steady_now(), end.is_crash);
        // A cold start is not over until an engine has been ready, unless its look keeps crashing.
        const bool stays_cold =
            !was_ready_ && engine_args_.start == show::StartKind::cold && restart.kind < show::StartKind::fall_back;
        if (has_played && !stays_cold) engine_args_.start = restart.kind;
        std::string when = restart.delay > 0ms ? fmt::format(" in {} s", in_seconds(restart.delay)) : "";
        if (is_folder_gone()) when = fmt::format(" when {} is back", folder_.string());
        log::error(fmt::format("the engine {}; restarting it{}{}", end.cause, when,
                               has_played ? changes[std::to_underlying(restart.kind)] : ""));
        return steady_now() + restart.delay;
    }

    [[nodiscard]] bool is_folder_gone() const { return !folder_.empty() && !path_exists(folder_); }

    bool should_stop() {
        const bool is_time_up =
            began_ && options_.exit_after_s && in_seconds(steady_now() - *began_) >= *options_.exit_after_s;
        return was_signalled() || is_time_up || !options_.poll();
    }

    End run_engine() {
        options_.before_start(engine_args_);
        // A new engine's window opens on top anyway.
        std::ignore = options_.take_raised();
        std::vector<std::string> argv = engine_args_.argv();
        argv.insert(argv.end(), options_.argv.begin(), options_.argv.end());
        auto engine = Process::spawn(program_path(), argv, Process::Output::shared);
        if (!engine) {
            log::error(engine.error().message);
            return end_with(EXIT_FAILURE);
        }
        engine_ = &*engine;
        End end = watch(*engine);
        engine_ = nullptr;
        return end;
    }

    End watch(Process& engine) {
        Watchdog watchdog;
        has_workers_ = false;
        End::Kind asked = End::Kind::quit;
        for (Instant before = steady_now(); !should_stop();) {
            if (options_.needs_new_engine()) {
                asked = End::Kind::replaced;
                break;
            }
            for (const std::string& connector : options_.take_raised())
                std::ignore = engine.send("raise " + connector + "\n");
            const auto line = engine.read_line(tick);
            if (!line) return end_with(engine.finish(time_to_leave));
            if (*line == "leaving") break;
            hear_news(*line);
            hear_of_lights(*line);
            if (const auto frames = number_after("frames ", *line)) watchdog.hear_frames(*frames);
            if (const auto pulses = pulses_in(*line)) {
                watchdog.hear_pulses(*pulses);
                has_workers_ = true;
            }
            if (const auto port = number_after("ready ", *line)) {
                engine_args_.port = static_cast<std::uint16_t>(*port);
                has_workers_ = true;
                if (!std::exchange(was_ready_, true)) options_.on_ready(engine_args_.port);
                began_ = began_.value_or(steady_now());
            }
            const Instant now = steady_now();
            const auto trouble = watchdog.wait(now - std::exchange(before, now));
            if (trouble && !trouble->is_fatal) log::warning("the engine " + trouble->cause);
            if (trouble && trouble->is_fatal) {
                engine.finish(0ms);
                return {End::Kind::death, trouble->cause, trouble->is_in_drawing};
            }
        }
        stop(engine);
        return {asked};
    }

    void stop(Process& engine) {
        std::ignore = engine.send("stop\n");
        if (const End end = end_with(engine.finish(time_to_leave)); end.kind == End::Kind::death)
            log::error(fmt::format("the engine {} while it was stopping", end.cause));
        for (auto line = engine.read_line(0ms); line && !line->empty(); line = engine.read_line(0ms))
            hear_of_lights(*line);
    }

    void hear_of_lights(const std::string& line) {
        if (line.starts_with("ready ")) may_be_lit_ = true;
        if (line == "lights ended") may_be_lit_ = false;
    }

    void hear_news(const std::string& line) {
        if (constexpr std::string_view word = "folder "; line.starts_with(word)) folder_ = line.substr(word.size());
        if (constexpr std::string_view word = "problem "; line.starts_with(word))
            options_.on_problem(line.substr(word.size()));
        if (constexpr std::string_view word = "claims "; line.starts_with(word))
            options_.on_claims(claims_in(line.substr(word.size())));
        if (line == "display") options_.on_display_chosen();
        if (const auto is_shared = number_after("shared ", line)) engine_args_.is_shared = *is_shared != 0;
    }

    const SupervisorOptions& options_;
    EngineArgs engine_args_;
    Process* engine_ = nullptr;
    /// An engine sends DMX from when it is ready, and lamps hold their light when it dies.
    bool may_be_lit_ = false;
    RestartPolicy deaths_;
    RestartPolicy refusals_;
    Path folder_;
    /// Whether the present engine has got as far as loading looks, and whether any has finished that.
    bool has_workers_ = false;
    bool was_ready_ = false;
    /// When the first engine became ready, or died trying.
    std::optional<Instant> began_;
};

}  // namespace

bool supervise(const SupervisorOptions& options) {
    catch_signals();
    Supervisor supervisor(options);
    // Xlib's handler takes no argument of ours, and may also be called after this function has returned.
    static Supervisor* running = nullptr;
    running = &supervisor;
    on_display_server_loss([](void*) -> int {
        tell_display_server_is_gone();
        if (running != nullptr) running->finish();
        std::exit(EXIT_FAILURE);
    });
    const bool has_quit = supervisor.run();
    supervisor.finish();
    running = nullptr;
    if (!options.is_display_server_gone()) return has_quit;
    tell_display_server_is_gone();
    return false;
}

}  // namespace limn::hosts
