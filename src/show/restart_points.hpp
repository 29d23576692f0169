#pragma once

#include <optional>
#include <vector>

#include "show/leg.hpp"

namespace limn::show {

/// A look that a start can go back to, with the knobs that it had.
struct RestartPoint {
    [[nodiscard]] static RestartPoint of(const Leg& leg) { return {without_gpu_memory(leg.look), *leg.knobs}; }

    LookPtr look;
    Knobs knobs;
};

/// Remembers the looks that proved themselves on live before the present one. It changes only its own state.
class RestartPoints {
public:
    [[nodiscard]] bool is_live_proven() const { return is_live_proven_; }
    /// Newest first, without live's own.
    [[nodiscard]] const std::vector<RestartPoint>& earlier() const { return earlier_; }

    void restore(std::vector<RestartPoint> earlier, bool is_live_proven);
    /// A new look has taken the place of this leg. True if a rollback would now go back to that leg.
    bool note_arrival(const Leg& replaced);
    /// After a start, gives it the leg to roll back to. It is ignored if live has been proven meanwhile.
    void offer_previous(const Leg& leg);
    /// Live's look has passed its probation.
    void note_proven(const LookPtr& live);
    /// Gives the last proven leg, which is live from now on. Gives nothing if none is loaded.
    [[nodiscard]] std::optional<Leg> roll_back();
    /// The operator has set one of live's masters. It stays so if live goes back to an earlier look.
    void set_master(double Masters::* master, double value);

private:
    std::vector<RestartPoint> earlier_;
    /// The first of `earlier_`, still loaded, while live is on probation.
    std::optional<Leg> previous_;
    bool is_live_proven_ = false;
};

}  // namespace limn::show
