#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>

#include "base/handoff.hpp"
#include "input/audio_feed.hpp"
#include "playout/frame_clock.hpp"
#include "playout/frame_timer.hpp"
#include "playout/render_state.hpp"
#include "playout/screens.hpp"
#include "render/compositor.hpp"
#include "render/final_pass.hpp"
#include "render/redraw_cache.hpp"

namespace limn::playout {

/// All that the render thread owns. It waits for nothing but a visible window's refresh.
class Player {
public:
    enum class Frame : std::uint8_t {
        shown,
        hidden,    // Every window is hidden, so nothing was drawn.
        gpu_busy,  // Earlier frames are unfinished: try again soon.
    };

    /// `output` is that of slot 0. `preview` is the operator's own window, or null.
    [[nodiscard]] static Result<std::unique_ptr<Player>> create(gpu::Device& device, gpu::Output& output,
                                                                gpu::Output* preview = nullptr);

    /// See Screens::connect.
    [[nodiscard]] Result<> connect(std::size_t slot, gpu::Output& output) { return screens_->connect(slot, output); }

    /// These four are for any thread.
    Handoff<RenderState> render_state;
    Handoff<input::AudioFeed> audio;
    Handoff<ControlStates> controls;
    [[nodiscard]] PlayReport take_report();

    /// `now` is when the frame will be shown, as nearly as the caller can tell. `clock` rounds that to a refresh, for
    /// all that moves. Audio and controls are not rounded, so that the peak of a hit is not lost.
    [[nodiscard]] Result<Frame> frame(Instant now, FrameClock* clock = nullptr);

private:
    /// One of the three legs that can be drawn: live, design, and the one fading in.
    struct LegRenderer {
        render::Compositor compositor;
        std::uint64_t leg_id = 0;
        scene::Evaluator evaluator;
        /// This frame's, or null with no plan.
        const scene::FrameValues* values = nullptr;
        const render::Plan* plan = nullptr;
        bool is_drawn = false;
        render::RedrawCache redraw_cache;
        bool is_still = false;
    };

    struct PreviewWindow {
        gpu::Output* output = nullptr;
        render::FinalPass final_pass;
    };

    /// The other pictures that can show live. Each moves in its own way, so each has a flash limit of its own.
    enum class LimitedView : std::uint8_t { preview_window, preview, preview_without_masters, count };

    explicit Player(gpu::Device& device) : device_(device), still_output_(device, {}), preview_output_(device, {}) {}

    void follow_legs();
    void evaluate();
    Result<> draw(Instant now, const std::optional<gpu::Target>& preview);
    Result<> composite(gpu::Commands& commands, LegRenderer& renderer, render::Compositor::Split split = {});
    /// The share of an output's light that the hours let through, or 0 if it must be dark.
    [[nodiscard]] double allowed_level(const warp::PlacedOutput& output) const;
    /// Null unless it is showing its name.
    [[nodiscard]] const std::shared_ptr<const gpu::Texture>* name_card_of(const warp::PlacedOutput& output) const;
    /// It fails only if none of them can be drawn.
    Result<> draw_outputs(gpu::Commands& commands);
    Result<> draw_output(gpu::Commands& commands, const warp::PlacedOutput& output, render::FinalPass& final_pass,
                         const gpu::Target& target);
    /// The fixtures follow live even while no window shows it.
    Result<> sample_light(gpu::Commands& commands, render::LightSampler& sampler);
    Result<> draw_leg(gpu::Commands& commands, show::Side side, LimitedView picture, render::FinalPass& final_pass,
                      const gpu::Target& target);
    [[nodiscard]] render::FinalPass::Limited limit_of(render::FlashLimit& limit, Size size) const;
    Result<std::shared_ptr<gpu::Readback>> capture(gpu::Commands& commands, const CaptureOrder& request);
    [[nodiscard]] std::shared_ptr<const surface::Pack> pack_in(const CaptureOrder& request) const;
    /// False while its clips are still being decoded.
    bool can_capture(const CaptureOrder& request);
    void send_report();

    [[nodiscard]] const Leg* leg_of(const LegRenderer& renderer) const;
    [[nodiscard]] LegRenderer& renderer_of(show::Side side) {
        return renderers_[render_state_.leg(side).id == render_state_.live.id ? 0 : 1];
    }
    [[nodiscard]] Size canvas(show::Side side) const;
    /// Its view's, until it has been drawn.
    [[nodiscard]] Size size_of(const warp::PlacedOutput& output) const;

    gpu::Device& device_;
    gpu::OffscreenOutput still_output_;
    gpu::OffscreenOutput preview_output_;
    std::unique_ptr<Screens> screens_;
    PreviewWindow preview_window_;
    render::FinalPass still_pass_;
    render::FinalPass preview_pass_;
    std::vector<render::FlashLimit> flash_limits_;
    std::vector<LegRenderer> renderers_;
    std::unique_ptr<render::Compositor> offline_compositor_;
    FrameTimer timer_;

    RenderState render_state_;
    input::AudioFeed audio_;
    ControlStates controls_;
    Instant now_{};
    Instant shown_at_{};
    std::uint64_t last_capture_ = 0;
    Instant next_split_{};
    /// The two frames before this one, older first.
    std::array<gpu::Device::Serial, 2> in_flight_{};

    PlayReport unsent_;
    std::mutex report_mutex_;
    PlayReport report_;
};

}  // namespace limn::playout
