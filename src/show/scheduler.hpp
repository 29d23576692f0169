#pragma once

#include "show/day_plan.hpp"
#include "show/wall_clock.hpp"

namespace limn::show {

/// Knows which scheduled look comes next, and keeps it loaded. The PlaylistRunner takes it to live.
class Scheduler {
public:
    /// A look that is up to this late still plays from its beginning. A later one joins where the clock says it is.
    static constexpr double max_late_s = 1;

    explicit Scheduler(Environment& environment) : environment_(environment) {}

    /// Finds the first look after the time `after` that is still to come, or can still be joined.
    void update(const std::shared_ptr<const ArmedPlaylist>& armed, const WallClock& clock, double after);
    /// Forgets all that it knows of a playlist.
    void reset();

    [[nodiscard]] const std::optional<PlanEvent>& next() const { return next_; }
    /// When the first look after this time is due, or infinity.
    [[nodiscard]] double first_due_after(UnixTime time) const;
    /// The look of next(), or null until it is loaded.
    [[nodiscard]] LookPtr loaded_look() const { return loading_ ? loading_->loaded : nullptr; }
    void refresh(const LookPtr& look);
    /// The playlist without the looks that have failed since it was started. It needs an update.
    [[nodiscard]] const ArmedPlaylist& playable() const { return playable_; }
    [[nodiscard]] std::vector<SkippedLook> skipped() const;
    /// The look's lines are not played again.
    void note_rollback(const std::string& look, const std::string& cause);

private:
    struct Loading {
        LookPtr frozen;
        LookPtr loaded;
    };

    struct Failure {
        std::string cause;
        /// When the look is tried again. It is empty while that is under way.
        std::optional<Instant> retry_at;
    };

    void note_failure(const std::string& look, Failure failure);
    void plan(Day today);
    void report_skipped_lines();
    void load_next();

    Environment& environment_;
    /// What `looks_` were planned from. With no day they must be planned again.
    std::shared_ptr<const ArmedPlaylist> armed_;
    std::shared_ptr<const TimeZone> zone_;
    std::optional<Day> planned_on_;
    ArmedPlaylist playable_;
    /// In order, from yesterday's until there is one after today's.
    std::vector<PlanEvent> looks_;
    std::optional<PlanEvent> next_;
    /// A load that is no longer wanted finds its pointer expired.
    std::shared_ptr<Loading> loading_;
    std::map<std::string, Failure> failures_;
    /// The causes, by line.
    std::map<std::size_t, std::string> skipped_;
};

}  // namespace limn::show
