#include "gpu/pass_timer.hpp"

#include <wgpu.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

namespace limn::gpu {
namespace {

using BeginAndEnd = std::array<std::uint64_t, 2>;

/// Metal gives 0 for a sample that it has not taken, all ones for one that failed, or an old one in place of a late
/// one.
bool was_timed(const BeginAndEnd& pass, std::uint64_t frame_began) {
    const auto [begin, end] = pass;
    return begin != 0 && end >= std::max(begin, frame_began) && end != std::numeric_limits<std::uint64_t>::max();
}

}  // namespace

Result<PassTimer> PassTimer::create(Device& device) {
    constexpr std::size_t bytes = max_passes * sizeof(BeginAndEnd);
    PassTimer timer;
    timer.recording_.reserve(max_passes);
    timer.taken_.reserve(max_passes);
    timer.ms_a_tick_ = wgpuQueueGetTimestampPeriod(device.queue()) * 1e-6;
    const WGPUQuerySetDescriptor descriptor{
        .label = to_wgpu("pass times"), .type = WGPUQueryType_Timestamp, .count = 2 * max_passes};
    timer.queries_.reset(wgpuDeviceCreateQuerySet(device.get(), &descriptor));
    timer.resolved_ =
        LIMN_TRY(Buffer::create(device, "pass times", WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc, bytes));
    timer.readable_ = LIMN_TRY(ReadableBuffer::create(device, "pass times", bytes));
    return timer;
}

std::optional<WGPURenderPassTimestampWrites> PassTimer::next_pass(int tag) {
    if (recording_.size() == max_passes) return std::nullopt;
    const auto first = static_cast<std::uint32_t>(2 * recording_.size());
    recording_.push_back({.tag = tag});
    return WGPURenderPassTimestampWrites{queries_.get(), first, first + 1};
}

void PassTimer::resolve(WGPUCommandEncoder encoder) const {
    if (recording_.empty()) return;
    wgpuCommandEncoderResolveQuerySet(encoder, queries_.get(), 0, 2 * recording_.size(), resolved_.get(), 0);
    wgpuCommandEncoderCopyBufferToBuffer(encoder, resolved_.get(), 0, readable_.get(), 0,
                                         recording_.size() * sizeof(BeginAndEnd));
}

std::span<const PassTimer::Timing> PassTimer::take() {
    taken_.clear();
    const std::span<const std::uint8_t> ticks = readable_.content();
    std::uint64_t frame_began = 0;
    std::uint64_t busy_until = 0;
    for (std::size_t i = 0; !ticks.empty() && i < recording_.size(); ++i) {
        BeginAndEnd pass;
        std::memcpy(pass.data(), &ticks[i * sizeof pass], sizeof pass);
        if (i == 0) frame_began = pass[0];
        if (!was_timed(pass, frame_began)) break;
        // A pass may begin before the one ahead of it ends, and that time is not counted twice.
        const std::uint64_t begin = std::max(pass[0], busy_until);
        busy_until = std::max(pass[1], begin);
        taken_.push_back({.tag = recording_[i].tag, .ms = static_cast<double>(busy_until - begin) * ms_a_tick_});
    }
    const bool took_time = std::ranges::any_of(taken_, [](const Timing& timing) { return timing.ms > 0; });
    if (taken_.size() < recording_.size() || !took_time) taken_.clear();
    recording_.clear();
    readable_.end_reading();
    return taken_;
}

}  // namespace limn::gpu
