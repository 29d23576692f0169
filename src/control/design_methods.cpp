#include <algorithm>

#include "control/catalogue.hpp"
#include "control/methods.hpp"
#include "control/payloads.hpp"
#include "project/scene_text.hpp"

namespace limn::control::design {
namespace {

using Json = nlohmann::json;

std::optional<std::int64_t> integer_if_set(const json::Node& node) {
    return node.is_set() ? std::optional(node.integer()) : std::nullopt;
}

std::string effect_name(const json::Node& node) {
    std::string name = node.string();
    if (node.is_string() && !scene::is_effect_name(name)) {
        node.expected(fmt::format("1 to {} of A-Z, a-z, 0-9, _ and -", limits::effect_name_length));
    }
    return name;
}

std::string shader_text(const json::Node& node) {
    std::string text = node.string();
    if (text.size() > limits::shader_bytes)
        node.error(fmt::format("is over the limit of {} KB", limits::shader_bytes >> 10));
    return std::string(without_byte_order_mark(text));
}

engine::NewDescriptor new_descriptor(const json::Node& params) {
    const json::Node values = params["descriptor"];
    const json::Node typed = params["descriptor_text"];
    if (values.is_set() && !values.is_object()) values.expected("an object");
    if (values.is_set() && typed.is_set()) typed.error("is in place of descriptor; send one of them");
    engine::NewDescriptor descriptor{.keeps_comments = values.is_set()};
    if (values.is_set()) descriptor.text = json::pretty(values.raw());
    if (typed.is_set()) descriptor.text = std::string(without_byte_order_mark(typed.string()));
    if (descriptor.text && descriptor.text->size() > limits::json_bytes)
        (values.is_set() ? values : typed)
            .error(fmt::format("is over the limit of {} MB", limits::json_bytes / limits::megabyte));
    return descriptor;
}

}  // namespace

Result<> pack_info(const Call& call) {
    return call.answer(describe_pack(call.engine.edits().scene()));
}

Result<> set_groups(const Call& call) {
    call.engine.edits().change_identity(call.params.raw(), call.requester([&edits = call.engine.edits()](const auto&) {
        return Json{{"ok", true}, {"pack", describe_pack(edits.scene())}};
    }));
    return {};
}

Result<> get_scene(const Call& call) {
    const show::Side side = call.leg();
    LIMN_TRY(call.check());
    const engine::EditController& edits = call.engine.edits();
    const auto live = side == show::Side::live ? engine::scene_of(call.engine.show().leg(side).look) : nullptr;
    const std::string& text = live ? live->text : edits.scene().text;
    const auto& problems = live ? engine::plan_of(call.engine.show().leg(side).look)->warnings : edits.problems();
    Json refused_file;
    if (const engine::RefusedFile* file = edits.refused_file())
        refused_file = {{"text", file->text}, {"problems", problems_payload(file->problems, call.engine.folder())}};
    return call.answer(stamped(edits.changes(), {{"json", project::strict_json(text)},
                                                 {"text", text},
                                                 {"scene_dir", call.engine.folder().root()},
                                                 {"unsaved", edits.draft().is_unsaved()},
                                                 {"awaits_adoption", edits.draft().awaits_adoption()},
                                                 {"problems", problems_payload(problems, call.engine.folder())},
                                                 {"broken", edits.broken()},
                                                 {"refused_file", refused_file},
                                                 {"leg", name_of(side)}}));
}

Result<> load_scene(const Call& call) {
    const std::string text = call.params["json"].string();
    if (text.size() > limits::json_bytes)
        call.params["json"].error(fmt::format("is over the limit of {} MB", limits::json_bytes / limits::megabyte));
    const bool is_unadopted = call.params["unadopted"].boolean(false);
    const auto base_rev = integer_if_set(call.params["base_rev"]);
    LIMN_TRY(call.check());
    call.engine.edits().load(std::string(without_byte_order_mark(text)), is_unadopted, base_rev, call.requester());
    return {};
}

Result<> reload_scene(const Call& call) {
    call.engine.edits().reload(call.requester());
    return {};
}

Result<> save_scene(const Call& call) {
    const engine::EditController::SaveOptions options{.bakes_knobs = call.params["bake_knobs"].boolean(false),
                                                      .adopts = call.params["adopt"].boolean(false),
                                                      .is_forced = call.params["force"].boolean(false)};
    const auto base_rev = integer_if_set(call.params["base_rev"]);
    LIMN_TRY(call.check());
    call.engine.edits().save(options, base_rev, call.requester([path = call.engine.folder().scene](const auto&) {
        return Json{{"ok", true}, {"path", path}};
    }));
    return {};
}

Result<> list_changes(const Call& call) {
    const auto since_rev = integer_if_set(call.params["since_rev"]);
    const auto epoch = integer_if_set(call.params["epoch"]);
    LIMN_TRY(call.check());

    const engine::ChangeLog& changes = call.engine.edits().changes();
    Json note;
    if (since_rev && epoch.value_or(changes.epoch()) != changes.epoch()) {
        note = "the engine has restarted since that rev, so this is the whole ring; read the scene again";
    } else if (since_rev && *since_rev < changes.rev() - std::ssize(changes.entries())) {
        note = "the ring no longer reaches back to that rev, so this is all of it; read the scene again";
    }
    Json entries = Json::array();
    for (const engine::ChangeLog::Entry& entry : changes.entries()) {
        if (!note.is_null() || entry.rev > since_rev.value_or(0)) entries.push_back(change_payload(changes, entry));
    }
    return call.answer(stamped(changes, {{"entries", entries}, {"note", note}}));
}

Result<> describe_effect(const Call& call) {
    const auto name = call.params["name"].is_set() ? std::optional(call.params["name"].string()) : std::nullopt;
    LIMN_TRY(call.check());
    call.engine.edits().ask(
        [name](engine::SceneLoader& loader) { return describe_effects(loader.reader().effects(), name); }, call.reply);
    return {};
}

Result<> upsert_effect(const Call& call) {
    const std::string name = effect_name(call.params["name"]);
    const std::string wgsl = shader_text(call.params["wgsl"]);
    const engine::NewDescriptor descriptor = new_descriptor(call.params);
    const auto base_rev = integer_if_set(call.params["base_rev"]);
    LIMN_TRY(call.check());
    call.engine.edits().upsert_effect(name, wgsl, descriptor, base_rev, call.requester());
    return {};
}

Result<> remove_effect(const Call& call) {
    const std::string name = effect_name(call.params["name"]);
    LIMN_TRY(call.check());
    call.engine.edits().remove_effect(
        name, call.requester([name](const auto&) { return Json{{"ok", true}, {"name", name}}; }));
    return {};
}

Result<> validate_wgsl(const Call& call) {
    const std::string source = shader_text(call.params["source"]);
    LIMN_TRY(call.check());
    const auto validate = [source](engine::SceneLoader& loader) -> Result<Json> {
        FileStamps unwatched;
        const scene::WgslText wgsl = loader.reader().effects().link(source, unwatched);
        const auto problem = loader.plans().validator().validate(wgsl).transform(
            [&](const auto& found) { return found.as_typed(wgsl); });
        if (!problem) return Json{{"ok", true}, {"diagnostics", Json::array()}};
        const std::size_t line = std::max<std::size_t>(problem->line, 1);
        const std::size_t column = std::max<std::size_t>(problem->column, 1);
        const Json diagnostic{{"severity", "error"}, {"message", problem->cause}, {"line", line},
                              {"column", column},    {"end_line", line},          {"end_column", column + 1}};
        return Json{{"ok", false}, {"diagnostics", Json::array({diagnostic})}};
    };
    call.engine.edits().ask(validate, call.reply);
    return {};
}

}  // namespace limn::control::design
