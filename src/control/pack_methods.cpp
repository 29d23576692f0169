#include "control/catalogue.hpp"
#include "control/methods.hpp"
#include "control/pictures.hpp"
#include "project/selector_text.hpp"

// The engine never links OpenCV or ONNX Runtime. limn-prep does the work, and checks the params.
namespace limn::control::pack {
namespace {

using Json = nlohmann::json;

/// Calls `on_result` on the control thread, or else refuses the request.
void ask_prep(const Call& call, std::string_view method, std::function<void(Json)> on_result) {
    const scene::Scene& scene = call.engine.edits().scene();
    const Json request{{"method", method},          {"params", call.params.raw()},
                       {"pack", scene.pack_folder}, {"show", call.engine.folder().root()},
                       {"design", scene.text},      {"design_file", call.engine.folder().scene.filename()}};
    call.ask_prep(call.service.prep, request, std::move(on_result));
}

/// Makes design select the groups that a split made, as an edit by whoever asked for the split. An operator's edit is
/// saved, unless that would save other work with it.
void regroup_design(engine::EditController& edits, const project::GroupsById& groups, engine::Actor actor,
                    const std::function<void(bool is_regrouped)>& done) {
    std::string text = project::with_groups_for_ids(edits.scene().text, groups);
    if (text == edits.scene().text) {
        done(true);
        return;
    }
    const bool saves = actor == engine::Actor::ui && !edits.draft().is_unsaved();
    const auto on_loaded = [&edits, groups, actor, done, saves](const Result<engine::AppliedEdit>& loaded) {
        if (!loaded && loaded.error().code == Code::stale_rev) {
            regroup_design(edits, groups, actor, done);
        } else if (loaded && saves) {
            // If the save is refused, design is reported as unsaved, like any other edit.
            edits.save({}, loaded->rev, {actor, [done](const Result<engine::AppliedEdit>&) { done(true); }});
        } else {
            done(loaded.has_value());
        }
    };
    edits.load(std::move(text), false, edits.changes().rev(), {actor, on_loaded});
}

/// Answers once design has taken the new pack or refused it, as the probe may.
void take_cut(engine::EditController& edits, const Json& cut, engine::Actor actor, const Reply& reply) {
    project::GroupsById groups;
    for (const Json& entry : cut.at("regrouped"))
        groups[entry.at("selection").at("value").get<std::string>()] = entry.at("group").get<std::string>();
    const auto finish = [&edits, cut, reply](bool is_on_design, bool is_regrouped) {
        Json answer = cut;
        for (Json& entry : answer["regrouped"]) {
            if (entry["selection"]["in"] == "design") entry["done"] = is_regrouped;
        }
        answer.update({{"ok", true}, {"pack", describe_pack(edits.scene())}, {"on_design", is_on_design}});
        reply(std::move(answer));
    };
    edits.load_saved_files(actor);
    edits.ask(
        [folder = edits.scene().pack_folder](engine::SceneLoader& loader) { return loader.reader().read_pack(folder); },
        [&edits, groups, actor, finish](const std::shared_ptr<const surface::Pack>& saved) {
            const bool is_on_design = saved && saved->hash == edits.scene().pack->hash;
            if (groups.empty()) {
                finish(is_on_design, true);
            } else {
                regroup_design(edits, groups, actor, std::bind_front(finish, is_on_design));
            }
        });
}

Result<> change_pack(const Call& call, std::string_view method) {
    engine::EditController& edits = call.engine.edits();
    // The reply holds the expectation, until design has taken the pack.
    const Reply reply = [expected = edits.expect_pack_change(call.peer.actor), send = call.reply](Result<Json> answer) {
        send(std::move(answer));
    };
    ask_prep(call, method,
             [&edits, actor = call.peer.actor, reply](const Json& cut) { take_cut(edits, cut, actor, reply); });
    return {};
}

/// For a request that changes nothing.
Result<> query_pack(const Call& call, std::string_view method) {
    ask_prep(call, method, call.reply);
    return {};
}

/// For one that gives masks, and takes the param `picture`.
Result<> find_in_pack(const Call& call, std::string_view method) {
    const bool wants_picture = call.params["picture"].boolean(false);
    LIMN_TRY(call.check());
    if (!wants_picture) return query_pack(call, method);
    ask_prep(call, method, [&engine = call.engine, reply = call.reply](Json found) {
        const std::function<Result<Json>()> draw = [scene = engine.edits().scene(),
                                                    found = std::move(found)]() -> Result<Json> {
            Json result = found;
            result["picture"] = LIMN_TRY(picture_found(scene, found));
            return result;
        };
        engine.bulk().run(draw, reply);
    });
    return {};
}

}  // namespace

Result<> select(const Call& call) {
    return find_in_pack(call, "select");
}

Result<> prepare(const Call& call) {
    return query_pack(call, "prepare");
}

Result<> outline(const Call& call) {
    return query_pack(call, "outline");
}

Result<> propose(const Call& call) {
    return find_in_pack(call, "propose");
}

Result<> similar(const Call& call) {
    return find_in_pack(call, "similar");
}

Result<> cancel(const Call& call) {
    call.service.prep.cancel();
    call.service.model_fetcher.cancel();
    return call.answer({{"ok", true}});
}

Result<> edit(const Call& call) {
    return change_pack(call, "edit");
}

Result<> import_picture(const Call& call) {
    return change_pack(call, "import");
}

}  // namespace limn::control::pack
