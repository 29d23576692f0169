#include "show/control_learner.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "show/show.hpp"

namespace limn::show {
namespace {

/// A stream, such as a sensor's or a sequencer's, has no longer pause than this, and has lasted at least this long.
constexpr std::chrono::seconds max_stream_pause{1};
constexpr std::chrono::seconds min_stream_length{2};
/// A fader that is still being moved sends more often than this.
constexpr std::chrono::milliseconds max_gesture_pause{300};
/// A sensor never pauses, so its gesture is taken to be over this long after learning has ended.
constexpr std::chrono::seconds max_gesture_tail{3};
constexpr std::size_t max_offered = 16;

bool is_note_off(const ControlEvent& event) {
    return event.control.kind == Control::Kind::note && event.value() == 0;
}

}  // namespace

void ControlLearner::Gesture::add(const ControlEvent& event, Instant now) {
    // A fader reaches 0 in steps smaller than this.
    constexpr double min_jump = 0.1;
    const double before = std::exchange(value, event.value());
    last = now;
    const Control::Kind kind = event.control.kind;
    if (kind == Control::Kind::note || kind == Control::Kind::program || event.values.empty() || !event.values[0]) {
        was_pressed_as_button = true;
        return;
    }
    // A button falls straight back to 0, or else sends only its "on".
    was_pressed_as_button |= before >= min_jump && (value == 0 || (value == 1 && before == 1));
    has_slid |= before != 0 && value != 0 && value != before;
}

bool ControlLearner::Gesture::is_still_sliding(Instant now) const {
    return has_slid && now - last < max_gesture_pause && now - ended < max_gesture_tail;
}

void ControlLearner::arm(Owner owner, Instant now) {
    finish_wait(std::nullopt);
    status_ = {.serial = status_.serial + 1, .is_waiting = true};
    owner_ = owner;
    armed_ = now;
}

bool ControlLearner::choose(Owner owner, const std::optional<Control>& control) {
    const bool is_own_wait = status_.is_waiting && owner == owner_;
    if (control && (!is_own_wait || !std::ranges::contains(status_.offered, *control))) return false;
    if (is_own_wait) finish_wait(control);
    return true;
}

void ControlLearner::end(Owner owner, Instant now) {
    choose(owner, std::nullopt);
    for (auto& [control, gesture] : held_) {
        if (gesture.owner != owner) continue;
        gesture.owner.reset();
        gesture.ended = now;
    }
}

void ControlLearner::tick(Instant now) {
    if (status_.is_waiting && now - armed_ > max_wait) finish_wait(std::nullopt);
}

void ControlLearner::finish_wait(const std::optional<Control>& learnt) {
    if (learnt) {
        Gesture& gesture = held_[*learnt] = candidates_[*learnt];
        gesture.owner = owner_;
        status_.is_button = gesture.is_button();
    }
    status_.learnt = learnt;
    status_.is_waiting = false;
    status_.offered.clear();
    candidates_.clear();
}

bool ControlLearner::note_run(const Control& control, Instant now) {
    const bool is_dmx = control.kind == Control::Kind::dmx;
    if (!is_dmx && runs_.size() >= limits::osc_addresses && !runs_.contains(control)) {
        runs_.erase(std::ranges::min_element(runs_, {}, [](const auto& entry) { return entry.second.last; }));
    }
    Run& run = (is_dmx ? dmx_runs_ : runs_).try_emplace(control, now, now).first->second;
    if (now - std::exchange(run.last, now) > max_stream_pause) run.first = now;
    return armed_ - run.first >= min_stream_length;
}

bool ControlLearner::admits(const ControlEvent& event, Instant now) {
    if (is_audio(event.control)) return true;
    const bool is_stream = note_run(event.control, now);
    const auto held = held_.find(event.control);
    const bool may_be_learnt = status_.is_waiting && !is_note_off(event);
    if (held == held_.end()) return !may_be_learnt || admits_while_waiting(event, is_stream, now);

    Gesture& gesture = held->second;
    const bool is_release = event.value() == 0 && gesture.value != 0 && !gesture.has_slid;
    if (may_be_learnt && !is_release) return admits_while_waiting(event, is_stream, now) && !gesture.owner;
    if (!gesture.owner && !is_release && !gesture.is_still_sliding(now)) {
        held_.erase(held);
        return true;
    }
    gesture.add(event, now);
    if (status_.learnt == event.control) status_.is_button = gesture.is_button();
    return false;
}

bool ControlLearner::withholds(const Control& control, Instant now) const {
    const auto held = held_.find(control);
    return status_.is_waiting || (held != held_.end() && (held->second.owner || held->second.is_still_sliding(now)));
}

bool ControlLearner::admits_while_waiting(const ControlEvent& event, bool is_stream, Instant now) {
    const Control& control = event.control;
    if (control.kind != Control::Kind::osc && control.kind != Control::Kind::dmx && !is_stream) {
        candidates_[control].add(event, now);
        finish_wait(control);
        return false;
    }
    std::vector<Control>& offered = status_.offered;
    if (!std::ranges::contains(offered, control)) {
        // Streams never push out what may be the operator's control.
        if (offered.size() == max_offered && is_stream) return true;
        if (offered.size() == max_offered) {
            candidates_.erase(offered.front());
            offered.erase(offered.begin());
        }
        offered.push_back(control);
    }
    candidates_[control].add(event, now);
    return is_stream;
}

}  // namespace limn::show
