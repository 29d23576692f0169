#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gpu/readable_buffer.hpp"

namespace limn::gpu {

/// Times the passes of one submission on the GPU's own clock. It needs Adapter::has_timestamps.
class PassTimer {
public:
    struct Timing {
        int tag = 0;
        double ms = 0;
    };

    static constexpr std::size_t max_passes = 384;

    [[nodiscard]] static Result<PassTimer> create(Device& device);

    /// Whether its last submission is unfinished, so that it can be neither read nor used.
    [[nodiscard]] bool is_busy() const { return readable_.is_waiting(); }
    /// The times of its last submission, once. Valid until it is next used. There are none if the GPU did not time
    /// every pass, as Metal may not although it offers timestamps.
    [[nodiscard]] std::span<const Timing> take();

private:
    friend class Commands;

    std::optional<WGPURenderPassTimestampWrites> next_pass(int tag);
    void resolve(WGPUCommandEncoder encoder) const;
    void begin_reading() { readable_.begin_reading(); }

    double ms_a_tick_ = 0;
    Handle<WGPUQuerySet, wgpuQuerySetRelease> queries_;
    Buffer resolved_;
    ReadableBuffer readable_;
    std::vector<Timing> recording_;
    std::vector<Timing> taken_;
};

}  // namespace limn::gpu
