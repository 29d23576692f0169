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
    return call.answer(stamped(edits.changes(), {{"json", project::strict_json(text)},
                                                 {"text", text},
                                                 {"scene_dir", call.engine.folder().root()},
                                                 {"unsaved", edits.draft().is_unsaved()},
                                                 {"awaits_adoption", edits.draft().awaits_adoption()},
                                                 {"leg", name_of(side)}}));
}

Result<> load_scene(const Call& call) {
    const std::string text = call.params["json"].string();
    if (text.size() > limits::json_bytes)
        call.params["json"].error(fmt::format("is over the limit of {} MB", limits::json_bytes / limits::megabyte));
    const auto base_rev = integer_if_set(call.params["base_rev"]);
    LIMN_TRY(call.check());
    call.engine.edits().load(std::string(without_byte_order_mark(text)), base_rev, call.requester());
    return {};
}

Result<> reload_scene(const Call& call) {
    call.engine.edits().reload(call.requester());
    return {};
}

Result<> save_scene(const Call& call) {
    const bool bake_knobs = call.params["bake_knobs"].boolean(false);
    const auto base_rev = integer_if_set(call.params["base_rev"]);
    LIMN_TRY(call.check());
    call.engine.edits().save(bake_knobs, base_rev, call.requester([path = call.engine.folder().scene](const auto&) {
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
    const json::Node descriptor = call.params["descriptor"];
    if (descriptor.is_set() && !descriptor.is_object()) descriptor.expected("an object");
    const auto descriptor_text = descriptor.is_set() ? std::optional(json::pretty(descriptor.raw())) : std::nullopt;
    if (descriptor_text && descriptor_text->size() > limits::json_bytes)
        descriptor.error(fmt::format("is over the limit of {} MB", limits::json_bytes / limits::megabyte));
    LIMN_TRY(call.check());
    call.engine.edits().upsert_effect(name, wgsl, descriptor_text, call.requester());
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
