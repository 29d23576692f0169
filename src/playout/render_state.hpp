#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "gpu/readback.hpp"
#include "render/keep_out.hpp"
#include "render/light_sampler.hpp"
#include "render/plan.hpp"
#include "scene/evaluator.hpp"
#include "show/leg.hpp"
#include "warp/output_layout.hpp"
#include "warp/scan_pattern.hpp"

/// What passes between the control thread and the render thread.
namespace limn::playout {

enum class View : std::uint8_t {
    live,    // Unwarped, with its masters.
    design,  // The same, of design.
    output,  // What a projector gets.
};

/// A leg as it is drawn. See show::Leg.
struct Leg {
    std::uint64_t id = 0;
    std::uint64_t copy_of = 0;
    /// A leg with no plan is black.
    std::shared_ptr<const render::Plan> plan;
    std::shared_ptr<const Knobs> knobs = std::make_shared<Knobs>();
    show::ShowClock clock;
};

/// A frame rendered offline at a chosen time, for contact sheets.
struct OfflineFrame {
    std::shared_ptr<const render::Plan> plan;
    scene::FrameValues values;
};

struct CaptureOrder {
    /// Rises from 1.
    std::uint64_t serial = 0;
    View view = View::output;
    /// The picture is drawn no wider than this.
    int width = limits::canvas_side_px;
    bool has_masters = true;
    /// Drawn in place of the view, with no masters.
    std::shared_ptr<const OfflineFrame> offline_frame;
    /// See FrameCapture::CaptureRequest.
    bool is_streamed = false;
    /// The id of the output, for that view. Empty for the first.
    std::string output;
};

/// One output's pattern for a camera. The others are dark meanwhile.
struct Scan {
    warp::ScanPattern pattern;
    std::size_t slot = 0;
};

/// The outputs' names, as they are shown on the wall for a while.
struct NameCards {
    /// By slot. Null for an output that goes on with its picture.
    std::array<std::shared_ptr<const gpu::Texture>, limits::outputs> cards;
    Instant until{};
};

/// What the control thread wants shown.
struct RenderState {
    Leg live;
    Leg design;
    /// The leg that is on its way to live, and its share of the picture.
    std::optional<Leg> incoming;
    show::Fade fade;
    /// At least one.
    std::shared_ptr<const std::vector<warp::PlacedOutput>> outputs =
        std::make_shared<std::vector<warp::PlacedOutput>>(1);
    Scan scan;
    NameCards names;
    /// Null if there is none.
    std::shared_ptr<const render::KeepOut> keep_out;
    /// Reads the light for the fixtures. Null if there are none.
    std::shared_ptr<render::LightSampler> light_sampler;
    double dimmer = 1;
    bool limits_flashes = true;
    show::ScheduledBlackout scheduled_blackout;
    show::Side preview_source = show::Side::design;
    bool idle_beat = false;
    /// Each is served once, so it shows this render state or a later one.
    std::vector<CaptureOrder> captures;

    [[nodiscard]] const Leg& leg(show::Side side) const { return side == show::Side::live ? live : design; }
};

struct OutputStatus {
    /// That of its last frame. Empty if it has had none.
    Size size;
    /// It has taken no frame for a while.
    bool is_away = false;
    /// The frames that were drawn without it.
    std::uint64_t skipped_frames = 0;
};
/// By slot.
using OutputStatuses = std::array<OutputStatus, limits::outputs>;

/// What the render thread has done since it was last asked.
struct PlayReport {
    struct Frame {
        Instant at{};
        bool was_shown = false;
    };

    struct GpuTime {
        Instant drawn{};
        /// Nothing where the GPU cannot tell.
        std::optional<double> all_ms;
        /// Without design and the previews. Where the GPU cannot tell, FrameTimer estimates it from the pace.
        double live_ms = 0;
        /// False if every output was hidden, or dark outside its hours.
        bool shows_live = true;
        /// False if live's last composite was shown again.
        bool has_composite = true;
        /// Set in the few frames a second that have effect_times.
        std::shared_ptr<const render::Plan> plan;
    };
    struct EffectTime {
        Instant drawn{};
        /// A Scene::entry with that effect.
        std::size_t entry = 0;
        double ms = 0;
    };

    struct Capture {
        std::uint64_t serial = 0;
        Result<std::shared_ptr<gpu::Readback>> picture;
        /// That of the look in the picture, or null.
        std::shared_ptr<const surface::Pack> pack;
        /// When the frame that it was taken in is on the wall.
        Instant shown_at{};
    };

    std::vector<Frame> frames;
    std::vector<GpuTime> gpu_times;
    std::vector<EffectTime> effect_times;
    std::vector<Capture> captures;
    std::uint64_t design_frames = 0;
    std::uint64_t live_composites = 0;
    /// When an output's flash limit was last found to have flattened a frame.
    std::optional<Instant> flash_limited_at;

    // As of the last frame, if there was one.
    OutputStatuses outputs;
    /// The leg of RenderState::preview_source.
    Leg watched;
    scene::FrameValues watched_values;
};

}  // namespace limn::playout
