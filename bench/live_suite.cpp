#include "bench/live_suite.hpp"

#include <algorithm>
#include <functional>
#include <thread>

#include "bench/live_show.hpp"
#include "control/server.hpp"
#include "engine/engine.hpp"

namespace limn::bench {
namespace {

using namespace std::chrono_literals;
using control::Client;
using Json = nlohmann::json;

Json spread_of(std::vector<double> ms) {
    std::ranges::sort(ms);
    return {{"median_ms", ms[ms.size() / 2]}, {"p99_ms", ms[ms.size() * 99 / 100]}, {"count", ms.size()}};
}

/// Sends a request each `period`, or as soon as the last one is answered if that takes longer.
Result<Json> time_requests(Client& client, std::string_view method, int count, std::chrono::microseconds period,
                           const std::function<Json(int)>& params_of) {
    std::vector<double> ms;
    const Instant first = steady_now();
    for (int turn = 0; turn < count; ++turn) {
        const Json params = params_of(turn);
        std::this_thread::sleep_for(first + (turn * period) - steady_now());
        const Instant began = steady_now();
        LIMN_TRY(client.call(method, params));
        ms.push_back(in_ms(steady_now() - began));
    }
    return spread_of(std::move(ms));
}

/// The engine runs in this process, and exactly one frame is drawn after each answer.
Result<Json> count_late_knobs(const LiveShow& show) {
    constexpr int turns = 100;
    const auto device = LIMN_TRY(gpu::Device::open());
    gpu::OffscreenOutput output(*device, Size{64, 36});
    const auto player = LIMN_TRY(playout::Player::create(*device, output));
    const auto server = LIMN_TRY(control::Server::listen(LIMN_TRY(Address::parse("127.0.0.1:0")), ""));
    auto files = engine::StartFiles::read(show.folder(), false);
    // The knob is turned up and down in every frame, which is a strobe.
    files.settings.session.engine.limits_flashes = false;
    engine::Engine engine(*device, *player, std::move(files), {.has_two_legs = true});
    engine.start([&](const Result<>&) { server->serve(engine); });

    const auto turn_knobs = [&]() -> Result<Json> {
        const auto client = LIMN_TRY(Client::connect(server->address().text()));
        int late = 0;
        for (int turn = 0; turn < turns; ++turn) {
            const bool is_lit = turn % 2 == 0;
            LIMN_TRY(client->call("master.set", {{"name", "brightness"}, {"value", is_lit ? 1 : 0}, {"leg", "live"}}));
            LIMN_TRY(player->frame(steady_now()));
            const Image frame = LIMN_TRY(gpu::read_rgb(*device, output.texture()));
            late += (std::ranges::max(frame.bytes) > 0) != is_lit ? 1 : 0;
        }
        return Json{{"late", late}, {"count", turns}};
    };
    auto figures = turn_knobs();
    server->stop();
    return figures;
}

Result<> time_starts(LiveShow& show, Json& figures) {
    constexpr int rounds = 5;
    std::vector<double> cold_ms;
    std::vector<double> restart_ms;
    const auto until_picture = [&](std::vector<double>& ms, const std::function<Result<>()>& act) -> Result<> {
        const Instant began = steady_now();
        LIMN_TRY(act());
        LIMN_TRY(show.connect());
        ms.push_back(in_ms(steady_now() - began));
        return {};
    };
    // A new supervisor each time, since one backs off from an engine that keeps dying.
    for (int round = 0; round < rounds; ++round) {
        LIMN_TRY(show.stop());
        LIMN_TRY(until_picture(cold_ms, [&] { return show.start(); }));
        std::this_thread::sleep_for(1s);
        LIMN_TRY(until_picture(restart_ms, [&] { return show.kill_engine(); }));
    }
    figures["cold start"] = spread_of(cold_ms);
    figures["restart"] = spread_of(restart_ms);
    return {};
}

Result<> time_edits(const LiveShow& show, Client& client, Json& figures) {
    const auto moved = [&](int bindings, int turn) {
        Json scene = show.scene();
        // To regions that no binding has, so that its geometry is built anew.
        for (int i = 0; i < bindings; ++i)
            scene["bindings"][i]["select"] = {{"group", fmt::format("{}_{}", turn % 2 == 0 ? "before" : "after", i)}};
        return Json{{"json", scene.dump()}};
    };
    figures["hello"] = LIMN_TRY(time_requests(client, "hello", 2000, 2ms, [](int) { return Json{{"actor", "ui"}}; }));
    figures["param.set"] = LIMN_TRY(time_requests(client, "param.set", 2000, 2ms, [](int turn) {
        return Json{{"name", "level"}, {"value", turn / 2000.0}, {"leg", "live"}};
    }));
    figures["edit 100 bindings"] =
        LIMN_TRY(time_requests(client, "scene.load", 50, 20ms, std::bind_front(moved, LiveShow::usual_regions)));
    figures["edit 1 binding"] = LIMN_TRY(time_requests(client, "scene.load", 200, 20ms, std::bind_front(moved, 1)));
    return {};
}

/// How live's frames went while `act` ran.
Result<Json> watch_frames(Client& watcher, const std::function<Result<>()>& act) {
    const auto stats = [&] {
        return watcher.call("telemetry.subscribe", {{"channels", {"frame_stats"}}}).and_then([&](const Json&) {
            return watcher.next_event();
        });
    };
    const Json before = LIMN_TRY(stats());
    const Instant began = steady_now();
    LIMN_TRY(act());
    const double seconds = in_seconds(steady_now() - began);
    const Json after = LIMN_TRY(stats());
    const auto rise = [&](const char* key) { return after.value(key, 0) - before.value(key, 0); };
    return Json{{"frames", rise("frames")}, {"missed", rise("missed_frames")}, {"seconds", seconds}};
}

Result<> edit_shaders(const LiveShow& show, Client& client, Json& figures) {
    constexpr int edits = 100;
    const auto watcher = LIMN_TRY(show.connect());
    // So that design is drawn with each new shader.
    LIMN_TRY(client.call("telemetry.subscribe", {{"channels", {"preview"}}}));
    figures["frames at rest"] = LIMN_TRY(watch_frames(*watcher, [&] {
        return time_requests(client, "master.list", edits, 100ms, [](int) { return Json(); }).transform([](auto&&) {});
    }));
    // Only the last has no green in it, but for what the highlights add.
    const auto edit = [](int turn) {
        return Json{{"name", "noise"}, {"wgsl", LiveShow::shader(0.5 + (turn / 1000.0), turn + 1 < edits ? 0.8 : 0)}};
    };
    figures["frames under edits"] = LIMN_TRY(watch_frames(*watcher, [&]() -> Result<> {
        figures["shader edit"] = LIMN_TRY(time_requests(client, "effect.upsert", edits, 100ms, edit));
        return {};
    }));
    const Image design = LIMN_TRY(picture_of(client, "design"));
    std::array<int, 3> sums{};
    for (std::size_t i = 0; i < design.bytes.size(); ++i) sums[i % 3] += design.bytes[i];
    figures["last edit applied"] = sums[1] < sums[0] / 2;
    return {};
}

void print(const Json& figures) {
    fmt::println("\nA live show: 1920x1080, 100 bindings of noise, 60 Hz\n{:<24}{:>9}{:>9}{:>8}", "ms", "median", "p99",
                 "count");
    for (const char* name :
         {"hello", "param.set", "edit 1 binding", "edit 100 bindings", "shader edit", "restart", "cold start"}) {
        const Json& row = figures[name];
        fmt::println("{:<24}{:>9.2f}{:>9.2f}{:>8}", name, row.value("median_ms", 0.0), row.value("p99_ms", 0.0),
                     row.value("count", 0));
    }
    for (const char* name : {"frames at rest", "frames under edits"}) {
        const Json& row = figures[name];
        fmt::println("{}: {} drawn and {} missed, around {:.1f} s of requests", name, row.value("frames", 0),
                     row.value("missed", 0), row.value("seconds", 0.0));
    }
    fmt::println("the last shader edit was {}applied", figures.value("last edit applied", false) ? "" : "NOT ");
    fmt::println("knobs that missed the next frame: {} of {}", figures["knobs"].value("late", 0),
                 figures["knobs"].value("count", 0));
}

}  // namespace

Result<Json> bench_start(bool quiet) {
    constexpr int regions = 256;
    const auto show = LIMN_TRY(LiveShow::create(regions));
    // The first start has nothing vetted, and no restart point.
    const Instant began = steady_now();
    LIMN_TRY(show->start());
    LIMN_TRY(show->connect());
    Json figures{{"first_ms", in_ms(steady_now() - began)}};
    LIMN_TRY(time_starts(*show, figures));
    if (!quiet)
        fmt::println(
            "\n1920x1080, {} regions and bindings, ms to the first picture\nthe first start ever {:.0f}; medians of a "
            "cold start {:.0f} and a restart {:.0f}",
            regions, figures.value("first_ms", 0.0), figures["cold start"].value("median_ms", 0.0),
            figures["restart"].value("median_ms", 0.0));
    return figures;
}

Result<Json> bench_live(bool quiet) {
    const auto show = LIMN_TRY(LiveShow::create());
    Json figures;
    figures["knobs"] = LIMN_TRY(count_late_knobs(*show));
    LIMN_TRY(time_starts(*show, figures));
    const auto client = LIMN_TRY(show->connect());
    std::this_thread::sleep_for(2s);
    LIMN_TRY(time_edits(*show, *client, figures));
    LIMN_TRY(edit_shaders(*show, *client, figures));
    if (!quiet) print(figures);
    return figures;
}

}  // namespace limn::bench
