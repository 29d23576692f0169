#include "scene/scene_file.hpp"

#include <algorithm>
#include <set>

#include "base/hash.hpp"
#include "scene/selector.hpp"
#include "scene/value_json.hpp"

namespace limn::scene {
namespace {

void check_binding_shape(const json::Node& node, std::set<std::string>& ids) {
    if (!node.expect_object({"id", "select", "effect", "params"})) return;
    const json::Node id = node["id"];
    if (!id.is_string() || id.string().empty()) {
        id.expected("a name for this binding");
    } else if (!ids.insert(id.string()).second) {
        id.error(fmt::format("duplicate binding id {}; each must be unique", quote(id.string())));
    }
    if (!node["effect"].is_string() && !node["effect"].is_object()) {
        node["effect"].expected(R"(an effect's name, or an object with "wgsl")");
    }
}

class EffectFinder {
public:
    EffectFinder(EffectLibrary& library, Report& report, FileStamps& files)
        : library_(library), report_(report), files_(files) {}

    std::shared_ptr<const Effect> operator()(const json::Node& node, const std::string& binding_id) {
        if (node.is_object()) return in_scene(node, binding_id);
        return node.is_string() ? named(node) : nullptr;
    }

private:
    std::shared_ptr<const Effect> named(const json::Node& node) {
        const std::string name = node.string();
        if (!is_effect_name(name)) {
            node.expected("an effect's name: 1 to 64 of A-Z, a-z, 0-9, '_' and '-'");
            return nullptr;
        }
        const auto [entry, is_new] = by_name_.try_emplace(name);
        if (is_new) entry->second = library_.find(name, report_, files_);
        if (entry->second) return entry->second;

        const Path shader = library_.shader_path(name);
        if (path_exists(shader)) {
            node.error(fmt::format("the effect {} cannot be loaded", quote(name)));
        } else {
            const std::vector<std::string> known = library_.names();
            node.error(fmt::format("unknown effect {} (there is no {}); {}", quote(name), shader.string(),
                                   advice(name, std::vector<std::string_view>(known.begin(), known.end()))));
        }
        return nullptr;
    }

    std::shared_ptr<const Effect> in_scene(const json::Node& node, const std::string& binding_id) {
        const json::Node wgsl = node["wgsl"];
        const std::string text = wgsl.string();
        if (text.size() > limits::shader_bytes) {
            wgsl.error(fmt::format("is {} bytes, over the limit of {} KB", text.size(), limits::shader_bytes / 1024));
            return nullptr;
        }
        auto& shared = by_text_[text];
        if (!shared) shared = std::make_shared<WgslText>(text);
        auto effect = std::make_shared<Effect>(Effect{.kind = Effect::Kind::in_scene,
                                                      .name = node["name"].string(binding_id),
                                                      .origin = wgsl.place(),
                                                      .wgsl = shared,
                                                      .descriptor = read_descriptor(node)});
        return wgsl.is_string() ? effect : nullptr;
    }

