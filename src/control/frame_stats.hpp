#pragma once

#include <nlohmann/json_fwd.hpp>

#include <deque>
#include <map>
#include <string>

#include "playout/render_state.hpp"

namespace limn::control {

/// How the last few seconds of frames went.
class FrameStats {
public:
    static constexpr std::chrono::milliseconds window{2500};

    /// A frame that comes over half a `period` late has missed its turn.
    explicit FrameStats(std::chrono::nanoseconds period) : period_(period) {}

    void add(const playout::PlayReport& report);

    /// Frames are counted against wall time, so a stall shows while it lasts.
    [[nodiscard]] nlohmann::json fps(Instant now) const;
    [[nodiscard]] nlohmann::json details(Instant now) const;

private:
    /// The frame intervals within the window, in ms, sorted.
    [[nodiscard]] std::vector<double> intervals(Instant now) const;
    [[nodiscard]] double rate(Instant now) const;

    std::chrono::nanoseconds period_;
    std::deque<playout::PlayReport::Frame> frames_;
    std::deque<std::pair<Instant, double>> gpu_ms_;
    std::map<std::string, double> gpu_ms_by_effect_;
    std::optional<Instant> first_frame_;
    std::uint64_t count_ = 0;
    std::uint64_t missed_ = 0;
    std::uint64_t design_frames_ = 0;
    std::uint64_t live_composites_ = 0;
};

}  // namespace limn::control
