#pragma once

#include <span>

#include "show/playlist_runner.hpp"
#include "show/rollback_guard.hpp"
#include "show/start_plan.hpp"

namespace limn::show {

/// The first four masters are per leg. The others belong to the output.
inline constexpr Names<7> master_names{"brightness", "speed",  "saturation", "audioListen",
                                       "crossfade",  "dimmer", "blackout"};

/// The masters that belong to no leg, and that no take touches.
struct Settings {
    static constexpr double max_crossfade_s = 30;

    bool operator==(const Settings&) const = default;

    /// The share of the light that reaches the output.
    [[nodiscard]] double output_level() const { return is_blacked_out ? 0 : dimmer; }

    double crossfade_s = 0.5;
    double dimmer = 1;
    bool is_blacked_out = false;
};

/// Whether this is one of the analyser's messages, which come many times a second and are no performer's control.
[[nodiscard]] inline bool is_audio(const Control& control) {
    return control.address.starts_with("/audio/");
}

/// What should be on live, and when. It has no GPU, disk or JSON, and is for one thread.
class Show {
public:
    /// One frame of the output.
    struct Frame {
        Instant at{};
        /// False while the window is hidden, or the hours hold the wall dark.
        bool shows_live = true;
        /// Nothing if live's last picture was shown again.
        std::optional<double> gpu_ms;
    };

    /// An edit that design has accepted.
    struct Edit {
        LookPtr look;
        /// From when its file was saved, which may be long before it has loaded.
        Sequence sequence = 0;
        bool is_from_files = false;
        /// Only an effect, the pack or a media file has changed, and saved looks may share those.
        bool has_same_scene_text = false;
    };

    /// It does not call `environment` until another member is called.
    Show(Environment& environment, bool has_two_legs, const Knobs& knobs, const Settings& settings);

    [[nodiscard]] Instant now() const { return environment_.now(); }
    [[nodiscard]] const Switcher& switcher() const { return switcher_; }
    [[nodiscard]] const Leg& leg(Side side) const { return switcher_.leg(side); }
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const ControlStates& controls() const { return controls_; }
    [[nodiscard]] PlaylistRunner& playlist() { return playlist_; }
    [[nodiscard]] const PlaylistRunner& playlist() const { return playlist_; }
    [[nodiscard]] CueDispatcher& cues() { return cues_; }
    [[nodiscard]] const CueDispatcher& cues() const { return cues_; }

    /// The looks that live has, or could be given at any moment.
    [[nodiscard]] std::vector<LookPtr> loaded_looks() const;
    /// Replaces one of those with another loading of the same look.
    void refresh(const LookPtr& look);

    /// Starts live and the playlist, once the plan has loaded live's look.
    void start(const StartPlan& plan);
    /// Gives design its first look.
    void start_design(const StartPlan& plan, const LookPtr& look);
    /// An orderly stop says nothing against a look that is on probation.
    [[nodiscard]] Snapshot snapshot(bool is_stopping = false) const;
    /// Call it every few milliseconds.
    void tick();
    /// A look fails its probation if its frames stay over `red_ms`.
    void note_frame(const Frame& frame, double red_ms);

    /// Every look reaches live through this. See Switcher::take.
    Result<> take(Take take);
    [[nodiscard]] Sequence next_sequence() { return switcher_.next_sequence(); }
    Result<> accept(Sequence sequence) { return switcher_.accept(sequence); }

    /// With one leg an edit is taken at once, and so is a mended file while live has no look.
    void edit(const Edit& edit);
    /// With one leg, takes the new version of a saved look if live has the one before, and says whether it did.
    bool follow_files(const LookPtr& before, const LookPtr& loaded);
    Result<> promote(std::chrono::nanoseconds fade, Quantize quantize);
    Result<> pull();
    /// Reads a saved look from its files, and takes it.
    void play(const LookRequest& request, std::function<void(Result<>)> done);
    Result<> play(const LookRequest& request, const LookPtr& loaded, Sequence sequence, Initiator initiator);

    /// `name` is one of master_names.
    [[nodiscard]] double master(Side side, std::string_view name) const;
    /// It clamps the value, and gives what was set.
    double set_master(Side side, std::string_view name, double value);
    Result<> set_slider(Side side, const std::string& name, double value);
    /// No value clears the override.
    Result<> set_override(Side side, const std::string& binding, const std::string& input, std::optional<double> value);
    /// Gives design no sliders, and these overrides.
    void reset_design_knobs(const Overrides& overrides);
    /// All `sides` change at one instant, so that clocks that were together stay so.
    void set_tempo(std::span<const Side> sides, double bpm);
    /// Starts a bar `ago` before now, which is when the operator asked for it by the wall's time.
    void resync(std::span<const Side> sides, std::chrono::nanoseconds ago = {});
    void sync_design();
    void set_paused(std::span<const Side> sides, bool is_paused);
    void seek(std::span<const Side> sides, double seconds);
    /// These two are for the sound's player. See Switcher.
    void trim_clock(std::uint64_t leg_id, double trim);
    void set_sound_lead(std::chrono::nanoseconds lead) { switcher_.set_sound_lead(lead); }

    void receive(const ControlEvent& event);
    void receive(const DmxChange& change);
    /// Releases every held note, when a MIDI device has come or gone.
    void release_notes() { controls_.release_notes(Control::any, now()); }

private:
    void advance();
    void roll_back(const Leg& previous, const std::string& cause);
    Result<> change_knobs(Side side, const std::function<void(Knobs&)>& change);
    void change_beats(std::span<const Side> sides, const std::function<void(ShowClock&, Instant)>& change);
    [[nodiscard]] Standing standing() const;
    [[nodiscard]] bool is_newest_a_saved_look() const;

    Environment& environment_;
    Switcher switcher_;
    Settings settings_;
    ControlStates controls_;
    RestartPoints points_;
    RollbackGuard guard_;
    PlaylistRunner playlist_{*this, environment_};
    CueDispatcher cues_{*this, environment_};
    Take::Cause live_cause_ = Take::Cause::start;
    Switcher::Phase phase_ = Switcher::Phase::idle;
    bool is_live_shown_ = true;
};

}  // namespace limn::show