    EffectLibrary& library_;
    Report& report_;
    FileStamps& files_;
    std::map<std::string, std::shared_ptr<const Effect>> by_name_;
    std::map<std::string, std::shared_ptr<const WgslText>> by_text_;
};

void read_params(const json::Node& params, Binding& binding, Severity of_unknown_names) {
    std::vector<std::string_view> declared;
    for (const Input& input : binding.effect->descriptor.inputs) {
        declared.emplace_back(input.name);
        const json::Node value = params[input.name];
        if (input.type == Input::Type::image) {
            binding.image = read_image_source(value);
        } else if (input.type == Input::Type::color) {
            binding.colors[input.slot] = value.is_missing() ? input.default_color : read_color(value);
        } else if (value.is_missing()) {
            binding.scalars[input.slot] = {.amount = input.default_scalar};
        } else {
            binding.scalars[input.slot] = read_scalar(value, splitmix64(fnv1a64(binding.id)) ^ fnv1a64(input.name));
        }
    }
    for (const auto& [name, value] : params.members()) {
        if (!std::ranges::contains(declared, name)) {
            value.unknown(fmt::format("input of the effect {}:", quote(binding.effect->name)), name, declared,
                          of_unknown_names);
        }
    }
}

void read_selection(const json::Node& select, const Scene& scene, const std::vector<surface::Group>& groups,
                    Binding& binding) {
    if (!scene.pack || !select.is_object()) return;
    binding.members = read_members(select, *scene.pack, groups);
    binding.pick = read_pick(select, binding.members, *scene.pack);
}

/// WZRD ignores `post`, so what limn does not know of there only warns.
void read_post(const json::Node& list, Scene& scene, const std::vector<surface::Group>& groups) {
    for (const json::Node& node : list.items(limits::bindings)) {
        const std::string name = node["effect"].is_string() ? node["effect"].string() : "inline";
        const auto* found = std::ranges::find(post_names, name);
        if (found == post_names.end()) {
            node["effect"].unknown("post effect", name, post_names, Severity::warning);
            continue;
        }
        PostStage stage;
        stage.id = node["id"].is_string() ? node["id"].string() : "";
        stage.kind = static_cast<PostKind>(found - post_names.begin());
        stage.effect = post_effect(stage.kind);
        stage.is_selective = node["select"].is_set();
        if (stage.is_selective) check_selector_shape(node["select"]);
        read_selection(node["select"], scene, groups, stage);
        read_params(node["params"], stage, Severity::warning);
        if (std::ranges::contains(scene.bindings, stage.id, &Binding::id))
            node["id"].warning("is also a binding's id, so the two share their overrides");
        scene.post.push_back(std::move(stage));
    }
    if (scene.post.size() > limits::post_stages)
        list.error(fmt::format("has {} stages, over the limit of {}", scene.post.size(), limits::post_stages));
}

void size_images(const json::Node& list, Scene& scene) {
    std::set<ImageSource::Key> different;
    for (Binding& binding : scene.bindings) {
        if (!binding.image) continue;
        ImageSource& image = *binding.image;
        image.size = picture_size(image.placement, *scene.pack, binding.members);
        different.insert(image.key());
    }
    if (different.size() > limits::generators) {
        list.error(fmt::format("use {} generators of different settings or sizes, over the limit of {}",
                               different.size(), limits::generators));
    }
}

}  // namespace

std::optional<std::string> check_scene_shape(const json::Node& root) {
    if (!root.expect_object({"version", "pack", "transport", "bindings", "post", "projectorCalibration"})) return {};
    if (!root["version"].expect_version_1()) return {};
    if (root["transport"].is_set()) root["transport"].expect_object({"bpm"});
    if (const json::Node bpm = root["transport"]["bpm"]; bpm.is_set() && !bpm.is_number()) bpm.expected("a number");

    std::set<std::string> ids;
    for (const json::Node& node : root["bindings"].items(limits::bindings)) {
        check_binding_shape(node, ids);
        check_selector_shape(node["select"]);
    }
    std::set<std::string> post_ids;
    for (const json::Node& node : root["post"].items(limits::bindings)) check_binding_shape(node, post_ids);
    std::string pack = root["pack"].string();
    return root["pack"].is_string() ? std::optional(std::move(pack)) : std::nullopt;
}

Scene resolve_scene(const json::Node& root, Scene scene, EffectLibrary& effects, Report& effect_report,
                    FileStamps& files) {
    const auto groups = scene.pack ? scene.identity.merged_groups(*scene.pack) : std::vector<surface::Group>();
    scene.bpm = std::max(root["transport"]["bpm"].number(scene.bpm), 1.0);
    EffectFinder find_effect(effects, effect_report, files);
    std::size_t passes = 0;
    for (const json::Node& node : root["bindings"].items(limits::bindings)) {
        Binding binding{.id = node["id"].is_string() ? node["id"].string() : ""};
        read_selection(node["select"], scene, groups, binding);
        binding.effect = find_effect(node["effect"], binding.id);
        if (!binding.effect) continue;
        read_params(node["params"], binding, Severity::error);
        passes += binding.members.size();
        scene.bindings.push_back(std::move(binding));
    }
    if (passes > limits::passes) {
        root["bindings"].error(fmt::format("make {} passes (one for each region of each binding), over the limit of {}",
                                           passes, limits::passes));
    }
    if (scene.pack) size_images(root["bindings"], scene);
    read_post(root["post"], scene, groups);
    return scene;
}

}  // namespace limn::scene
