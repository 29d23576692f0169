#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "base/handoff.hpp"
#include "engine/venue.hpp"
#include "input/audio_feed.hpp"
#include "render/compositor.hpp"
#include "render/final_pass.hpp"

namespace limn::engine {

/// What the control thread wants shown.
struct Stage {
    /// With none, black.
    std::shared_ptr<const render::Plan> plan;
    Venue venue;
    warp::Pattern pattern = warp::Pattern::none;
    bool idle_beat = false;
};

/// All that the render thread owns. It waits for nothing but a visible window's refresh.
class Player {
public:
    enum class Frame : std::uint8_t {
        shown,
        hidden,    // The show's time ran on, and nothing was drawn.
        gpu_busy,  // Earlier frames are unfinished: try again soon.
    };

    [[nodiscard]] static Result<std::unique_ptr<Player>> create(gpu::Device& device, gpu::Output& output);

    /// These two are for any thread.
    Handoff<Stage> stage;
    Handoff<input::AudioFeed> audio;

    [[nodiscard]] Result<Frame> frame(Instant now);

private:
    Player(gpu::Device& device, gpu::Output& output, render::Compositor compositor, render::FinalPass final_pass);

    const scene::FrameValues* advance(Instant now);
    Result<> draw(const scene::FrameValues* values, const gpu::Target& target);

    gpu::Device& device_;
    gpu::Output& output_;
    render::Compositor compositor_;
    render::FinalPass final_pass_;
    Stage stage_;
    input::AudioFeed audio_;
    scene::Transport transport_;
    scene::Evaluator evaluator_;
    std::optional<Instant> last_frame_;
    /// The two frames before this one, older first.
    std::array<gpu::Device::Serial, 2> in_flight_{};
};

}  // namespace limn::engine
