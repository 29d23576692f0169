#include "show/scheduler.hpp"

namespace limn::show {
namespace {

/// The last few seconds of a look are not worth joining.
bool is_too_late_for(const PlanEvent& look, double now_s) {
    constexpr double min_left_s = 5;
    const double late_s = now_s - static_cast<double>(look.at);
    return late_s > Scheduler::max_late_s && look.length_s - late_s < std::min(min_left_s, look.length_s / 2);
}

}  // namespace

void Scheduler::update(const std::shared_ptr<const ArmedPlaylist>& armed, const WallClock& clock, double after) {
    if (std::exchange(armed_, armed) != armed) planned_on_.reset();
    if (std::exchange(zone_, clock.zone()) != zone_) planned_on_.reset();
    for (auto& [look, failure] : failures_) {
        if (!failure.retry_at || environment_.now() < *failure.retry_at) continue;
        failure.retry_at.reset();
        planned_on_.reset();
    }
    const Day today = day_of(zone_->local_at(static_cast<UnixTime>(clock.unix_s())));
    const bool is_new_plan = planned_on_ != today;
    if (is_new_plan) plan(today);

    const auto found = std::ranges::partition_point(looks_, [&](const PlanEvent& look) {
        return static_cast<double>(look.at) <= after || is_too_late_for(look, clock.unix_s());
    });
    const bool is_same = found == looks_.end() ? !next_ : next_ && next_->at == found->at;
    if (is_same && !is_new_plan) return;
    next_ = found == looks_.end() ? std::nullopt : std::optional(*found);
    load_next();
    environment_.on_change(Change::playlist);
}

double Scheduler::first_due_after(UnixTime time) const {
    const auto found = std::ranges::upper_bound(looks_, time, {}, &PlanEvent::at);
    return found == looks_.end() ? INFINITY : static_cast<double>(found->at);
}

void Scheduler::reset() {
    armed_.reset();
    playable_ = {};
    next_.reset();
    loading_.reset();
    failures_.clear();
    skipped_.clear();
}

void Scheduler::plan(Day today) {
    planned_on_ = today;
    playable_ = *armed_;
    for (const auto& [look, failure] : failures_) {
        if (failure.retry_at) playable_.looks[look] = fail(Code::invalid, "{}", failure.cause);
    }
    report_skipped_lines();
    looks_.clear();
    if (playable_.playlist.schedule.empty()) return;
    // A line may play on only one day of the week.
    const UnixTime midnight = zone_->unix_at((today + 1) * day_s);
    for (Day day = today - 1; day <= today + 8; ++day) {
        if (day > today + 1 && !looks_.empty() && looks_.back().at >= midnight) break;
        for (PlanEvent& event : plan_day(playable_, day, *zone_).events) {
            if (event.kind == PlanEvent::Kind::look) looks_.push_back(std::move(event));
        }
    }
    std::ranges::stable_sort(looks_, {}, &PlanEvent::at);
}

void Scheduler::report_skipped_lines() {
    auto reported = std::exchange(skipped_, {});
    for (std::size_t line = 0; line < armed_->playlist.schedule.size(); ++line) {
        if (const Result<LookPtr> look = armed_->scheduled_look(line); !look) {
            skipped_[line] = look.error().message;
        } else if (const auto found = failures_.find(armed_->playlist.schedule[line]->request.look);
                   found != failures_.end()) {
            skipped_[line] = found->second.cause;
        }
    }
    for (const auto& [line, cause] : skipped_) {
        if (reported[line] != cause)
            environment_.log(Notice::warning, fmt::format("the playlist skips schedule[{}]: {}", line, cause));
    }
}

void Scheduler::load_next() {
    if (!next_) {
        loading_.reset();
        return;
    }
    const LookPtr frozen = *playable_.scheduled_look(next_->line);
    if (loading_ && is_same_look(loading_->frozen, frozen)) return;
    loading_ = std::make_shared<Loading>(frozen);
    environment_.load(frozen, [this, name = next_->look, weak = std::weak_ptr(loading_)](const Result<LookPtr>& look) {
        const auto wanted = weak.lock();
        if (!wanted) return;
        if (look) {
            wanted->loaded = *look;
            if (failures_.erase(name) > 0) planned_on_.reset();
        } else {
            // The cause may pass, as a want of memory does.
            note_failure(name, {look.error().message, environment_.now() + std::chrono::minutes(1)});
        }
    });
}

void Scheduler::note_failure(const std::string& look, Failure failure) {
    failures_[look] = std::move(failure);
    planned_on_.reset();
    loading_.reset();
}

void Scheduler::note_rollback(const std::string& look, const std::string& cause) {
    note_failure(look, {cause, Instant::max()});
}

void Scheduler::refresh(const LookPtr& look) {
    if (is_same_look(loaded_look(), look)) loading_->loaded = look;
}

std::vector<SkippedLook> Scheduler::skipped() const {
    std::vector<SkippedLook> list;
    for (const auto& [index, cause] : skipped_) {
        const Result<ScheduleLine>& line = armed_->playlist.schedule[index];
        list.push_back({index, line ? std::optional(line->request.look) : std::nullopt, cause});
    }
    return list;
}

}  // namespace limn::show
