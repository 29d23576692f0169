#include "hosts/saver/saver.hpp"

#include <algorithm>
#include <cmath>

#include "platform/log.hpp"

namespace limn::hosts {

using namespace std::chrono_literals;

Saver::Saver(gpu::Device& device, gpu::Output& output, const Preferences& preferences)
    : device_(&device),
      output_(&output),
      settings_(preferences.settings),
      period_(from_seconds(1 / preferences.fps)),
      governor_(period_) {}

Result<Saver> Saver::create(gpu::Device& device, gpu::Output& output, const Preferences& preferences) {
    Saver saver(device, output, preferences);
    saver.renderer_ = LIMN_TRY(retro::Renderer::create(device, preferences.settings, output.format()));
    saver.uniforms_ = LIMN_TRY(gpu::UniformStream::create(device));
    return saver;
}

Result<> Saver::tick(Instant now) {
    // A display link calls on the display's beat, which may come just before ours.
    constexpr auto slack = 2ms;
    constexpr auto hidden_period = 250ms;
    if (now < due_ - slack) return {};
    const auto since_last = now - last_frame_.value_or(now);
    const auto longest_step = std::max<std::chrono::nanoseconds>(50ms, period_ * 3 / 2);
    const double seconds = seconds_ + in_seconds(std::min(since_last, longest_step));
    due_ = due_ + period_ > now ? due_ + period_ : now + period_;
    if (!LIMN_TRY(draw(seconds))) {
        due_ = now + hidden_period;
        last_frame_.reset();
        return {};
    }
    if (last_frame_) governor_.note_frame(since_last);
    last_frame_ = now;
    seconds_ = seconds;
    return {};
}

Result<bool> Saver::draw(double seconds) {
    const std::optional<gpu::Target> target = LIMN_TRY(output_->acquire({}));
    if (!target) return false;
    const Result<> drawn = draw_into(*target, seconds);
    output_->present();
    return drawn.transform([] { return true; });
}

Result<> Saver::draw_into(const gpu::Target& target, double seconds) {
    // With fewer, the picture is a blur and hardly any cheaper.
    constexpr double fewest_lines = 360;
    const double scale =
        std::clamp(fewest_lines / std::min(target.size.width, target.size.height), governor_.scale(), 1.0);
    const auto scaled = [&](int side) { return static_cast<int>(std::lround(side * scale)); };
    if (const Size size{scaled(target.size.width), scaled(target.size.height)}; size != resolution()) {
        log::debug(fmt::format("drawing at {}x{}", size.width, size.height));
        targets_ = LIMN_TRY(retro::Renderer::Targets::create(*device_, size));
    }
    gpu::Commands commands(*device_);
    renderer_.draw(commands, uniforms_, settings_, seconds, targets_, target);
    uniforms_.upload();
    LIMN_TRY(commands.submit());
    return {};
}

}  // namespace limn::hosts
