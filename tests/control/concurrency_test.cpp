#include <future>
#include <nlohmann/json.hpp>

#include "control/client.hpp"
#include "control/server.hpp"
#include "control/telemetry.hpp"
#include "playout/render_thread.hpp"
#include "tests/support/live_show.hpp"
#include "tests/support/program.hpp"

namespace limn::test {
namespace {

using Json = nlohmann::json;
using Request = std::pair<std::string, Json>;

std::string glow(int turn) {
    return effect_with(fmt::format("return vec4({}.0 / 255.0, 1.0, 0.0, 1.0) * mask;", turn));
}

/// The errors of a client that sends these in turn.
std::string errors_of(const std::string& address, int turns, const std::function<std::vector<Request>(int)>& requests) {
    const auto client = control::Client::connect(address);
    if (!client) return client.error().message;
    std::string errors;
    for (int turn = 0; turn < turns; ++turn) {
        for (const auto& [method, params] : requests(turn)) {
            const auto answer = (*client)->call(method, params);
            // These two are rules, and no fault.
            if (!answer && answer.error().code != Code::fade_in_progress && answer.error().code != Code::overtaken)
                errors += method + ": " + answer.error().message + '\n';
        }
    }
    return errors;
}

TEST_CASE("Every thread of a live show works at once", "[concurrency]") {
    LiveShow live;
    live.show.write("effects/glow/shader.wgsl", glow(0));
    live.show.set_bindings(binding("all", R"("glow")"));
    const int osc_port = free_udp_port();
    const auto server = must(control::Server::listen(must(Address::parse("127.0.0.1:0")), ""));
    const std::string address = server->address().text();
    engine::Engine engine(*live.rig.device, *live.player, engine::StartFiles::read(live.show.folder(), true),
                          {.has_two_legs = true,
                           .osc = must(Address::parse(fmt::format("127.0.0.1:{}", osc_port))),
                           .validation = live.rig.validation()});
    engine.start([&](const Result<>&) { server->serve(engine); });
    std::atomic<std::uint64_t> frames = 0;
    const playout::RenderThread render_thread(*live.player, {.cap_hz = 120}, frames);

    const auto start = [&](int turns, const std::function<std::vector<Request>(int)>& requests) {
        return std::async(std::launch::async, errors_of, address, turns, requests);
    };
    std::array clients{start(30,
                             [](int turn) -> std::vector<Request> {
                                 return {{"effect.upsert", {{"name", "glow"}, {"wgsl", glow(turn)}}},
                                         {"identity.setGroups", {{"labels", {{"left", std::to_string(turn)}}}}},
                                         {"effect.describe", {}}};
                             }),
                       start(60,
                             [](int turn) -> std::vector<Request> {
                                 return {{"promote", {{"fade_ms", turn % 3 * 10}, {"quantize", "now"}}},
                                         {"output.snapshot", {{"source", turn % 2 == 0 ? "output" : "design"}}},
                                         {turn % 20 == 0 ? "pull" : "session.save", {}}};
                             }),
                       start(400,
                             [](int turn) -> std::vector<Request> {
                                 return {{"param.set", {{"name", "level"}, {"value", turn}, {"leg", "live"}}},
                                         {"master.set", {{"name", "speed"}, {"value", turn % 4}}},
                                         {"transport.set", {{"bpm", 60 + turn}}},
                                         {"alignment.set", {{"flip_h", turn % 2 == 0}}}};
                             }),
                       start(60, [](int) -> std::vector<Request> {
                           return {{"telemetry.subscribe", {{"channels", control::topic_names}}},
                                   {"output.snapshot", {{"source", "live"}}}};
                       })};
    for (int turn = 0; clients[0].wait_for(std::chrono::milliseconds(50)) != std::future_status::ready; ++turn) {
        send_udp(osc_port, osc_levels(0.5, 0.5, 0.5));
        live.show.set_bindings(binding(turn % 2 == 0 ? "left" : "all", R"("glow")"));
        // One that leaves while events are on their way to it.
        CHECK(errors_of(address, 1, [](int) -> std::vector<Request> {
                  return {{"telemetry.subscribe", {{"channels", control::topic_names}}}};
              }).empty());
    }
    for (auto& client : clients) CHECK(client.get() == "");  // NOLINT(readability-container-size-empty): it is shown.
    const std::uint64_t so_far = frames;
    CHECK(eventually([&] { return frames > so_far; }));
    must(must(control::Client::connect(address))->call("effect.upsert", {{"name", "glow"}, {"wgsl", glow(255)}}));
    CHECK(live.show.read("effects/glow/shader.wgsl") == glow(255));
    server->stop();
}

TEST_CASE_METHOD(LiveShow, "A knob shows in the first frame after its answer", "[concurrency]") {
    show.set_bindings(binding("left", R"("tint")", R"({"color": "#f00"})"));
    const auto server = must(control::Server::listen(must(Address::parse("127.0.0.1:0")), ""));
    start({.has_two_legs = true}, [&](const Result<>&) { server->serve(*engine); });
    const auto client = must(control::Client::connect(server->address().text()));
    for (int turn = 0; turn < 50; ++turn) {
        must(
            client->call("param.set", {{"binding", "left"}, {"param", "@mute"}, {"value", turn % 2}, {"leg", "live"}}));
        CHECK(left() == Rgb{turn % 2 == 0 ? 255 : 0, 0, 0});
    }
    server->stop();
    engine.reset();
}

}  // namespace
}  // namespace limn::test
