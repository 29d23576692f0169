#pragma once

#include <functional>
#include <string>

#include "engine/desk/show_state.hpp"
#include "engine/inputs.hpp"
#include "engine/watch/frame_capture.hpp"
#include "engine/watch/frame_stats.hpp"

namespace limn::engine {

/// Emits the telemetry that comes at a rate. For the control thread.
class TelemetryPublisher {
public:
    struct Parts {
        const ShowState& desk;
        const Inputs& inputs;
        const Revisions& revisions;
        Telemetry& telemetry;
        FrameCapture& frame_capture;
        std::function<std::size_t()> pipelines_alive;
        std::chrono::nanoseconds frame_period;
        bool idle_beat = false;
    };

    explicit TelemetryPublisher(Parts parts)
        : parts_(std::move(parts)), stats_(parts_.frame_period), started_(parts_.desk.now()) {}

    /// Call it every few milliseconds, with what the render thread has done since.
    void tick(const PlayReport& report);

    /// The size of the projector's picture.
    [[nodiscard]] Size output() const { return output_; }

private:
    /// True once in each period.
    bool is_due(Topic channel, std::chrono::nanoseconds period);
    void emit_audio();
    void emit_deck();
    void emit_preview();
    void emit_editions();

    Parts parts_;
    FrameStats stats_;
    Instant started_;
    Size output_;
    Leg watched_;
    scene::FrameValues watched_values_;
    std::map<Topic, Instant> next_due_;
    std::string_view freshness_;
    std::string midi_detail_;
    std::optional<Revisions> revisions_;
    Switcher::Phase phase_ = Switcher::Phase::idle;
    bool is_preview_awaited_ = false;
};

}  // namespace limn::engine
