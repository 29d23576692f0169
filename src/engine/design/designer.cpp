#include "engine/design/designer.hpp"

#include <set>
#include <utility>

#include "base/log.hpp"
#include "engine/design/catalogue.hpp"
#include "engine/design/scene_text.hpp"
#include "engine/store/status_file.hpp"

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

void Designer::begin(const FirstDesign& first, std::chrono::nanoseconds elapsed) {
    scene_ = first.attempt.scene;
    draft_.begin(first);
    if (first.attempt.plan) {
        parts_.desk.set_plan(Side::design, first.attempt.plan);
        if (parts_.desk.deck().leg(Side::live).plan == first.attempt.plan) parts_.desk.sync_design();
        log::info("playing " + summary_of(*scene_));
    }
    announce(first.attempt, {.target = first.is_draft ? "design-autosave" : "scene", .began = steady_now() - elapsed});
}

void Designer::enqueue(std::function<Work()> prepare) {
    jobs_.push_back({.prepare = std::move(prepare)});
    run_next();
}

void Designer::run_next() {
    while (!is_working_ && !jobs_.empty()) {
        const Work work = jobs_.front().prepare();
        if (!work) {
            jobs_.pop_front();
            continue;
        }
        is_working_ = true;
        const Bench bench{
            .scene = scene_,
            .thresholds = parts_.desk.deck().has_two_legs() ? std::optional(parts_.thresholds()) : std::nullopt,
            .is_overtaken = jobs_.front().is_overtaken};
        parts_.loader.post([this, work, bench] {
            parts_.control.post([this, finish = work(parts_.workshop, bench)] {
                finish();
                jobs_.pop_front();
                is_working_ = false;
                run_next();
            });
        });
    }
}

Designer::Work Designer::attempt(Edit edit, std::function<Attempt(Workshop&, const Bench&)> make,
                                 std::function<void(Json&)> after) {
    edit.began = steady_now();
    return [this, edit = std::move(edit), make = std::move(make), after = std::move(after)](Workshop& workshop,
                                                                                            const Bench& bench) {
        return [this, edit, after, is_overtaken = bench.is_overtaken,
                made = *bench.is_overtaken ? Attempt{} : make(workshop, bench)] {
            if (*is_overtaken) {
                edit.asker.reply(
                    fail(Code::invalid, "a pull overtook this edit, so it was not applied; read the scene again"));
            } else if (!made.plan) {
                announce(made, edit);
                edit.asker.reply(fail(Code::invalid, "{}", made.report.text()));
            } else {
                Json answer{{"ok", true}, {"leg", "design"}, {"probe", made.probe ? made.probe->to_json() : Json()}};
                if (Json warnings = warnings_of(made.report); !warnings.empty())
                    answer["warnings"] = std::move(warnings);
                adopt(made, edit);
                answer = changes_.stamped(std::move(answer));
                if (after) after(answer);
                announce(made, edit);
                edit.asker.reply(std::move(answer));
            }
        };
    };
}

void Designer::adopt(const Attempt& attempt, const Edit& edit) {
    const bool is_recut = attempt.scene->pack != scene_->pack && attempt.scene->text == scene_->text;
    scene_ = attempt.scene;
    if (attempt.is_from_file || edit.displaces_draft) {
        draft_.displace(scene_->text, attempt.is_from_file ? Actor::system : edit.asker.actor);
    } else {
        draft_.edit(scene_->text, edit.asker.actor);
    }
    if (attempt.is_from_file) draft_.note_saved();
    Desk& desk = parts_.desk;
    // A show that could not start has no look to protect, so a mended file starts it.
    const bool starts_show = !desk.deck().leg(Side::live).plan && edit.asker.actor == Actor::system;
    desk.set_plan(Side::design, attempt.plan);
    if (starts_show) desk.set_plan(Side::live, attempt.plan);
    if (starts_show || !desk.deck().has_two_legs()) parts_.on_live_edit();

    if (edit.target == "identity") {
        record(edit.asker.actor, "layers", "groups and labels changed");
    } else if (is_recut) {
        record(edit.asker.actor, "layers", fmt::format("pack changed ({} regions)", scene_->pack->layers.size()));
    } else if (edit.target.starts_with("effect")) {
        record(edit.asker.actor, "effects", edit.target == "effects" ? "effects reloaded" : edit.target + " applied");
    } else {
        record(edit.asker.actor, "bindings", fmt::format("scene applied ({} bindings)", scene_->bindings.size()));
    }

    if (edit.asker.actor == Actor::agent) {
        parts_.disk.write("agent mirror", [show = parts_.show, scene = scene_]() -> Result<> {
            LIMN_TRY(check_show_is_there(show.root()));
            return write_file(show.state() / "scene_agent_latest.json", scene->text);
        });
    }
}

