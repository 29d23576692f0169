#pragma once

#include <functional>
#include <string>

#include "engine/desk/desk.hpp"
#include "engine/inputs.hpp"
#include "engine/watch/camera.hpp"
#include "engine/watch/frame_stats.hpp"

namespace limn::engine {

/// Emits the telemetry that comes at a rate. For the control thread.
class Monitor {
public:
    struct Parts {
        const Desk& desk;
        const Inputs& inputs;
        const Editions& editions;
        Telemetry& telemetry;
        Camera& camera;
        std::function<std::size_t()> pipelines_alive;
        std::chrono::nanoseconds frame_period;
        bool idle_beat = false;
    };

    explicit Monitor(Parts parts)
        : parts_(std::move(parts)), stats_(parts_.frame_period), started_(parts_.desk.now()) {}

    /// Call it every few milliseconds, with what the render thread has done since.
    void tick(const PlayReport& report);

    /// The size of the projector's picture.
    [[nodiscard]] Size output() const { return output_; }

private:
    /// True once in each period.
    bool is_due(Channel channel, std::chrono::nanoseconds period);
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
    std::map<Channel, Instant> next_due_;
    std::string_view freshness_;
    std::string midi_detail_;
    std::optional<Editions> editions_;
    Deck::Phase phase_ = Deck::Phase::idle;
    bool is_preview_awaited_ = false;
};

}  // namespace limn::engine
