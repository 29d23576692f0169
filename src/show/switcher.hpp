#pragma once

#include <bitset>
#include <functional>
#include <optional>

#include "show/leg.hpp"

namespace limn::show {

/// Orders requests by when they were asked for, however long each then takes to load.
using Sequence = std::uint64_t;
/// Some of the masters, by their place in master_specs.
using MasterSet = std::bitset<master_specs.size()>;

enum class Quantize : std::uint8_t { bar, now };
inline constexpr Names<2> quantize_names{"bar", "now"};

/// A request to put a look on live.
struct Take {
    enum class Cause : std::uint8_t {
        start,
        edit,  // An accepted edit, in a show with one leg.
        promote,
        saved_look,  // From the playlist, a cue or `look.play`.
        rollback,
    };

    Sequence sequence = 0;
    Cause cause = Cause::saved_look;
    /// It must be loaded.
    LookPtr look;
    Knobs knobs;
    /// The masters that are taken from `knobs`. The others keep live's values.
    MasterSet masters;
    /// With none, the look runs on live's clock. A timed piece starts from 0 with none, and in a promote.
    std::optional<ShowClock> clock;
    /// The leg that `clock` is from, or 0.
    std::uint64_t clock_leg = 0;
    std::chrono::nanoseconds fade{};
    /// It does not start before this, however long it waits for another fade.
    Instant earliest{};
    Quantize quantize = Quantize::now;
    /// Starts the clock from 0.
    bool rewinds = false;
};

/// A leg on its way to live.
struct Transition {
    Leg incoming;
    Take::Cause cause = Take::Cause::promote;
    /// The incoming leg's share of the picture.
    Fade fade;
    bool waits_for_bar = false;
    /// Whether the incoming clock begins with the fade.
    bool starts_clock = false;
};

/// Holds the legs, and is the only place where live's look changes. It changes only its own state.
class Switcher {
public:
    enum class Phase : std::uint8_t { idle, pending, ramping };
    static constexpr Names<3> phase_names{"idle", "pending", "ramping"};
    /// How long a saved look waits for its clips' first frames.
    static constexpr std::chrono::milliseconds clip_lead{120};
    /// The longest that a fade goes on once another take is waiting for it.
    static constexpr std::chrono::milliseconds hurried_fade{200};

    /// A take that has reached live.
    struct Arrival {
        Take::Cause cause;
        Leg replaced;
    };

    /// With one leg, both sides are that leg.
    Switcher(bool has_two_legs, const Knobs& knobs);

    [[nodiscard]] bool has_two_legs() const { return design_.has_value(); }
    [[nodiscard]] const Leg& leg(Side side) const { return side == Side::design && design_ ? *design_ : live_; }
    [[nodiscard]] const std::optional<Transition>& transition() const { return transition_; }
    [[nodiscard]] Phase phase(Instant now) const;
    /// The leg that live will have once every accepted take has arrived.
    [[nodiscard]] Leg newest_leg(Instant now) const;
    /// Why that leg is on its way, or nothing if it is on live already.
    [[nodiscard]] std::optional<Take::Cause> newest_cause() const;

    /// How long a saved look or a timed piece waits, for its clips' first frames and for its sound to reach the
    /// audience.
    [[nodiscard]] std::chrono::nanoseconds lead_of(const Look& look) const;
    /// When a take that began now would start its fade.
    [[nodiscard]] Instant start_of(Instant now, const Take& take) const;
    /// The time from deciding on a sound to its being heard.
    void set_sound_lead(std::chrono::nanoseconds lead) { sound_lead_ = lead; }

    /// Call it at the moment that a request is made.
    [[nodiscard]] Sequence next_sequence() { return ++last_asked_; }
    [[nodiscard]] Sequence last_accepted() const { return last_accepted_; }
    /// Accepts a request, unless a later one has been accepted. From then on, earlier ones are refused.
    Result<> accept(Sequence sequence);

    /// A take replaces one that is pending. During a fade a promote is refused, and any other take hurries the fade to
    /// its end and follows it. A rollback undoes an earlier take, so it cuts at once and leaves a pending take alone.
    Result<> take(Instant now, Take take);
    /// Completes a fade that has run its time.
    std::optional<Arrival> advance(Instant now);

    /// The take that promotes design as it is now.
    [[nodiscard]] Take promotion(std::chrono::nanoseconds fade, Quantize quantize);
    /// Copies live to design, and cancels a pending promote.
    Result<> pull(Instant now);
    /// With no `clock`, design's runs on.
    void set_design(Instant now, LookPtr look, std::optional<ShowClock> clock = {});
    /// Gives design live's clock.
    void sync_design(Instant now);
    /// Puts another loading of the same look wherever that look is.
    void refresh(const LookPtr& look);

    /// A change to live is also made to each take that is on its way there, so that it outlasts the fade.
    void change_knobs(Instant now, Side side, const std::function<void(Knobs&)>& change);
    /// It leaves out timed pieces, which keep their own beats.
    void change_beat(Instant now, Side side, const std::function<void(ShowClock&)>& change);
    void set_paused(Instant now, Side side, bool is_paused);
    /// On live it moves the newest leg that has begun to show.
    void seek(Instant now, Side side, double seconds);
    /// See ShowClock::set_trim. It does nothing if no leg has this id.
    void trim_clock(Instant now, std::uint64_t leg_id, double trim);
    /// `master` is a place in master_specs.
    void set_master(Instant now, Side side, std::size_t master, double value);

private:
    [[nodiscard]] Leg& mutable_leg(Side side) { return side == Side::design && design_ ? *design_ : live_; }
    [[nodiscard]] bool is_live(Side side) const { return side == Side::live || !design_; }
    [[nodiscard]] Result<> refuse_during_fade(Instant now) const;
    /// The leg that a take makes of `live`, if it starts at `start`. It has no id yet.
    [[nodiscard]] static Leg leg_after(const Leg& live, const Take& take, Instant now, Instant start);
    Leg with_new_id(Leg leg);
    void begin_transition(Instant now, const Take& take);
    void hurry_fade(Instant now);
    void find_bar_line_again(Instant now);

    std::uint64_t last_id_ = 0;
    Sequence last_asked_ = 0;
    Sequence last_accepted_ = 0;
    std::chrono::nanoseconds sound_lead_{};
    Leg live_;
    std::optional<Leg> design_;
    std::optional<Transition> transition_;
    /// The take that follows the fade that is under way.
    std::optional<Take> queued_;
    /// The masters that were set on design since the last promote, and those of a promote that has not arrived.
    MasterSet touched_masters_;
    MasterSet promoted_masters_;
};

}  // namespace limn::show