void Designer::record(Actor actor, std::string_view facet, std::string_view summary) {
    parts_.telemetry.emit(Channel::changes, changes_.record(actor, facet, summary));
}

void Designer::announce(const Attempt& attempt, const Edit& edit) {
    const Report& report = attempt.report;
    report.log();
    last_was_ok_ = attempt.plan && !report.failed();
    if (!attempt.plan && edit.asker.actor == Actor::system) {
        log::info(parts_.desk.deck().leg(Side::live).plan ? "the last good picture plays on"
                                                          : "the output is black until that is mended");
    }
    parts_.telemetry.emit(Channel::hot_reload,
                          changes_.stamped({{"target", edit.target},
                                            {"ok", last_was_ok_},
                                            {"elapsed_ms", in_ms(steady_now() - edit.began)},
                                            {"message", last_was_ok_ ? Json() : Json(report.text())},
                                            {"probe", attempt.probe ? attempt.probe->to_json() : Json()},
                                            {"actor", actor_names[std::to_underlying(edit.asker.actor)]}}));
    Status status{.ok = last_was_ok_,
                  .message = last_was_ok_ ? "playing " + summary_of(*scene_) : report.text(),
                  .rev = changes_.rev()};
    if (const std::string warnings = report.text(Severity::warning); !warnings.empty())
        status.message += '\n' + warnings;
    parts_.disk.write("status", [file = parts_.show.status(), status] { return write_status(file, status); });
}

void Designer::announce_failure(std::string_view target, const std::string& message) {
    Attempt failure;
    failure.report.error(message);
    announce(failure, {.target = std::string(target), .began = steady_now()});
}

void Designer::look_for_saved_files() {
    if (jobs_.empty()) load_saved_files(Actor::system);
}

void Designer::load_saved_files(Actor actor) {
    enqueue([this, actor]() -> Work {
        return [this, actor](Workshop& workshop, const Bench& bench) {
            return [this, actor, began = steady_now(), is_overtaken = bench.is_overtaken,
                    made = *bench.is_overtaken ? std::nullopt : workshop.load_changes(bench)] {
                // A saved scene still counts after a pull. A saved effect was built with the text from before it.
                if (made && (made->is_from_file || !*is_overtaken)) conclude_watch(*made, began, actor);
            };
        };
    });
}

