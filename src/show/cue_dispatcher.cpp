#include "show/cue_dispatcher.hpp"

#include <cfloat>
#include <cmath>

#include "show/show.hpp"

namespace limn::show {
namespace {

/// A slider or an override that is not set counts as the start of the range.
double value_of(const KnobAction& knob, const Show& show) {
    const Knobs& knobs = *show.leg(knob.side).knobs;
    if (knob.kind == KnobAction::Kind::master) return show.master(knob.side, knob.name);
    if (knob.kind == KnobAction::Kind::slider) return value_or(knobs.sliders, knob.name, knob.range[0]);
    const auto overrides = knobs.overrides.find(knob.binding);
    return overrides == knobs.overrides.end() ? knob.range[0] : value_or(overrides->second, knob.name, knob.range[0]);
}

/// The knob of a cue that follows its control as a fader. Null for a cue that waits for a press.
const KnobAction* fader_of(const Cue& cue) {
    const auto* knob = std::get_if<KnobAction>(&cue.action);
    return knob != nullptr && !knob->toggles && !knob->value ? knob : nullptr;
}

double fader_target(const KnobAction& knob, double position) {
    return static_cast<float>(std::clamp<double>(std::lerp(knob.range[0], knob.range[1], position), -FLT_MAX, FLT_MAX));
}

double press_target(const KnobAction& knob, const Show& show) {
    if (knob.value) return *knob.value;
    const auto [from, to] = knob.range;
    const double value = value_of(knob, show);
    return std::abs(value - to) < std::abs(value - from) ? from : to;
}

/// Whether a DMX channel is within its cue's levels, which by default are the upper half.
bool is_on(const Control& control, const DmxLevels& universe) {
    const auto [low, high] = control.levels.value_or(std::array{128, 255});
    const int level = universe[control.number - 1];
    return level >= low && level <= high;
}

bool is_pressed(const Control& control, const DmxChange& change, const DmxLevels& before) {
    const std::size_t index = control.number - 1;
    // A change to the level that the show has already means that the release was kept from it, as learning does.
    const bool was_released = !is_on(control, before) || before[index] == change.levels[index];
    return change.changed[index] && was_released && is_on(control, change.levels);
}

/// Where a DMX fader stands, from 0 to 1. With levels, it runs from the lowest to the highest, and stays at those ends.
double position_of(const Control& control, const DmxLevels& universe) {
    if (!control.levels) return control.value_in(universe);
    const auto [low, high] = *control.levels;
    if (low == high) return is_on(control, universe) ? 1 : 0;
    return std::clamp(((control.value_in(universe) * 255) - low) / (high - low), 0.0, 1.0);
}

}  // namespace

ArmedCues CueDispatcher::armed() const {
    ArmedCues armed{.list = list_};
    for (const auto& [name, look] : looks_) armed.looks[name] = look.frozen;
    return armed;
}

std::vector<LookPtr> CueDispatcher::loaded_looks() const {
    std::vector<LookPtr> loaded;
    for (const auto& [name, look] : looks_) {
        if (look.loaded) loaded.push_back(look.loaded);
    }
    return loaded;
}

void CueDispatcher::refresh(const LookPtr& look) {
    for (auto& [name, armed] : looks_) {
        if (is_same_look(armed.loaded, look)) armed.loaded = look;
    }
}

void CueDispatcher::restore(const ArmedCues& armed) {
    list_ = armed.list;
    for (const auto& [name, frozen] : armed.looks) arm(name, frozen);
}

void CueDispatcher::set(const ArmedCues& from_files) {
    std::erase_if(looks_, [&](const auto& entry) { return !from_files.looks.contains(entry.first); });
    for (const auto& [name, frozen] : from_files.looks) {
        if (!show_.switcher().has_two_legs() || !looks_.contains(name) || !looks_[name].frozen) arm(name, frozen);
    }
    environment_.on_change(std::exchange(list_, from_files.list).text != from_files.list.text ? Change::cues
                                                                                              : Change::saved_state);
}

void CueDispatcher::rearm(const std::string& name, std::function<void()> done) {
    if (!looks_.contains(name)) {
        done();
        return;
    }
    environment_.freeze_looks({name}, nullptr, [this, name, done = std::move(done)](const FrozenLooks& looks) {
        promotion_->looks.erase(name);
        before_promote_.erase(name);
        if (looks_.contains(name)) arm(name, looks.at(name));
        environment_.on_change(Change::saved_state);
        done();
    });
}

void CueDispatcher::note_promote(const LookPtr& promoted) {
    promotion_ = std::make_shared<Promotion>();
    if (looks_.empty()) return;
    environment_.freeze_looks(list_.looks(), promoted, [this, promotion = promotion_](FrozenLooks looks) {
        promotion->looks = std::move(looks);
        arm_if_arrived(*promotion);
    });
}

void CueDispatcher::note_promote_arrived() {
    promotion_->has_arrived = true;
    arm_if_arrived(*promotion_);
}

void CueDispatcher::arm_if_arrived(Promotion& promotion) {
    if (!promotion.has_arrived) return;
    for (const auto& [name, frozen] : std::exchange(promotion.looks, {})) {
        if (!looks_.contains(name)) continue;
        before_promote_.try_emplace(name, looks_[name].frozen);
        arm(name, frozen);
    }
    environment_.on_change(Change::saved_state);
}

void CueDispatcher::note_rollback() {
    promotion_->has_arrived = false;
    for (const auto& [name, frozen] : std::exchange(before_promote_, {})) {
        if (frozen && looks_.contains(name)) arm(name, frozen);
    }
}

void CueDispatcher::arm(const std::string& name, const Result<LookPtr>& frozen) {
    ArmedLook& look = looks_.try_emplace(name, frozen).first->second;
    if (!frozen) {
        environment_.log(Notice::warning, fmt::format("a cue's look was not armed: {}", frozen.error().message));
        if (!look.frozen) look.frozen = frozen;
        return;
    }
    look.frozen = frozen;
    if (is_same_look(look.loaded, *frozen)) return;
    environment_.load(*frozen, std::bind_front(&CueDispatcher::finish_loading, this, name, *frozen));
}

void CueDispatcher::finish_loading(const std::string& name, const LookPtr& frozen, const Result<LookPtr>& loaded) {
    const auto found = looks_.find(name);
    if (found == looks_.end() || !is_same_look(found->second.frozen.value_or(nullptr), frozen)) return;
    ArmedLook& look = found->second;
    if (loaded) {
        show_.follow_files(std::exchange(look.loaded, *loaded), *loaded);
        return;
    }
    environment_.log(Notice::warning, fmt::format("a cue's look does not load: {}", loaded.error().message));
    if (!look.loaded) return;
    look.frozen = without_gpu_memory(look.loaded);
    environment_.on_change(Change::saved_state);
}

void CueDispatcher::dispatch(const ControlEvent& event, bool is_press, double before) {
    // Some pads send their velocity as a controller, which need not reach half way to toggle.
    const bool is_cc = event.control.kind == Control::Kind::cc;
    const bool toggles = is_cc ? event.value() != 0 && (before == 0 || before == event.value()) : is_press;
    for (const Cue& cue : list_.cues) {
        if (!cue.control.covers(event.control)) continue;
        const auto* knob = std::get_if<KnobAction>(&cue.action);
        if (const KnobAction* fader = fader_of(cue)) {
            warn_if_failed(event.control, run(*fader, fader_target(*fader, event.value())));
        } else if (knob != nullptr && knob->toggles ? toggles : is_press) {
            press(cue, event.control);
        }
    }
}

void CueDispatcher::dispatch(const DmxChange& change, const DmxLevels& before) {
    const DmxLevels& levels = show_.controls().universes().at(change.universe);
    for (const Cue& cue : list_.cues) {
        const Control& control = cue.control;
        if (control.kind != Control::Kind::dmx || control.channel != change.universe) continue;
        if (const KnobAction* fader = fader_of(cue)) {
            const double position = position_of(control, levels);
            if ((change.is_first && change.changed[control.number - 1]) || position != position_of(control, before))
                warn_if_failed(control, run(*fader, fader_target(*fader, position)));
        } else if (!change.is_first && is_pressed(control, change, before)) {
            press(cue, control);
        }
    }
}

void CueDispatcher::press(const Cue& cue, const Control& control) {
    if (const auto* knob = std::get_if<KnobAction>(&cue.action)) {
        warn_if_failed(control, run(*knob, press_target(*knob, show_)));
    } else if (const auto* request = std::get_if<LookRequest>(&cue.action)) {
        run_when_loaded(*request, control);
    } else {
        warn_if_failed(control, run(std::get<PlaylistAction>(cue.action)));
    }
}

void CueDispatcher::run_when_loaded(const LookRequest& request, const Control& control) {
    // A visitor who trips a sensor by day must not light the place up.
    if (show_.playlist().is_off()) return;
    const auto play = [this, request, control, sequence = show_.next_sequence()](const Result<LookPtr>& loaded) {
        if (show_.playlist().is_off()) return;
        warn_if_failed(control, loaded.and_then([&](const LookPtr& look) {
            return show_.play(request, look, sequence, Initiator::by_cue);
        }));
    };
    const auto found = looks_.find(request.look);
    if (found == looks_.end()) {
        play(fail(Code::not_found, "the look {} is not armed", quote(request.look)));
    } else if (const auto& [frozen, loaded] = found->second; !frozen) {
        play(frozen);
    } else if (is_same_look(loaded, *frozen)) {
        play(loaded);
    } else {
        environment_.load(*frozen, [play, before = loaded](const Result<LookPtr>& newest) {
            play(newest || !before ? newest : before);
        });
    }
}

Result<> CueDispatcher::run(PlaylistAction action) {
    PlaylistRunner& playlist = show_.playlist();
    switch (action) {
        case PlaylistAction::next: return playlist.next(Initiator::by_cue);
        case PlaylistAction::resume: return playlist.resume(Initiator::by_cue);
        case PlaylistAction::pause: playlist.pause(Initiator::by_cue); break;
        case PlaylistAction::stop: playlist.stop(Initiator::by_cue); break;
        case PlaylistAction::start:
            playlist.start({}, Initiator::by_cue, [this](const Result<>& started) {
                if (!started) environment_.log(Notice::warning, started.error().message);
            });
    }
    return {};
}

Result<> CueDispatcher::run(const KnobAction& knob, double value) {
    if (knob.kind == KnobAction::Kind::slider) return show_.set_slider(knob.side, knob.name, value);
    if (knob.kind == KnobAction::Kind::input) return show_.set_override(knob.side, knob.binding, knob.name, value);
    show_.set_master(knob.side, knob.name, value);
    return {};
}

void CueDispatcher::warn_if_failed(const Control& control, const Result<>& done) {
    if (done) return;
    environment_.log(Notice::warning,
                     fmt::format("the cue {} did nothing: {}", quote(control.label()), done.error().message));
}

}  // namespace limn::show
