#include "pjlink/power_policy.hpp"

#include <algorithm>
#include <utility>

namespace limn::pjlink {

using namespace std::chrono_literals;

std::optional<bool> PowerPolicy::goal() const {
    if (request_) return request_->is_on;
    return memory_.follows_hours ? memory_.is_lit : std::nullopt;
}

std::optional<bool> PowerPolicy::switching_to() const {
    const std::optional<bool> is_on = goal();
    return is_on && status_.power != (*is_on ? Power::on : Power::off) ? is_on : std::nullopt;
}

void PowerPolicy::set_hours(std::optional<bool> is_lit, bool is_overridden) {
    const bool is_on_by_hand =
        !memory_.follows_hours && (status_.power == Power::on || status_.power == Power::warming);
    std::optional<bool>& ignores_override = memory_.ignores_override;
    ignores_override = is_overridden ? std::optional(ignores_override.value_or(is_on_by_hand)) : std::nullopt;
    if (ignores_override.value_or(false)) return;
    const std::optional<bool> was_lit = std::exchange(memory_.is_lit, is_lit);
    if (was_lit == is_lit) return;
    // To start a playlist outside its hours is no closing: somebody may be aligning.
    memory_.follows_hours = is_lit && (*is_lit || was_lit.has_value());
    if (memory_.follows_hours) request_.reset();
    begin_goal();
}

void PowerPolicy::request(bool is_on, Instant now) {
    request_ = {is_on, now + 10min};
    memory_.follows_hours = memory_.is_lit == is_on;
    begin_goal();
}

void PowerPolicy::reconnect() {
    status_ = {};
    has_missed_ = false;
    is_polling_ = false;
    begin_goal();
}

void PowerPolicy::begin_goal() {
    is_goal_new_ = true;
    forget_commands();
}

void PowerPolicy::forget_commands() {
    commands_ = 0;
    was_accepted_ = false;
    command_due_ = Instant::min();
    refusal_.reset();
}

std::optional<Poll> PowerPolicy::next_poll(Instant now) {
    if (request_ && now >= request_->until) {
        request_.reset();
        begin_goal();
    }
    if (is_polling_ || (!is_goal_new_ && now < poll_due_)) return std::nullopt;
    is_polling_ = true;
    is_goal_new_ = false;
    return Poll{now >= command_due_ ? goal() : std::nullopt};
}

void PowerPolicy::finish_poll(const PollResult& result, Instant now) {
    is_polling_ = false;
    // Projectors drop a connection now and then, so one miss is not shown.
    const bool is_first_miss = !std::exchange(has_missed_, !result.status.power) && has_missed_ && status_.power;
    if (!is_first_miss) status_.update(result.status);
    if (!is_goal_new_) note_progress(result, now);
    if (!status_.problem) status_.problem = refusal_;
    poll_due_ = now + (is_first_miss ? 1s : poll_period());
}

void PowerPolicy::note_progress(const PollResult& result, Instant now) {
    const std::optional<bool> is_on = goal();
    if (!is_on) return;
    if (result.command != PollResult::Command::not_sent) {
        // A lamp that will not light is not struck more than once a minute.
        command_due_ = now + std::min<std::chrono::seconds>(3s * (1 << std::min(commands_++, 5)), 60s);
        was_accepted_ = result.command == PollResult::Command::accepted;
        refusal_ = result.status.problem;
        constexpr int max_quiet_commands = 5;
        if (!refusal_ && commands_ > max_quiet_commands) {
            refusal_ = {*is_on ? "does not switch on" : "does not switch off",
                        "Look at its status lights, and try its own power button. limn keeps trying."};
        }
        return;
    }
    // Some projectors leave the network in standby. They must not be switched off when they next appear.
    const bool has_left_network = !*is_on && was_accepted_ && !status_.power && status_.problem;
    if (result.status.power != (*is_on ? Power::on : Power::off) && !has_left_network) return;
    request_.reset();
    if (!*is_on) memory_.follows_hours = false;
    forget_commands();
}

std::chrono::nanoseconds PowerPolicy::poll_period() const {
    const bool is_changing = switching_to() || status_.power == Power::warming || status_.power == Power::cooling;
    if (!is_changing) return 10s;
    return status_.problem ? 3s : 1s;
}

}  // namespace limn::pjlink
