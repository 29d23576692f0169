#include <algorithm>

#include "control/methods.hpp"
#include "engine/design/catalogue.hpp"
#include "engine/design/scene_text.hpp"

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
    return call.answer(engine::describe_pack(call.engine.designer().scene()));
}

Result<> set_groups(const Call& call) {
    call.engine.designer().change_identity(call.params.raw(), call.requester());
    return {};
}

Result<> get_scene(const Call& call) {
    const engine::Side side = call.leg();
    LIMN_TRY(call.check());
    const engine::EditController& designer = call.engine.designer();
    const auto& plan = call.engine.desk().deck().leg(side).plan;
    const std::string& text = plan && side == engine::Side::live ? plan->scene->text : designer.scene().text;
    return call.answer(designer.changes().stamped({{"json", engine::strict_json(text)},
                                                   {"text", text},
                                                   {"scene_dir", call.engine.show().root()},
                                                   {"unsaved", designer.draft().is_unsaved()},
                                                   {"awaits_adoption", designer.draft().awaits_adoption()},
                                                   {"leg", name_of(side)}}));
}

Result<> load_scene(const Call& call) {
    const std::string text = call.params["json"].string();
    if (text.size() > limits::json_bytes)
        call.params["json"].error(fmt::format("is over the limit of {} MB", limits::json_bytes / limits::megabyte));
    const auto base_rev = integer_if_set(call.params["base_rev"]);
    LIMN_TRY(call.check());
    call.engine.designer().load(std::string(without_byte_order_mark(text)), base_rev, call.requester());
    return {};
}

Result<> reload_scene(const Call& call) {
    call.engine.designer().reload(call.requester());
    return {};
}

Result<> save_scene(const Call& call) {
    const bool bake_knobs = call.params["bake_knobs"].boolean(false);
    const auto base_rev = integer_if_set(call.params["base_rev"]);
    LIMN_TRY(call.check());
    call.engine.designer().save(bake_knobs, base_rev, call.requester());
    return {};
}

Result<> list_changes(const Call& call) {
    const auto since_rev = integer_if_set(call.params["since_rev"]);
    const auto epoch = integer_if_set(call.params["epoch"]);
    LIMN_TRY(call.check());
    return call.answer(call.engine.designer().changes().since(since_rev, epoch));
}

Result<> describe_effect(const Call& call) {
    const auto name = call.params["name"].is_set() ? std::optional(call.params["name"].string()) : std::nullopt;
    LIMN_TRY(call.check());
    call.engine.designer().ask(
        [name](engine::SceneLoader& scene_loader) {
            return engine::describe_effects(scene_loader.reader().effects(), name);
        },
        call.reply);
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
    call.engine.designer().upsert_effect(name, wgsl, descriptor_text, call.requester());
    return {};
}

Result<> remove_effect(const Call& call) {
    const std::string name = effect_name(call.params["name"]);
    LIMN_TRY(call.check());
    call.engine.designer().remove_effect(name, call.requester());
    return {};
}

Result<> validate_wgsl(const Call& call) {
    const std::string source = shader_text(call.params["source"]);
    LIMN_TRY(call.check());
    const auto validate = [source](engine::SceneLoader& scene_loader) -> Result<Json> {
        FileStamps unwatched;
        const scene::WgslText wgsl = scene_loader.reader().effects().link(source, unwatched);
        const auto problem = scene_loader.plans().validator().validate(wgsl).transform(
            [&](const auto& found) { return found.as_typed(wgsl); });
        if (!problem) return Json{{"ok", true}, {"diagnostics", Json::array()}};
        const std::size_t line = std::max<std::size_t>(problem->line, 1);
        const std::size_t column = std::max<std::size_t>(problem->column, 1);
        const Json diagnostic{{"severity", "error"}, {"message", problem->cause}, {"line", line},
                              {"column", column},    {"end_line", line},          {"end_column", column + 1}};
        return Json{{"ok", false}, {"diagnostics", Json::array({diagnostic})}};
    };
    call.engine.designer().ask(validate, call.reply);
    return {};
}

}  // namespace limn::control::design
