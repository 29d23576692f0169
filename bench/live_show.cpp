#include "bench/live_show.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "bench/bench_files.hpp"
#include "bench/synthetic_pack.hpp"
#include "control/server.hpp"
#include "formats/json.hpp"
#include "hosts/show/show_host.hpp"
#include "hosts/supervisor/supervisor.hpp"
#include "platform/program_path.hpp"
#include "project/show_lock.hpp"

namespace limn::bench {
namespace {

using Json = nlohmann::json;

constexpr std::string_view supervisor_flag = "--supervisor";

Result<> host(const Path& scene, std::string_view address, const hosts::EngineArgs& engine_args) {
    const auto offscreen = [] { return std::make_unique<hosts::OutputHost>(std::nullopt); };
    const hosts::ShowOptions options{.control = LIMN_TRY(Address::parse(address))};
    return hosts::host_show(LIMN_TRY(project::ShowFolder::locate(scene)), options, engine_args, offscreen);
}

}  // namespace

std::optional<int> run_child(std::vector<std::string> argv) {
    const auto engine_args = hosts::EngineArgs::take(argv);
    if (argv.size() != 3 || argv[0] != supervisor_flag) return std::nullopt;
    if (engine_args) return host(argv[1], argv[2], *engine_args) ? EXIT_SUCCESS : EXIT_FAILURE;
    const auto has_parent = [parent = ::getppid()] { return ::getppid() == parent; };
    return hosts::supervise({.argv = argv, .poll = has_parent}) ? EXIT_SUCCESS : EXIT_FAILURE;
}

Result<std::unique_ptr<LiveShow>> LiveShow::create(int regions) {
    std::string root = std::filesystem::temp_directory_path() / "limn-bench-XXXXXX";
    if (::mkdtemp(root.data()) == nullptr) return errno_failure(root, "make it");
    std::unique_ptr<LiveShow> show(new LiveShow());
    show->root_ = root;
    ::setenv("XDG_CACHE_HOME", (show->root_ / "cache").c_str(), 1);

    const surface::Pack pack = synthetic_pack({1920, 1080}, regions);
    Json manifest{{"version", 1}, {"projector_resolution", {pack.size.width, pack.size.height}}};
    show->scene_ = {{"version", 2}, {"pack", "pack"}};
    for (const surface::Layer& layer : pack.layers) {
        LIMN_TRY(write_png(show->root_ / "pack" / (layer.id + ".png"), layer.mask.dense()));
        manifest["layers"].push_back({{"id", layer.id}, {"mask", layer.id + ".png"}});
        show->scene_["bindings"].push_back({{"id", layer.id}, {"select", {{"id", layer.id}}}, {"effect", "noise"}});
    }
    for (int i = 0; i < regions; ++i) {
        for (const auto& [name, step] : {std::pair("before", regions - 7), std::pair("after", 1)}) {
            const auto members = Json::array({pack.layers[i].id, pack.layers[(i + step) % regions].id});
            manifest["groups"].push_back({{"id", fmt::format("{}_{}", name, i)}, {"members", members}});
        }
    }
    // The benchmark is about the engine's own times, so no GPU is too slow for it.
    const Json session{{"probeThresholds", {{"a_ms", 900}, {"b_ms", 1000}}}};
    for (const auto& [name, text] : std::initializer_list<std::pair<const char*, std::string>>{
             {"pack/pack.json", json::pretty(manifest)},
             {"scene.json", json::pretty(show->scene_)},
             {"session.json", json::pretty(session)},
             {"effects/noise/shader.wgsl", shader(0.2, 0.8)},
             {"effects/noise/descriptor.json", R"({"bounds": "mask"})"}}) {
        LIMN_TRY(write_file(show->root_ / name, text));
    }
    show->folder_ = LIMN_TRY(project::ShowFolder::locate(show->root_));
    show->address_ = LIMN_TRY(control::Server::listen(LIMN_TRY(Address::parse("127.0.0.1:0")), ""))->address().text();
    return show;
}

LiveShow::~LiveShow() {
    std::ignore = stop();
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
}

std::string LiveShow::shader(double red, double green) {
    return replaced(text_of(bench_files, "value_noise.wgsl"), "0.2, 0.8", fmt::format("{:.3f}, {:.3f}", red, green));
}

Result<> LiveShow::start() {
    supervisor_ = LIMN_TRY(Process::spawn(program_path(), {std::string(supervisor_flag), folder_.scene, address_},
                                          Process::Output::discarded));
    return {};
}

Result<> LiveShow::kill_engine() const {
    Report report;
    const auto status = json::Document::read(folder_.status(), report);
    const std::int64_t pid = status ? status->root()["pid"].integer() : 0;
    if (pid <= 0 || ::kill(static_cast<pid_t>(pid), SIGKILL) != 0)
        return fail(Code::system, "cannot kill the engine. {}", report.text());
    return {};
}

Result<> LiveShow::stop() {
    if (!std::exchange(supervisor_, std::nullopt)) return {};
    const auto wait_for_lock = [&] { return project::ShowLock::take(folder_.root()); };
    return wait_for_lock().or_else([&](const Error&) { return wait_for_lock(); }).transform([](const auto&) {});
}

Result<std::unique_ptr<control::Client>> LiveShow::connect() const {
    const Instant deadline = steady_now() + std::chrono::minutes(1);
    while (steady_now() < deadline) {
        auto client = control::Client::connect(address_);
        const auto picture = client.and_then([](const auto& open) { return picture_of(*open, "output"); });
        if (picture && std::ranges::max(picture->bytes) > 0) return client;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return fail(Code::system, "the benchmark's engine showed no picture in a minute");
}

Result<Image> picture_of(control::Client& client, std::string_view source) {
    const Json still = LIMN_TRY(client.call("output.snapshot", {{"source", source}, {"width", 64}}));
    return decode_image(from_base64(still.value("data_b64", "")));
}

}  // namespace limn::bench
