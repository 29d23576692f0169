#include "engine/engine.hpp"

#include "base/log.hpp"
#include "engine/status_file.hpp"

namespace limn::engine {

using namespace std::chrono_literals;

Engine::Engine(gpu::Device& device, Player& player, ShowReader reader, Reading first, EngineOptions options)
    : player_(player), options_(std::move(options)), reader_(std::move(reader)), plans_(device, options_.vetting) {
    Report report;
    stage_ = {
        .venue = read_venue(reader_.show(), report), .pattern = options_.pattern, .idle_beat = options_.idle_beat};
    if (stage_.venue.is_migrated && options_.may_write) {
        if (const auto saved = save_migration(reader_.show(), stage_.venue.warp); !saved)
            report.warning(saved.error().message);
    }
    report.log();
    player_.stage.put(stage_);

    if (options_.osc) {
        const auto listening =
            control_.listen_udp(*options_.osc, [this](std::string_view packet, std::string_view sender) {
                osc_.receive(packet, sender, options_.clock());
                player_.audio.put(osc_.feed());
            });
        if (!listening) log::warning(listening.error().within("OSC").message + "; the show plays without audio");
    }
    loader_.post([this, first = std::move(first)] {
        load(first, Vetter::Retry::no);
        std::ignore = plans_.vetter().child().warm();
    });
    control_.every(100ms, [this] { watch(); });
    control_.start();
}

Engine::~Engine() {
    control_.stop();
    plans_.vetter().child().cancel();
}

void Engine::watch() {
    player_.stage.collect();
    if (std::exchange(is_watching_, true)) return;
    loader_.post([this] {
        reload_if_changed();
        control_.post([this] { is_watching_ = false; });
    });
}

void Engine::reload_if_changed() {
    if (!watched_.changed()) return;
    watched_.wait_until_quiet();
    load(reader_.read(), Vetter::Retry::yes);
}

void Engine::load(Reading reading, Vetter::Retry retry) {
    auto plan = plans_.load(reading, retry);
    watched_ = std::move(reading.files);
    control_.post([this, plan = std::move(plan), report = std::move(reading.report)] { adopt(plan, report); });
}

void Engine::adopt(std::shared_ptr<const render::Plan> plan, const Report& report) {
    report.log();
    Status status{.ok = !report.failed(), .message = report.text()};
    if (plan) {
        const bool is_new = !stage_.plan || !plan->scene->has_same_sources(*stage_.plan->scene);
        if (is_new && stage_.plan) ++rev_;
        const std::string summary = fmt::format("playing {} bindings on {} regions", plan->scene->bindings.size(),
                                                plan->scene->pack->layers.size());
        if (is_new) log::info(summary);
        if (status.ok) status.message = summary;
        stage_.plan = std::move(plan);
        player_.stage.put(stage_);
    } else {
        log::info(stage_.plan ? "the last good picture plays on" : "the output is black until that is mended");
    }
    if (const std::string warnings = report.text(Severity::warning); !warnings.empty())
        status.message += '\n' + warnings;
    status.rev = rev_;
    if (!options_.may_write) return;
    disk_.post([file = reader_.show().status(), status] {
        if (const auto written = write_status(file, status); !written) log::warning(written.error().message);
    });
}

}  // namespace limn::engine
