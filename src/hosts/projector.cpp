#include "hosts/projector.hpp"

#include <atomic>
#include <csignal>

#include "base/log.hpp"
#include "engine/render_thread.hpp"
#include "hosts/window/app_nap.hpp"

namespace limn::hosts {
namespace {

std::atomic<bool> was_signalled = false;

void catch_signals() {
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int) { was_signalled = true; });
    // A closed terminal or log pipe is no reason to stop a show.
    std::signal(SIGPIPE, SIG_IGN);
}

}  // namespace

Result<std::unique_ptr<Projector>> Projector::open(const ProjectorOptions& options, Size content) {
    catch_signals();
    opt_out_of_app_nap();
    std::unique_ptr<Projector> projector(new Projector(options));
    const auto displays = options.offscreen ? std::vector<Display>() : projector->desktop_.emplace().displays();
    std::optional<Display> display;
    if (!displays.empty() || (!options.offscreen && !options.display.empty())) {
        display = LIMN_TRY(choose_display(displays, options.display));
    }

    projector->device_ = LIMN_TRY(gpu::Device::open());
    gpu::Device& device = *projector->device_;
    if (display) {
        projector->window_ = LIMN_TRY(Window::open(
            device, {.title = "limn",
                     .display = *display,
                     .windowed = options.windowed ? std::optional(options.size.value_or(content)) : std::nullopt,
                     .escape_quits = options.escape_quits}));
        log::info(fmt::format("on display {}, with {}; {} quits", quote(display->name), device.adapter().name,
                              options.escape_quits ? "Escape" : "Ctrl+Q"));
    } else {
        projector->offscreen_ = std::make_unique<gpu::OffscreenOutput>(device, options.size);
        log::info(fmt::format("{}offscreen, with {}; Ctrl+C quits", options.offscreen ? "" : "there is no display, so ",
                              device.adapter().name));
    }
    projector->player_ =
        LIMN_TRY(engine::Player::create(device, display ? projector->window_->output() : *projector->offscreen_));
    return projector;
}

void Projector::play() {
    constexpr std::chrono::milliseconds tick{20};
    // Offscreen there is no refresh to set the pace.
    constexpr double offscreen_hz = 60;
    const double cap_hz = options_.frame_cap_hz;
    const engine::RenderThread frames(*player_, is_offscreen() && cap_hz > offscreen_hz ? offscreen_hz : cap_hz);
    const Instant began = steady_now();
    const auto elapsed_s = [&] { return in_seconds(steady_now() - began); };
    while (!was_signalled && (!options_.exit_after_s || elapsed_s() < *options_.exit_after_s)) {
        if (!window_) {
            std::this_thread::sleep_for(tick);
        } else if (!window_->handle_events(tick)) {
            break;
        }
    }
    log::info(fmt::format("stopped after {} frames in {:.1f} s", frames.frames_shown(), elapsed_s()));
}

}  // namespace limn::hosts
