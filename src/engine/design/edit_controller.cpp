#include "engine/design/edit_controller.hpp"

#include <set>
#include <utility>

#include "engine/design/catalogue.hpp"
#include "engine/design/scene_text.hpp"
#include "engine/store/status_file.hpp"
#include "platform/log.hpp"

namespace limn::engine {
namespace {

using Json = nlohmann::json;

Json warnings_of(const Report& report) {
    Json warnings;
    for (const Problem& problem : report.problems()) {
        if (problem.severity != Severity::note) warnings.push_back(problem.text);
    }
    return warnings;
}

std::string summary_of(const scene::Scene& scene) {
    return fmt::format("{} bindings on {} regions", scene.bindings.size(), scene.pack->layers.size());
}

}  // namespace

void EditController::begin(const FirstDesign& first, std::chrono::nanoseconds elapsed) {
    scene_ = first.attempt.scene;
    draft_.begin(first);
    if (first.attempt.plan) {
        parts_.desk.set_plan(Side::design, first.attempt.plan);
        if (parts_.desk.deck().leg(Side::live).plan == first.attempt.plan) parts_.desk.sync_design();
        log::info("playing " + summary_of(*scene_));
    }
    announce(first.attempt, {.target = first.is_draft ? "design-autosave" : "scene", .began = steady_now() - elapsed});
}

void EditController::enqueue(std::function<Work()> prepare) {
    jobs_.push_back({.prepare = std::move(prepare)});
    run_next();
}

void EditController::run_next() {
    while (!is_working_ && !jobs_.empty()) {
        const Work work = jobs_.front().prepare();
        if (!work) {
            jobs_.pop_front();
            continue;
        }
        is_working_ = true;
        const LoadContext context{
            .scene = scene_,
            .thresholds = parts_.desk.deck().has_two_legs() ? std::optional(parts_.thresholds()) : std::nullopt,
            .is_overtaken = jobs_.front().is_overtaken};
        parts_.loader.post([this, work, context] {
            parts_.control.post([this, finish = work(parts_.scene_loader, context)] {
                finish();
                jobs_.pop_front();
                is_working_ = false;
                run_next();
            });
        });
    }
}

EditController::Work EditController::attempt(Edit edit,
                                             std::function<LoadResult(SceneLoader&, const LoadContext&)> make,
                                             std::function<void(Json&)> after) {
    edit.began = steady_now();
    return [this, edit = std::move(edit), make = std::move(make), after = std::move(after)](
               SceneLoader& scene_loader, const LoadContext& context) {
        return [this, edit, after, is_overtaken = context.is_overtaken,
                made = *context.is_overtaken ? LoadResult{} : make(scene_loader, context)] {
            if (*is_overtaken) {
                edit.requester.reply(
                    fail(Code::invalid, "a pull overtook this edit, so it was not applied; read the scene again"));
            } else if (!made.plan) {
                announce(made, edit);
                edit.requester.reply(fail(Code::invalid, "{}", made.report.text()));
            } else {
                Json answer{{"ok", true}, {"leg", "design"}, {"probe", made.probe ? made.probe->to_json() : Json()}};
                if (Json warnings = warnings_of(made.report); !warnings.empty())
                    answer["warnings"] = std::move(warnings);
                adopt(made, edit);
                answer = changes_.stamped(std::move(answer));
                if (after) after(answer);
                announce(made, edit);
                edit.requester.reply(std::move(answer));
            }
        };
    };
}

void EditController::adopt(const LoadResult& attempt, const Edit& edit) {
    const bool is_recut = attempt.scene->pack != scene_->pack && attempt.scene->text == scene_->text;
    scene_ = attempt.scene;
    if (attempt.is_from_file || edit.displaces_draft) {
        draft_.displace(scene_->text, attempt.is_from_file ? Actor::system : edit.requester.actor);
    } else {
        draft_.edit(scene_->text, edit.requester.actor);
    }
    if (attempt.is_from_file) draft_.note_saved();
    ShowState& desk = parts_.desk;
    // A show that could not start has no look to protect, so a mended file starts it.
    const bool starts_show = !desk.deck().leg(Side::live).plan && edit.requester.actor == Actor::system;
    desk.set_plan(Side::design, attempt.plan);
    if (starts_show) desk.set_plan(Side::live, attempt.plan);
    if (starts_show || !desk.deck().has_two_legs()) parts_.on_live_edit();

    if (edit.target == "identity") {
        record(edit.requester.actor, "layers", "groups and labels changed");
    } else if (is_recut) {
        record(edit.requester.actor, "layers", fmt::format("pack changed ({} regions)", scene_->pack->layers.size()));
    } else if (edit.target.starts_with("effect")) {
        record(edit.requester.actor, "effects",
               edit.target == "effects" ? "effects reloaded" : edit.target + " applied");
    } else {
        record(edit.requester.actor, "bindings", fmt::format("scene applied ({} bindings)", scene_->bindings.size()));
    }

    if (edit.requester.actor == Actor::agent) {
        parts_.disk.write("agent mirror", [show = parts_.show, scene = scene_]() -> Result<> {
            LIMN_TRY(check_show_is_there(show.root()));
            return write_file(show.state() / "scene_agent_latest.json", scene->text);
        });
    }
}

void EditController::record(Actor actor, std::string_view facet, std::string_view summary) {
    parts_.telemetry.emit(Topic::changes, changes_.record(actor, facet, summary));
}

void EditController::announce(const LoadResult& attempt, const Edit& edit) {
    const Report& report = attempt.report;
    report.log();
    last_was_ok_ = attempt.plan && !report.failed();
    if (!attempt.plan && edit.requester.actor == Actor::system) {
        log::info(parts_.desk.deck().leg(Side::live).plan ? "the last good picture plays on"
                                                          : "the output is black until that is mended");
    }
    parts_.telemetry.emit(Topic::hot_reload,
                          changes_.stamped({{"target", edit.target},
                                            {"ok", last_was_ok_},
                                            {"elapsed_ms", in_ms(steady_now() - edit.began)},
                                            {"message", last_was_ok_ ? Json() : Json(report.text())},
                                            {"probe", attempt.probe ? attempt.probe->to_json() : Json()},
                                            {"actor", actor_names[std::to_underlying(edit.requester.actor)]}}));
    Status status{.ok = last_was_ok_,
                  .message = last_was_ok_ ? "playing " + summary_of(*scene_) : report.text(),
                  .rev = changes_.rev()};
    if (const std::string warnings = report.text(Severity::warning); !warnings.empty())
        status.message += '\n' + warnings;
    parts_.disk.write("status", [file = parts_.show.status(), status] { return write_status(file, status); });
}

void EditController::announce_failure(std::string_view target, const std::string& message) {
    LoadResult failure;
    failure.report.error(message);
    announce(failure, {.target = std::string(target), .began = steady_now()});
}

void EditController::look_for_saved_files() {
    if (jobs_.empty()) load_saved_files(Actor::system);
}

void EditController::load_saved_files(Actor actor) {
    enqueue([this, actor]() -> Work {
        return [this, actor](SceneLoader& scene_loader, const LoadContext& context) {
            return [this, actor, began = steady_now(), is_overtaken = context.is_overtaken,
                    made = *context.is_overtaken ? std::nullopt : scene_loader.load_changes(context)] {
                // A saved scene still counts after a pull. A saved effect was built with the text from before it.
                if (made && (made->is_from_file || !*is_overtaken)) conclude_watch(*made, began, actor);
            };
        };
    });
}

void EditController::conclude_watch(const LoadResult& attempt, Instant began, Actor actor) {
    const bool is_about_scene =
        attempt.scene ? attempt.scene->text != scene_->text || attempt.scene->pack != scene_->pack : true;
    const Edit edit{.target = is_about_scene ? "scene" : "effects", .requester = {actor}, .began = began};
    const auto& current = parts_.desk.deck().leg(Side::design).plan;
    const bool is_new = attempt.plan && (!current || !attempt.scene->has_same_sources(*current->scene));
    if (is_new) {
        adopt(attempt, edit);
        log::info(
            fmt::format("{} {}", parts_.desk.deck().has_two_legs() ? "design has" : "playing", summary_of(*scene_)));
    }
    if (attempt.plan && attempt.is_from_file && attempt.scene->text == scene_->text) draft_.note_saved();
    const bool is_news = is_new || !attempt.plan || !last_was_ok_ || !warnings_of(attempt.report).empty();
    if (is_news) announce(attempt, edit);
}

Result<> EditController::check_rev(std::optional<std::int64_t> base_rev) const {
    if (!base_rev || *base_rev == changes_.rev()) return {};
    return fail(Code::invalid, "design moved to rev {} since base_rev {}; re-read the scene and retry", changes_.rev(),
                *base_rev);
}

void EditController::load(std::string text, std::optional<std::int64_t> base_rev, Requester requester) {
    enqueue([this, text = std::move(text), base_rev, requester = std::move(requester)]() -> Work {
        if (const Result<> current = check_rev(base_rev); !current) {
            requester.reply(std::unexpected(current.error()));
            return nullptr;
        }
        return attempt({"scene", requester}, [text](SceneLoader& scene_loader, const LoadContext& context) {
            return scene_loader.load_text({.text = text}, context);
        });
    });
}

void EditController::load_file(Path file, Requester requester) {
    const auto make = [file = std::move(file)](SceneLoader& scene_loader, const LoadContext& context) {
        const auto text = read_text(file, limits::json_bytes);
        if (text) return scene_loader.load_text({.text = *text, .origin = file, .is_from_disk = true}, context);
        LoadResult failure;
        failure.report.error(text.error().message);
        return failure;
    };
    enqueue([this, make, requester = std::move(requester)] {
        return attempt({.target = "scene", .requester = requester, .displaces_draft = true}, make);
    });
}

void EditController::reload(Requester requester) {
    enqueue(
        [this, requester = std::move(requester)] { return attempt({"scene", requester}, &SceneLoader::load_file); });
}

void EditController::upsert_effect(const std::string& name, const std::string& wgsl,
                                   const std::optional<std::string>& descriptor, Requester requester) {
    const auto make = [=](SceneLoader& scene_loader, const LoadContext& context) {
        return scene_loader.upsert_effect(name, wgsl, descriptor, context);
    };
    enqueue(
        [this, name, make, requester = std::move(requester)] { return attempt({"effect:" + name, requester}, make); });
}

void EditController::remove_effect(const std::string& name, Requester requester) {
    const Work work = [this, name, requester = std::move(requester)](SceneLoader& scene_loader,
                                                                     const LoadContext& context) {
        return [this, name, requester, removed = scene_loader.remove_effect(name, context)] {
            if (removed) record(requester.actor, "effects", fmt::format("effect:{} removed", name));
            requester.reply(removed.transform([&] { return changes_.stamped({{"ok", true}, {"name", name}}); }));
        };
    };
    enqueue([work] { return Work(work); });
}

void EditController::change_identity(const Json& change, Requester requester) {
    enqueue([this, change, requester = std::move(requester)]() -> Work {
        Report report;
        std::ignore = scene_->identity.changed(json::Document::of(change, "params", report).root(), *scene_->pack);
        if (report.failed()) {
            requester.reply(fail(Code::invalid, "{}", report.text()));
            return nullptr;
        }
        const auto make = [change](SceneLoader& scene_loader, const LoadContext& context) {
            return scene_loader.change_identity(change, context);
        };
        return attempt({"identity", requester}, make, [this, actor = requester.actor](Json& answer) {
            answer = changes_.stamped({{"ok", true}, {"pack", describe_pack(*scene_)}});
            record(actor, "bindings", "selectors resolved again");
        });
    });
}

void EditController::save(bool bake_knobs, std::optional<std::int64_t> base_rev, Requester requester) {
    enqueue([this, bake_knobs, base_rev, requester = std::move(requester)]() -> Work {
        if (const Result<> current = check_rev(base_rev); !current) {
            requester.reply(std::unexpected(current.error()));
            return nullptr;
        }
        const Leg design = parts_.desk.deck().leg(Side::design);
        if (!design.plan || design.plan->scene->text != scene_->text) {
            requester.reply(fail(Code::invalid, "design has no accepted scene to save"));
            return nullptr;
        }
        const auto saved = [this] {
            draft_.note_saved();
            return changes_.stamped({{"ok", true}, {"path", parts_.show.scene}});
        };
        const std::string text = bake_knobs ? with_knobs_baked(*scene_, *design.knobs) : scene_->text;
        if (text == scene_->text) {
            return [requester, saved](SceneLoader& scene_loader, const LoadContext& context) {
                return [requester, saved, written = scene_loader.write_scene_file(*context.scene)] {
                    requester.reply(written.transform(saved));
                };
            };
        }
        const auto make = [text](SceneLoader& scene_loader, const LoadContext& context) {
            return scene_loader.save_text(text, context);
        };
        return attempt({"scene", requester}, make, [this, saved, baked = design.knobs](Json& answer) {
            parts_.desk.clear_baked_overrides(*baked);
            answer = saved();
        });
    });
}

Result<Json> EditController::pull(Actor actor) {
    LIMN_TRY(parts_.desk.pull());
    for (const Job& job : jobs_) *job.is_overtaken = true;
    scene_ = parts_.desk.deck().leg(Side::design).plan->scene;
    draft_.displace(scene_->text, actor);
    record(actor, "bindings", "pulled from live");
    parts_.loader.post([&scene_loader = parts_.scene_loader, scene = scene_] {
        std::set<std::shared_ptr<const scene::Effect>> effects;
        for (const scene::Binding& binding : scene->bindings) effects.insert(binding.effect);
        for (const auto& effect : effects) scene_loader.reader().effects().hold(effect);
    });
    return changes_.stamped({{"ok", true}});
}

void EditController::ask(std::function<Result<Json>(SceneLoader&)> question, Reply reply) {
    const Work work = [question = std::move(question), reply = std::move(reply)](SceneLoader& scene_loader,
                                                                                 const LoadContext&) {
        return [reply, answer = question(scene_loader)] { reply(answer); };
    };
    enqueue([work] { return Work(work); });
}

}  // namespace limn::engine
