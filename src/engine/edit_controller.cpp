#include "engine/edit_controller.hpp"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "platform/log.hpp"
#include "project/scene_text.hpp"

namespace limn::engine {
namespace {

using show::Side;

std::vector<std::string> warnings_of(const Report& report) {
    std::vector<std::string> warnings;
    for (const Problem& problem : report.problems()) {
        if (problem.severity != Severity::note) warnings.push_back(problem.text);
    }
    return warnings;
}

}  // namespace

std::string summary_of(const scene::Scene& scene) {
    return fmt::format("{} bindings on {} regions", scene.bindings.size(), scene.pack->layers.size());
}

void EditController::begin(const StartResult& start, Instant began) {
    scene_ = start.design.scene;
    look_ = start.design.look;
    broken_ = start.design.broken;
    problems_ = start.design.problems;
    refused_file_ = parts_.loader.refused_file();
    draft_.begin(scene_->text, start.is_draft, start.is_draft_by_agent, start.unadopted);
    if (look_) {
        parts_.show.start_design(start.plan, look_);
        log::info("playing " + summary_of(*scene_));
    }
    report(start.design, {.target = start.is_draft ? "design-autosave" : "scene", .began = began});
    load_saved_files(Actor::system);
}

void EditController::enqueue(std::function<Work()> prepare) {
    jobs_.push_back({.prepare = std::move(prepare), .sequence = parts_.show.next_sequence()});
    run_next();
}

void EditController::enqueue_work(Work work) {
    enqueue([work = std::move(work)] { return work; });
}

void EditController::run_next() {
    if (is_working_) return;
    // It is set first, since a reply that `prepare` gives may bring another request.
    is_working_ = true;
    Work work;
    while (!jobs_.empty() && !(work = jobs_.front().prepare())) jobs_.pop_front();
    is_working_ = work != nullptr;
    if (!work) return;
    // This job reads the files as they are now, with every save that is queued behind it. So it counts as the newest.
    jobs_.front().sequence = jobs_.back().sequence;

    // With one leg an accepted edit goes to live, so it must be whole.
    const bool has_two_legs = parts_.show.switcher().has_two_legs();
    const LoadContext context{.scene = scene_,
                              .thresholds = has_two_legs ? std::optional(parts_.thresholds()) : std::nullopt,
                              .breaks = {.already_broken = broken_, .before = has_two_legs ? scene_ : nullptr},
                              .ticket = jobs_.front().ticket};
    const auto run = [this, work, context] {
        std::function<void()> finish = work(parts_.loader, context);
        const auto on_change = [this] { parts_.control.post([this] { load_saved_files(Actor::system); }); };
        parts_.watcher.watch("design", parts_.loader.watched_files(), on_change);
        if (parts_.loader.wants_reload()) on_change();
        return std::pair(finish, parts_.loader.refused_file());
    };
    parts_.queue.run(run, [this](const auto& outcome) {
        const auto& [finish, refused_file] = outcome;
        refused_file_ = refused_file;
        finish();
        jobs_.pop_front();
        is_working_ = false;
        run_next();
    });
}

EditController::Work EditController::edit_work(Edit edit, Load load) {
    return [this, edit = std::move(edit), load = std::move(load)](SceneLoader& loader, const LoadContext& context) {
        return [this, edit, ticket = context.ticket,
                result = context.ticket->is_overtaken() ? LoadResult{} : load(loader, context)] {
            finish_edit(edit, result, *ticket);
        };
    };
}

void EditController::finish_edit(const Edit& edit, const LoadResult& result, const EditTicket& ticket) {
    const auto& reply = edit.requester.reply;
    if (ticket.is_overtaken()) {
        reply(fail(Code::overtaken, "a pull overtook this edit, so it was not applied; read the scene again"));
        return;
    }
    if (!result.look) {
        report(result, edit);
        const Error error{result.refusal, result.report.text()};
        if (edit.requester.refuse) {
            edit.requester.refuse(error, result.report.problems());
        } else {
            reply(std::unexpected(error));
        }
        return;
    }
    // An edit that wrote its files before a pull came counts as applied, with the pull after it.
    if (!ticket.was_pulled()) adopt(result, edit);
    const std::int64_t rev = changes_.rev();
    if (edit.saves_scene) draft_.note_saved(result.scene->text);
    if (edit.on_adopted && !ticket.was_pulled()) edit.on_adopted();
    report(result, edit);
    reply(AppliedEdit{rev, result.probe, warnings_of(result.report)});
}

void EditController::adopt(const LoadResult& result, const Edit& edit) {
    const Actor actor = edit.requester.actor;
    const bool has_same_text = result.scene->text == scene_->text;
    const bool has_only_pack_changed = has_same_text && result.scene->pack != scene_->pack;
    scene_ = result.scene;
    look_ = result.look;
    broken_ = result.broken;
    problems_ = result.problems;
    if (result.is_from_file || result.overrides) {
        draft_.displace(scene_->text, !result.is_from_file && actor == Actor::agent);
    } else {
        draft_.edit(scene_->text, actor == Actor::agent || edit.is_unadopted);
    }
    if (result.is_from_file) draft_.note_saved(scene_->text);
    if (result.overrides) parts_.show.reset_design_knobs(*result.overrides);
    parts_.show.edit({.look = look_,
                      .sequence = jobs_.front().sequence,
                      .is_from_files = actor == Actor::system && !draft_.is_unsaved() && broken_.empty(),
                      .has_same_scene_text = has_same_text});

    if (edit.target == "identity") {
        record(actor, "layers", "groups and labels changed");
    } else if (has_only_pack_changed) {
        record(actor, "layers", fmt::format("pack changed ({} regions)", scene_->pack->layers.size()));
    } else if (edit.target.starts_with("effect")) {
        record(actor, "effects", edit.target == "effects" ? "effects reloaded" : edit.target + " applied");
    } else {
        record(actor, "bindings", fmt::format("scene applied ({} bindings)", scene_->bindings.size()));
    }
    if (actor == Actor::agent) {
        parts_.writer.write("agent mirror", [folder = parts_.store.objects().show(), scene = scene_] {
            return folder.write_state_file(folder.state_dir() / "scene_agent_latest.json", scene->text);
        });
    }
}

void EditController::record(Actor actor, std::string facet, std::string summary) {
    parts_.on_edit(changes_.record(actor, std::move(facet), std::move(summary)));
}

void EditController::report(const LoadResult& result, const Edit& edit) {
    result.report.log();
    last_was_ok_ = result.look && !result.report.failed();
    if (!result.look && edit.requester.actor == Actor::system) {
        log::info(parts_.show.leg(Side::live).look ? "the last good picture plays on"
                                                   : "the output is black until that is mended");
    }
    parts_.on_load({.target = edit.target,
                    .actor = edit.requester.actor,
                    .ok = last_was_ok_,
                    .elapsed_ms = in_ms(steady_now() - edit.began),
                    .errors = result.report.text(),
                    .warnings = result.report.text(Severity::warning),
                    .problems = result.report.problems(),
                    .probe = result.probe,
                    .rev = changes_.rev()});
}

void EditController::report_failure(std::string target, const std::string& message) {
    LoadResult failure;
    failure.report.error(message);
    report(failure, {.target = std::move(target)});
}

void EditController::load_saved_files(Actor actor) {
    enqueue_work([this, actor](SceneLoader& loader, const LoadContext& context) {
        return [this, actor, began = steady_now(), ticket = context.ticket, result = loader.load_changes(context)] {
            // A saved scene still counts after a pull. A saved effect was built with the text from before it.
            if (result && (result->is_from_file || !ticket->was_pulled())) finish_file_load(*result, began, actor);
        };
    });
}

std::shared_ptr<const Actor> EditController::expect_pack_change(Actor actor) {
    std::erase_if(pack_editors_, [](const auto& editor) { return editor.expired(); });
    auto editor = std::make_shared<const Actor>(actor);
    pack_editors_.emplace_back(editor);
    return editor;
}

Actor EditController::pack_editor() const {
    for (const auto& editor : pack_editors_) {
        if (const auto actor = editor.lock()) return *actor;
    }
    return Actor::system;
}

void EditController::finish_file_load(const LoadResult& result, Instant began, Actor actor) {
    const bool has_only_pack_changed =
        result.scene && result.scene->text == scene_->text && result.scene->pack != scene_->pack;
    if (actor == Actor::system && has_only_pack_changed) actor = pack_editor();
    const bool is_about_scene =
        !result.scene || result.scene->text != scene_->text || result.scene->pack != scene_->pack;
    const Edit edit{.target = is_about_scene ? "scene" : "effects", .requester = {actor}, .began = began};
    const bool is_new = result.look && (!look_ || result.scene->text != scene_->text || result.broken != broken_ ||
                                        !result.scene->has_same_sources(*scene_of(look_)));
    // A shader that was saved with a fault is told of beside its bindings, while its last good version plays.
    if (result.scene && result.scene->text == scene_->text) problems_ = result.problems;
    if (is_new) {
        adopt(result, edit);
        log::info(fmt::format("{} {}", parts_.show.switcher().has_two_legs() ? "design has" : "playing",
                              summary_of(*scene_)));
    }
    if (result.look && result.is_from_file && result.scene->text == scene_->text) draft_.note_saved(scene_->text);
    if (is_new || !result.look || !last_was_ok_ || !warnings_of(result.report).empty()) report(result, edit);
}

bool EditController::check_rev(std::optional<std::int64_t> base_rev, const Requester& requester) const {
    if (!base_rev || *base_rev == changes_.rev()) return true;
    requester.reply(fail(Code::stale_rev, "design moved to rev {} since base_rev {}; re-read the scene and retry",
                         changes_.rev(), *base_rev));
    return false;
}

void EditController::load(std::string text, bool is_unadopted, std::optional<std::int64_t> base_rev,
                          Requester requester) {
    enqueue([this, text = std::move(text), is_unadopted, base_rev, requester = std::move(requester)]() -> Work {
        if (!check_rev(base_rev, requester)) return nullptr;
        return edit_work({.target = "scene", .requester = requester, .is_unadopted = is_unadopted},
                         [text](SceneLoader& loader, const LoadContext& context) {
                             return loader.load_text({.text = text}, context);
                         });
    });
}

void EditController::load_look(const std::string& name, Requester requester) {
    const auto load = [name](SceneLoader& loader, const LoadContext& context) {
        return loader.load_saved_look(name, context);
    };
    enqueue([this, load, requester = std::move(requester)] { return edit_work({"scene", requester}, load); });
}

void EditController::reload(Requester requester) {
    enqueue(
        [this, requester = std::move(requester)] { return edit_work({"scene", requester}, &SceneLoader::load_file); });
}

void EditController::upsert_effect(const std::string& name, const std::string& wgsl, const NewDescriptor& descriptor,
                                   std::optional<std::int64_t> base_rev, Requester requester) {
    const auto load = [=](SceneLoader& loader, const LoadContext& context) {
        return loader.upsert_effect(name, wgsl, descriptor, context);
    };
    enqueue([this, name, load, base_rev, requester = std::move(requester)] {
        return check_rev(base_rev, requester) ? edit_work({"effect:" + name, requester}, load) : nullptr;
    });
}

void EditController::remove_effect(const std::string& name, Requester requester) {
    enqueue_work([this, name, requester = std::move(requester)](SceneLoader& loader, const LoadContext& context) {
        return [this, name, requester, removed = loader.remove_effect(name, context)] {
            if (removed) record(requester.actor, "effects", fmt::format("effect:{} removed", name));
            requester.reply(removed.transform([&] { return AppliedEdit{changes_.rev()}; }));
        };
    });
}

void EditController::change_identity(const nlohmann::json& change, Requester requester) {
    enqueue([this, change, requester = std::move(requester)]() -> Work {
        Report problems;
        std::ignore = scene_->identity.changed(json::Document::of(change, "params", problems).root(), *scene_->pack);
        if (problems.failed()) {
            requester.reply(fail(Code::invalid_params, "{}", problems.text()));
            return nullptr;
        }
        const auto on_adopted = [this, actor = requester.actor] {
            record(actor, "bindings", "selectors resolved again");
        };
        return edit_work({.target = "identity", .requester = requester, .on_adopted = on_adopted},
                         [change](SceneLoader& loader, const LoadContext& context) {
                             return loader.change_identity(change, context);
                         });
    });
}

Result<> EditController::check_is_whole() const {
    if (!look_) return fail(Code::no_scene, "design has no accepted scene");
    if (!broken_.empty()) {
        std::vector<std::string> names(broken_.size());
        std::ranges::transform(broken_, names.begin(), quote);
        return fail(Code::broken_scene, "design has broken bindings; mend or remove {}", fmt::join(names, ", "));
    }
    if (scene_of(look_)->text != scene_->text) return fail(Code::broken_scene, "design's scene does not load; mend it");
    return {};
}

Result<> EditController::check_may_save(const SaveOptions& options, Actor actor) const {
    if (!look_ || scene_of(look_)->text != scene_->text)
        return fail(Code::no_scene, "design has no accepted scene to save");
    // A page saves by itself, so its request alone is no sign that the operator has seen the agent's work.
    if (actor == Actor::ui && draft_.awaits_adoption() && !options.adopts)
        return fail(Code::needs_adoption, "design holds an agent's edit; send adopt once the operator has adopted it");
    return options.bakes_knobs ? check_is_whole() : Result<>();
}

void EditController::save(SaveOptions options, std::optional<std::int64_t> base_rev, Requester requester) {
    enqueue([this, options, base_rev, requester = std::move(requester)]() -> Work {
        if (!check_rev(base_rev, requester)) return nullptr;
        if (const Result<> allowed = check_may_save(options, requester.actor); !allowed) {
            requester.reply(std::unexpected(allowed.error()));
            return nullptr;
        }
        const auto knobs = parts_.show.leg(Side::design).knobs;
        const std::string text = options.bakes_knobs ? project::with_knobs_baked(*scene_, *knobs) : scene_->text;
        if (text != scene_->text) {
            return edit_work({.target = "scene",
                              .requester = requester,
                              .on_adopted = [this, knobs] { clear_baked_overrides(*knobs); },
                              .saves_scene = true},
                             [text, options](SceneLoader& loader, const LoadContext& context) {
                                 return loader.save_text(text, options.is_forced, context);
                             });
        }
        return [this, requester, text, options](SceneLoader& loader, const LoadContext& context) {
            return [this, requester, text, written = loader.write_scene_file(*context.scene, options.is_forced)] {
                if (written) draft_.note_saved(text);
                requester.reply(written.transform([&] { return AppliedEdit{changes_.rev()}; }));
            };
        };
    });
}

/// An override that has been turned since it was written into the scene stays.
void EditController::clear_baked_overrides(const Knobs& baked) {
    const auto knobs = parts_.show.leg(Side::design).knobs;
    for (std::size_t index = 0; index < scene_->entry_count(); ++index) {
        const scene::Binding& binding = scene_->entry(index);
        const auto then = baked.overrides.find(binding.id);
        const auto current = knobs->overrides.find(binding.id);
        if (then == baked.overrides.end() || current == knobs->overrides.end()) continue;
        for (const scene::Input& input : binding.effect->descriptor.inputs) {
            if (value_or(then->second, input.name, NAN) == value_or(current->second, input.name, NAN))
                std::ignore = parts_.show.set_override(Side::design, binding.id, input.name, std::nullopt);
        }
    }
}

Result<> EditController::promote(std::chrono::nanoseconds fade, show::Quantize quantize) {
    LIMN_TRY(check_is_whole());
    LIMN_TRY(parts_.show.promote(fade, quantize));
    draft_.note_promoted();
    return {};
}

Result<> EditController::pull(Actor actor) {
    LIMN_TRY(parts_.show.pull());
    for (const Job& job : jobs_) job.ticket->pull();
    look_ = parts_.show.leg(Side::design).look;
    scene_ = scene_of(look_);
    broken_.clear();
    problems_ = plan_of(look_)->warnings;
    draft_.displace(scene_->text, actor == Actor::agent);
    record(actor, "bindings", "pulled from live");
    enqueue_work([scene = scene_](SceneLoader& loader, const LoadContext&) {
        loader.hold_effects_of(*scene);
        return [] {};
    });
    return {};
}

}  // namespace limn::engine
