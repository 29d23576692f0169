#include "show/restart_points.hpp"

namespace limn::show {

void RestartPoints::restore(std::vector<RestartPoint> earlier, bool is_live_proven) {
    earlier_ = std::move(earlier);
    is_live_proven_ = is_live_proven;
}

bool RestartPoints::note_arrival(const Leg& replaced) {
    if (!std::exchange(is_live_proven_, false) || !replaced.look) return false;
    previous_ = replaced;
    earlier_.insert(earlier_.begin(), RestartPoint::of(replaced));
    return true;
}

void RestartPoints::offer_previous(const Leg& leg) {
    if (!is_live_proven_ && !previous_ && !earlier_.empty() && is_same_look(leg.look, earlier_.front().look))
        previous_ = leg;
}

void RestartPoints::note_proven(const LookPtr& live) {
    is_live_proven_ = true;
    previous_.reset();
    std::erase_if(earlier_, [&](const RestartPoint& point) { return is_same_look(point.look, live); });
    if (earlier_.size() > 1) earlier_.resize(1);
}

std::optional<Leg> RestartPoints::roll_back() {
    std::optional<Leg> leg = std::exchange(previous_, std::nullopt);
    if (!leg) return std::nullopt;
    leg->knobs = std::make_shared<Knobs>(earlier_.front().knobs);
    earlier_.erase(earlier_.begin());
    is_live_proven_ = true;
    return leg;
}

void RestartPoints::set_master(double Masters::* master, double value) {
    for (RestartPoint& point : earlier_) point.knobs.masters.*master = value;
}

}  // namespace limn::show
