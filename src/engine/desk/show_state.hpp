#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "engine/desk/switcher.hpp"
#include "engine/play/render_state.hpp"
#include "engine/store/output_settings.hpp"

namespace limn::engine {

/// Each leg has the first four. The others are the whole engine's.
inline constexpr Names<6> master_names{"brightness", "speed", "saturation", "audioListen", "crossfade", "dimmer"};

/// All that the operator's hands are on. For the control thread.
class ShowState {
public:
    /// What a call has changed.
    enum class Change : std::uint8_t {
        playing,  // Only what is drawn.
        session,  // Also something that session.json holds.
        masters,
        deck,
        promote,   // The deck, by the operator's own hand.
        live_leg,  // Another leg has become live.
        alignment,
        pattern,
    };

    ShowState(bool has_two_legs, const OutputSettings& output_settings, Clock clock,
              std::function<void(Change)> on_change);

    [[nodiscard]] Instant now() const { return clock_(); }
    [[nodiscard]] const Switcher& deck() const { return deck_; }
    [[nodiscard]] const warp::Warp& warp() const { return *warp_; }
    [[nodiscard]] warp::Pattern pattern() const { return pattern_; }
    [[nodiscard]] Side preview_source() const { return preview_source_; }
    /// With live's knobs.
    [[nodiscard]] OperatorState session() const;
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] RenderState render_state() const;

    void set_plan(Side side, std::shared_ptr<const render::Plan> plan);

    /// `name` is one of master_names. It clamps the value, and gives what was set.
    double set_master(Side side, std::string_view name, double value);

    Result<> set_slider(Side side, const std::string& name, double value);
    /// No value clears it.
    Result<> set_override(Side side, const std::string& binding, const std::string& input, std::optional<double> value);
    /// Clears those of design's overrides that are still as they were when they were written into its scene.
    void clear_baked_overrides(const Knobs& baked);
    void set_thresholds(Thresholds thresholds);

    /// All `sides` change at one instant, so that clocks that were together stay so.
    void set_tempo(std::span<const Side> sides, double bpm);
    void resync(std::span<const Side> sides);
    void sync_design();

    Result<> promote(std::chrono::nanoseconds fade, Switcher::Quantize quantize);
    void play(const Switcher::Entrance& entrance);
    Result<> pull();
    /// Fades the output in or out, apart from every master.
    void move_curtain(bool opens, std::chrono::nanoseconds fade, std::chrono::nanoseconds delay = {});
    bool roll_back();
    void forget_previous() { deck_.forget_previous(); }
    /// Completes a fade that has run its time.
    void advance();
    void set_preview_source(Side side);

    void set_warp(warp::Warp warp);
    void set_pattern(warp::Pattern pattern);
    /// It lasts until it is replaced, or the client `owner` leaves.
    void set_scan_pattern(warp::ScanPattern pattern, std::uint64_t owner);
    void end_scan_of(std::uint64_t owner);

private:
    Result<> set_knobs(Side side, Knobs knobs, Change topic);

    Clock clock_;
    std::function<void(Change)> on_change_;
    Switcher deck_;
    Settings settings_;
    std::shared_ptr<const warp::Warp> warp_;
    warp::Pattern pattern_ = warp::Pattern::none;
    warp::ScanPattern scan_;
    std::uint64_t scan_owner_ = 0;
    Side preview_source_ = Side::design;
    ScheduledBlackout curtain_;
};

}  // namespace limn::engine
