#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "base/error.hpp"
#include "base/knobs.hpp"
#include "base/text.hpp"
#include "engine/desk/show_clock.hpp"

namespace limn::render {
struct Plan;
}

namespace limn::engine {

enum class Side : std::uint8_t { live, design };
inline constexpr Names<2> side_names{"live", "design"};

/// A look, and how it is being played. Cheap to copy.
struct Leg {
    /// The render thread keeps each leg's `clock.integrate` phases by id, and starts a copy from its original's.
    std::uint64_t id = 0;
    std::uint64_t copy_of = 0;
    /// With none, black.
    std::shared_ptr<const render::Plan> plan;
    std::shared_ptr<const Knobs> knobs = std::make_shared<Knobs>();
    ShowClock clock;
};

/// A leg on its way to live.
struct Transition {
    Leg incoming;
    Instant start{};
    std::chrono::nanoseconds fade{};
    bool waits_for_bar = false;
    /// Otherwise it is a promote.
    bool is_look = false;

    /// The incoming leg's share of the picture.
    [[nodiscard]] double mix(Instant now) const;
};

/// Which leg the audience sees, and how another takes its place. It does nothing but change its own state.
class Switcher {
public:
    enum class Phase : std::uint8_t { idle, pending, ramping };
    static constexpr Names<3> phase_names{"idle", "pending", "ramping"};
    enum class Quantize : std::uint8_t { bar, now };
    static constexpr Names<2> quantize_names{"bar", "now"};

    /// How long a look with clips waits before it is shown.
    static constexpr std::chrono::milliseconds clip_lead{120};

    /// A look for live that does not come from design. It has live's masters and clock, and no other knobs.
    struct Entrance {
        std::shared_ptr<const render::Plan> plan;
        std::chrono::nanoseconds fade{};
        std::chrono::nanoseconds delay{};
        Quantize quantize = Quantize::now;
        /// Its clock starts from 0.
        bool rewinds = false;
    };

    /// With one leg, both sides are that leg.
    Switcher(bool has_two_legs, const Leg& first);

    [[nodiscard]] bool has_two_legs() const { return design_.has_value(); }
    [[nodiscard]] const Leg& leg(Side side) const { return side == Side::design && design_ ? *design_ : live_; }
    [[nodiscard]] Leg& leg(Side side) { return side == Side::design && design_ ? *design_ : live_; }
    [[nodiscard]] const std::optional<Transition>& transition() const { return transition_; }
    [[nodiscard]] Phase phase(Instant now) const;

    /// Sends design to live, as it is at this call. It replaces a promote that is still pending.
    Result<> promote(Instant now, std::chrono::nanoseconds fade, Quantize quantize);
    /// Replaces what is pending. A fade that is under way is hurried to its end, and then this follows.
    void play(Instant now, const Entrance& entrance);
    /// Copies live to design, and drops a pending promote.
    Result<> pull(Instant now);
    /// A change to live's masters is also made to a look that is on its way there.
    void set_knobs(Instant now, Side side, Knobs knobs);
    /// Gives design live's clock.
    void sync_design();
    /// A change to live's is also made to the leg that is on its way there.
    void change_clock(Side side, const std::function<void(ShowClock&)>& change);
    /// After a change to live's clock, finds a pending promote's bar line again.
    void retime(Instant now);

    /// Completes a fade that has run its time. True if live has changed.
    bool advance(Instant now);

    /// What was live before the promotes since the last forget_previous.
    [[nodiscard]] const std::optional<Leg>& previous() const { return previous_; }
    /// Cuts back to that. False if there is none.
    bool roll_back();
    void forget_previous() { previous_.reset(); }

private:
    Leg copy(const Leg& original);
    [[nodiscard]] Result<> refuse_in_mid_fade(Instant now) const;

    std::uint64_t last_id_ = 0;
    Leg live_;
    std::optional<Leg> design_;
    std::optional<Transition> transition_;
    std::optional<Entrance> queued_;
    std::optional<Leg> previous_;
};

}  // namespace limn::engine
