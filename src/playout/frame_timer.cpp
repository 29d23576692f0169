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

gpu::PassTimer* FrameTimer::begin(PlayReport::GpuTime frame) {
    if (slots_.empty() || slots_[next_].awaited) return nullptr;
    Slot& slot = slots_[std::exchange(next_, (next_ + 1) % slots_.size())];
    slot.awaited = std::move(frame);
    return &slot.timer;
}

void FrameTimer::collect(PlayReport& report) {
    for (std::size_t age = 0; age < slots_.size(); ++age) {
        Slot& slot = slots_[(next_ + age) % slots_.size()];
        if (!slot.awaited) continue;
        if (slot.timer.is_busy()) return;
        PlayReport::GpuTime& time = report.gpu_times.emplace_back(*std::move(slot.awaited));
        slot.awaited.reset();
        for (const auto& [tag, ms] : slot.timer.take()) {
            time.all_ms = time.all_ms.value_or(0) + ms;
            if (tag != other_tag) time.live_ms += ms;
            if (tag >= 0) report.effect_times.emplace_back(time.drawn, tag, ms);
        }
    }
}

}  // namespace limn::playout
