#include "engine/autopilot/cue_dispatcher.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "platform/log.hpp"

namespace limn::engine {
namespace {

nlohmann::json payload_of(const ControlEvent& cue) {
    const Control& control = cue.control;
    nlohmann::json on{{"osc", control.address}};
    if (control.kind != Control::Kind::osc)
        on = {{control.kind == Control::Kind::cc ? "cc" : "note", control.number}, {"channel", control.channel}};
    return {{"on", on}, {"value", cue.value()}};
}

void warn_if_failed(const Control& control, const Result<>& done) {
    if (!done) log::warning(fmt::format("the cue {} did nothing: {}", quote(control.label()), done.error().message));
}

}  // namespace

void CueDispatcher::hear(const ControlEvent& cue, bool is_press) {
    const bool is_note_off = cue.control.kind == Control::Kind::note && !is_press;
    if (!is_note_off && !cue.control.address.starts_with("/audio/")) untold_ = cue;
    for (const Cue& rule : armed_.list.rules) {
        if (!rule.control.covers(cue.control)) continue;
        if (const auto* knob = std::get_if<KnobTurn>(&rule.action)) {
            const double followed = std::lerp(knob->range[0], knob->range[1], cue.value());
            if (is_press || !knob->value)
                warn_if_failed(cue.control, turn(*knob, knob->value.value_or(scene::narrowed(followed))));
        } else if (is_press) {
            const auto* call = std::get_if<LookRequest>(&rule.action);
            warn_if_failed(cue.control, call != nullptr ? act(*call) : act(std::get<PlaylistVerb>(rule.action)));
        }
    }
}

void CueDispatcher::tick() {
    const Instant now = backstage_.desk.now();
    if (!untold_ || now - told_ < std::chrono::microseconds(33333)) return;
    told_ = now;
    backstage_.telemetry.emit(Topic::cue, payload_of(*untold_));
    untold_.reset();
}

Result<> CueDispatcher::act(const LookRequest& call) {
    // A visitor who trips a sensor by day must not light the place up.
    if (!autopilot_.is_off()) autopilot_.interrupt(call, LIMN_TRY(armed_.looks.at(call.look)));
    return {};
}

Result<> CueDispatcher::act(PlaylistVerb verb) {
    switch (verb) {
        case PlaylistVerb::next: return autopilot_.next();
        case PlaylistVerb::resume: return autopilot_.resume();
        case PlaylistVerb::pause: autopilot_.pause(); break;
        case PlaylistVerb::stop: autopilot_.stop(); break;
        case PlaylistVerb::start:
            autopilot_.start({}, [](const Result<>& started) {
                if (!started) log::warning(started.error().message);
            });
    }
    return {};
}

Result<> CueDispatcher::turn(const KnobTurn& knob, double value) {
    ShowState& desk = backstage_.desk;
    if (knob.kind == KnobTurn::Kind::slider) return desk.set_slider(knob.side, knob.name, value);
    if (knob.kind == KnobTurn::Kind::input) return desk.set_override(knob.side, knob.binding, knob.name, value);
    desk.set_master(knob.side, knob.name, value);
    return {};
}

CueDispatcher::Armed CueDispatcher::Armed::renewed(SceneLoader& scene_loader, const Path& pack_in_use,
                                                   bool follows_effects) const {
    const ShowFolder& show = scene_loader.reader().show();
    const LookShelf shelf(show);
    Report report;
    FileStamps stamps;
    Armed armed{.list = CueList::read(stamps.note(show.cues()), report).value_or(list)};
    report.log();
    for (const std::string& name : armed.list.looks()) {
        stamps.note(shelf.file(name));
        ParsedScene reading = shelf.read(name, scene_loader.reader(), pack_in_use);
        if (follows_effects) stamps.merge(reading.files);
        auto& plan = armed.looks[name] = build_look(scene_loader.plans(), std::move(reading));
        if (plan) continue;
        log::warning(fmt::format("a cue's look does not load: {}", plan.error().message));
        if (const auto before = looks.find(name); before != looks.end() && before->second) plan = before->second;
    }
    armed.files = std::move(stamps);
    return armed;
}

void CueDispatcher::renew(std::function<Result<>()> before, std::function<void(Result<>)> done) {
    // With two legs, an edit of an effect is design's alone.
    const auto work = [before = std::move(before), armed = armed_, pack = backstage_.pack_in_use(),
                       follows_effects = !backstage_.desk.deck().has_two_legs()](SceneLoader& scene_loader) {
        return before().transform([&] { return armed.renewed(scene_loader, pack, follows_effects); });
    };
    backstage_.prepare(work, [this, done = std::move(done)](const Result<Armed>& armed) {
        done(armed.transform([&](const Armed& renewed) {
            backstage_.revisions.cues += renewed.list.json != armed_.list.json ? 1 : 0;
            armed_ = renewed;
        }));
    });
}

void CueDispatcher::look_for_saved_files() {
    if (std::exchange(is_looking_, true)) return;
    const auto load = [this] { renew([] { return Result<>(); }, [this](const Result<>&) { is_looking_ = false; }); };
    if (std::exchange(has_old_pack_, false) || !armed_.files) {
        load();
        return;
    }
    const auto has_changed = [files = *armed_.files](SceneLoader&) {
        const bool changed = files.changed();
        if (changed) files.wait_until_quiet();
        return changed;
    };
    backstage_.prepare(has_changed, [this, load](bool changed) {
        is_looking_ = changed;
        if (changed) load();
    });
}

void CueDispatcher::follow_pack(const scene::Scene& promoted) {
    for (const auto& [name, plan] : armed_.looks)
        has_old_pack_ |= !plan || ((*plan)->scene->pack_folder == promoted.pack_folder &&
                                   (*plan)->scene->pack->hash != promoted.pack->hash);
    if (has_old_pack_) look_for_saved_files();
}

void CueDispatcher::when_armed(const std::function<void(const CueList&)>& tell) {
    backstage_.prepare([](SceneLoader&) { return true; }, [this, tell](bool) { tell(armed_.list); });
}

void CueDispatcher::replace(const CueList& list, const std::function<void(Result<>)>& done) {
    const std::string text = json::pretty({{"version", 1}, {"cues", nlohmann::json::parse(list.json)}});
    renew([show = backstage_.show, text] { return show.replace(show.cues(), text); }, done);
}

}  // namespace limn::engine