void Designer::conclude_watch(const Attempt& attempt, Instant began, Actor actor) {
    const bool is_about_scene =
        attempt.scene ? attempt.scene->text != scene_->text || attempt.scene->pack != scene_->pack : true;
    const Edit edit{.target = is_about_scene ? "scene" : "effects", .asker = {actor}, .began = began};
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

Result<> Designer::check_rev(std::optional<std::int64_t> base_rev) const {
    if (!base_rev || *base_rev == changes_.rev()) return {};
    return fail(Code::invalid, "design moved to rev {} since base_rev {}; re-read the scene and retry", changes_.rev(),
                *base_rev);
}

void Designer::load(std::string text, std::optional<std::int64_t> base_rev, Asker asker) {
    enqueue([this, text = std::move(text), base_rev, asker = std::move(asker)]() -> Work {
        if (const Result<> current = check_rev(base_rev); !current) {
            asker.reply(std::unexpected(current.error()));
            return nullptr;
        }
        return attempt({"scene", asker}, [text](Workshop& workshop, const Bench& bench) {
            return workshop.load_text({.text = text}, bench);
        });
    });
}

void Designer::load_file(Path file, Asker asker) {
    const auto make = [file = std::move(file)](Workshop& workshop, const Bench& bench) {
        const auto text = read_text(file, limits::json_bytes);
        if (text) return workshop.load_text({.text = *text, .origin = file, .is_from_disk = true}, bench);
        Attempt failure;
        failure.report.error(text.error().message);
        return failure;
    };
    enqueue([this, make, asker = std::move(asker)] {
        return attempt({.target = "scene", .asker = asker, .displaces_draft = true}, make);
    });
}

void Designer::reload(Asker asker) {
    enqueue([this, asker = std::move(asker)] { return attempt({"scene", asker}, &Workshop::load_file); });
}

void Designer::upsert_effect(const std::string& name, const std::string& wgsl,
                             const std::optional<std::string>& descriptor, Asker asker) {
    const auto make = [=](Workshop& workshop, const Bench& bench) {
        return workshop.upsert_effect(name, wgsl, descriptor, bench);
    };
    enqueue([this, name, make, asker = std::move(asker)] { return attempt({"effect:" + name, asker}, make); });
}

void Designer::remove_effect(const std::string& name, Asker asker) {
    const Work work = [this, name, asker = std::move(asker)](Workshop& workshop, const Bench& bench) {
        return [this, name, asker, removed = workshop.remove_effect(name, bench)] {
            if (removed) record(asker.actor, "effects", fmt::format("effect:{} removed", name));
            asker.reply(removed.transform([&] { return changes_.stamped({{"ok", true}, {"name", name}}); }));
        };
    };
    enqueue([work] { return Work(work); });
}

void Designer::change_identity(const Json& change, Asker asker) {
    enqueue([this, change, asker = std::move(asker)]() -> Work {
        Report report;
        std::ignore = scene_->identity.changed(json::Document::of(change, "params", report).root(), *scene_->pack);
        if (report.failed()) {
            asker.reply(fail(Code::invalid, "{}", report.text()));
            return nullptr;
        }
        const auto make = [change](Workshop& workshop, const Bench& bench) {
            return workshop.change_identity(change, bench);
        };
        return attempt({"identity", asker}, make, [this, actor = asker.actor](Json& answer) {
            answer = changes_.stamped({{"ok", true}, {"pack", describe_pack(*scene_)}});
            record(actor, "bindings", "selectors resolved again");
        });
    });
}

void Designer::save(bool bake_knobs, std::optional<std::int64_t> base_rev, Asker asker) {
    enqueue([this, bake_knobs, base_rev, asker = std::move(asker)]() -> Work {
        if (const Result<> current = check_rev(base_rev); !current) {
            asker.reply(std::unexpected(current.error()));
            return nullptr;
        }
        const Leg design = parts_.desk.deck().leg(Side::design);
        if (!design.plan || design.plan->scene->text != scene_->text) {
            asker.reply(fail(Code::invalid, "design has no accepted scene to save"));
            return nullptr;
        }
        const auto saved = [this] {
            draft_.note_saved();
            return changes_.stamped({{"ok", true}, {"path", parts_.show.scene}});
        };
        const std::string text = bake_knobs ? with_knobs_baked(*scene_, *design.knobs) : scene_->text;
        if (text == scene_->text) {
            return [asker, saved](Workshop& workshop, const Bench& bench) {
                return [asker, saved, written = workshop.write_scene_file(*bench.scene)] {
                    asker.reply(written.transform(saved));
                };
            };
        }
        const auto make = [text](Workshop& workshop, const Bench& bench) { return workshop.save_text(text, bench); };
        return attempt({"scene", asker}, make, [this, saved, baked = design.knobs](Json& answer) {
            parts_.desk.clear_baked_overrides(*baked);
            answer = saved();
        });
    });
}

Result<Json> Designer::pull(Actor actor) {
    LIMN_TRY(parts_.desk.pull());
    for (const Job& job : jobs_) *job.is_overtaken = true;
    scene_ = parts_.desk.deck().leg(Side::design).plan->scene;
    draft_.displace(scene_->text, actor);
    record(actor, "bindings", "pulled from live");
    parts_.loader.post([&workshop = parts_.workshop, scene = scene_] {
        std::set<std::shared_ptr<const scene::Effect>> effects;
        for (const scene::Binding& binding : scene->bindings) effects.insert(binding.effect);
        for (const auto& effect : effects) workshop.reader().effects().hold(effect);
    });
    return changes_.stamped({{"ok", true}});
}

void Designer::ask(std::function<Result<Json>(Workshop&)> question, Reply reply) {
    const Work work = [question = std::move(question), reply = std::move(reply)](Workshop& workshop, const Bench&) {
        return [reply, answer = question(workshop)] { reply(answer); };
    };
    enqueue([work] { return Work(work); });
}

}  // namespace limn::engine
