#include "playout/frame_timer.hpp"

namespace limn::playout {

Result<FrameTimer> FrameTimer::create(gpu::Device& device) {
    constexpr int slots = 4;
    FrameTimer made;
    for (int i = 0; device.adapter().has_timestamps && i < slots; ++i) {
        gpu::PassTimer timer = LIMN_TRY(gpu::PassTimer::create(device));
        made.slots_.push_back({.timer = std::move(timer)});
    }
    return made;
}

void FrameTimer::note_gpu_busy(std::chrono::nanoseconds refresh) {
    // A GPU that keeps up with the display may only be waiting for it.
    late_after_ = refresh * 6 / 5;
}

double FrameTimer::cost_by_pace(Instant drawn) {
    // Not the wait alone, since part of a slow frame passes in waiting for the window's next image.
    const auto interval = drawn - std::exchange(last_drawn_, drawn).value_or(drawn);
    const auto late_after = std::exchange(late_after_, std::nullopt);
    return late_after && interval > *late_after ? in_ms(interval) : 0;
}

gpu::PassTimer* FrameTimer::begin(PlayReport::GpuTime frame) {
    frame.live_ms = cost_by_pace(frame.drawn);
    if (slots_.empty()) {
        untimed_ = std::move(frame);
        return nullptr;
    }
    if (slots_[next_].awaited) return nullptr;
    Slot& slot = slots_[std::exchange(next_, (next_ + 1) % slots_.size())];
    slot.awaited = std::move(frame);
    return &slot.timer;
}

void FrameTimer::collect(PlayReport& report) {
    if (auto frame = std::exchange(untimed_, std::nullopt)) report.gpu_times.push_back(*std::move(frame));
    for (std::size_t age = 0; age < slots_.size(); ++age) {
        Slot& slot = slots_[(next_ + age) % slots_.size()];
        if (!slot.awaited) continue;
        if (slot.timer.is_busy()) return;
        PlayReport::GpuTime& time = report.gpu_times.emplace_back(*std::move(slot.awaited));
        slot.awaited.reset();
        const auto passes = slot.timer.take();
        if (!passes.empty()) time.live_ms = 0;
        for (const auto& [tag, ms] : passes) {
            time.all_ms = time.all_ms.value_or(0) + ms;
            if (tag != other_tag) time.live_ms += ms;
            if (tag >= 0) report.effect_times.emplace_back(time.drawn, tag, ms);
        }
    }
}

}  // namespace limn::playout
