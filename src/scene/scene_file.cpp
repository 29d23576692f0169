#include "scene/scene_file.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "formats/picture_folder.hpp"
#include "platform/work_queue.hpp"
#include "scene/phase_tables.hpp"
#include "scene/piece_json.hpp"
#include "scene/selector.hpp"
#include "scene/value_json.hpp"

namespace limn::scene {
namespace {

constexpr Names<8> binding_keys{"id", "select", "effect", "params", "opacity", "origin", "detail", "plane"};
constexpr Names<6> post_stage_keys{"id", "select", "effect", "params", "opacity", "origin"};

void check_binding_shape(const json::Node& node, std::span<const std::string_view> keys, std::set<std::string>& ids) {
    if (!node.expect_object(keys)) return;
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
    EffectFinder(EffectLibrary& library, Version scene_version, Report& report, FileStamps& files)
        : library_(library), scene_version_(scene_version), report_(report), files_(files) {}

    std::shared_ptr<const Effect> operator()(const json::Node& node, const std::string& binding_id) {
        if (node.is_object()) return in_scene(node, binding_id);
        return node.is_string() ? named(node, binding_id) : nullptr;
    }

private:
    std::shared_ptr<const Effect> named(const json::Node& node, const std::string& binding_id) {
        const std::string name = node.string();
        if (!is_effect_name(name)) {
            node.expected("an effect's name: 1 to 64 of A-Z, a-z, 0-9, '_' and '-'");
            return nullptr;
        }
        const auto [entry, is_new] = by_name_.try_emplace(name);
        if (is_new) entry->second = library_.find(name, reports_[name], files_);
        for (Problem problem : reports_[name].problems()) {
            // An error here leaves the binding whole if the last good version stands in.
            if (problem.severity == Severity::warning) problem.bindings = {binding_id};
            report_.add(std::move(problem));
        }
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
        if (!shared) shared = std::make_shared<WgslText>(library_.link(text, files_));
        auto effect = std::make_shared<Effect>(Effect{.kind = Effect::Kind::in_scene,
                                                      .name = node["name"].string(binding_id),
                                                      .origin = wgsl.place(),
                                                      .wgsl = shared,
                                                      .descriptor = read_descriptor(node, scene_version_)});
        return wgsl.is_string() ? effect : nullptr;
    }

    EffectLibrary& library_;
    Version scene_version_;
    Report& report_;
    FileStamps& files_;
    std::map<std::string, std::shared_ptr<const Effect>> by_name_;
    std::map<std::string, Report> reports_;
    std::map<std::string, std::shared_ptr<const WgslText>> by_text_;
};

void read_color_input(const json::Node& node, const Input& input, Binding& binding, Version version,
                      std::uint64_t phase_key) {
    Color& color = binding.colors[input.slot];
    if (!node["driver"].is_set()) {
        color = node.is_missing() ? input.default_color : read_color(node, version);
    } else if (auto driver = read_color_driver(node, version, phase_key)) {
        const Keys& keys = driver->curve ? *driver->curve : *driver->keys;
        color = keys.color_at(keys.last_at());
        binding.driven_colors.push_back({input.slot, *std::move(driver)});
    }
}

void read_values(const json::Node& node, Binding& binding, Version version, Severity of_unknown_names,
                 std::span<const ImageKind> image_kinds = {}, const ImageContext& context = {}) {
    const json::Node params = node["params"];
    const auto phase_key = [&](std::string_view name) { return splitmix64(fnv1a64(binding.id)) ^ fnv1a64(name); };
    if (node["opacity"].is_set()) binding.opacity = read_scalar(node["opacity"], phase_key(Knobs::opacity));
    binding.origin = node["origin"].is_set() ? read_origin(node["origin"]) : binding.effect->descriptor.origin;

    std::vector<std::string_view> declared;
    for (const Input& input : binding.effect->descriptor.inputs) {
        declared.emplace_back(input.name);
        const json::Node value = params[input.name];
        if (input.type == Input::Type::image) {
            binding.images[input.slot] = read_image_input(value, image_kinds, context);
        } else if (input.type == Input::Type::color) {
            read_color_input(value, input, binding, version, phase_key(input.name));
        } else if (value.is_missing()) {
            binding.scalars[input.slot] = {.amount = input.default_scalar};
        } else {
            binding.scalars[input.slot] = read_scalar(value, phase_key(input.name));
        }
    }
    for (const auto& [name, value] : params.members()) {
        if (!std::ranges::contains(declared, name)) {
            value.unknown(fmt::format("input of the effect {}:", quote(binding.effect->name)), name, declared,
                          of_unknown_names);
        }
    }
}

/// The binding's extent is known by now.
void read_surface_keys(const json::Node& node, Binding& binding) {
    const json::Node detail = node["detail"];
    if (detail.is_number()) {
        binding.detail.amount = detail.number_in(0, 1);
    } else if (detail.is_set()) {
        binding.detail = read_scalar(detail, splitmix64(fnv1a64(binding.id)) ^ fnv1a64("@detail"));
    }
    const auto plane = node["plane"].is_set() ? read_plane(node["plane"]) : std::nullopt;
    binding.plane = plane.value_or(Plane::of_box(binding.extent[0], binding.extent[1]));
    const bool reads_plane = binding.effect->wgsl->uses_plane();
    const bool has_image = std::ranges::any_of(binding.images, [](const auto& image) { return image.has_value(); });
    binding.needs_placement = reads_plane || has_image;
    const auto is_pinned = [](const auto& image) { return image && image->placement == ImageInput::Placement::plane; };
    if (plane && has_image && !reads_plane && std::ranges::none_of(binding.images, is_pinned))
        node["plane"].warning(R"(does nothing, since no image has "placement": "plane")");
}

void read_selection(const json::Node& select, const Scene& scene, const std::vector<surface::Group>& groups,
                    Binding& binding) {
    if (!scene.pack || !select.is_object()) return;
    binding.members = read_members(select, *scene.pack, groups);
    binding.pick = read_pick(select, binding.members, *scene.pack);
    if (!binding.members.empty()) binding.extent = scene.pack->box_round(binding.members);
}

std::string id_of(const json::Node& entry) {
    return entry["id"].is_string() ? entry["id"].string() : "";
}

std::vector<json::Node> entries_of(const json::Node& list, const std::set<std::string>& left_out) {
    std::vector<json::Node> entries = list.items(limits::bindings);
    std::erase_if(entries, [&](const json::Node& entry) { return left_out.contains(id_of(entry)); });
    return entries;
}

/// WZRD ignores `post`, so what limn does not know of there only warns.
void read_post(const json::Node& list, Scene& scene, const std::vector<surface::Group>& groups,
               const std::set<std::string>& left_out) {
    for (const json::Node& node : entries_of(list, left_out)) {
        const std::string name = node["effect"].is_string() ? node["effect"].string() : "inline";
        const auto* found = std::ranges::find(post_names, name);
        if (found == post_names.end()) {
            node["effect"].unknown("post effect", name, post_names, Severity::warning);
            continue;
        }
        PostStage stage;
        stage.id = id_of(node);
        stage.kind = static_cast<PostKind>(found - post_names.begin());
        stage.effect = post_effect(stage.kind);
        stage.is_selective = node["select"].is_set();
        if (stage.is_selective) check_selector_shape(node["select"]);
        read_selection(node["select"], scene, groups, stage);
        read_values(node, stage, scene.version, Severity::warning);
        if (std::ranges::contains(scene.bindings, stage.id, &Binding::id))
            node["id"].warning("is also a binding's id, so the two share their overrides");
        scene.post.push_back(std::move(stage));
    }
    if (scene.post.size() > limits::post_stages)
        list.error(fmt::format("has {} stages, over the limit of {}", scene.post.size(), limits::post_stages));
}

void size_images(Scene& scene) {
    for (Binding& binding : scene.bindings) {
        if (!binding.effect) continue;
        for (const Input& input : binding.effect->descriptor.inputs) {
            if (input.type != Input::Type::image) continue;
            std::optional<ImageInput>& image = binding.images[input.slot];
            if (!image) continue;
            image->scrolls = input.scrolls;
            if (input.scrolls) image->placement = ImageInput::Placement::plane;
            image->size = picture_size(image->placement, *scene.pack, binding.members, binding.plane);
        }
    }
}

bool check_image_quotas(const json::Node& list, const Scene& scene) {
    std::map<std::tuple<std::string, std::string, std::size_t>, std::set<std::string>> items_by_quota;
    for (const Binding& binding : scene.bindings) {
        for (const std::optional<ImageInput>& image : binding.images) {
            if (!image) continue;
            for (const ImageSource::Quota& quota : image->source->quotas(*image))
                items_by_quota[{quota.scope, quota.what, quota.limit}].insert(quota.item);
        }
    }
    bool is_within_limits = true;
    for (const auto& [quota, items] : items_by_quota) {
        const auto& [scope, what, limit] = quota;
        if (items.size() <= limit) continue;
        list.error(fmt::format("use {} {}, over the limit of {}", items.size(), what, limit));
        is_within_limits = false;
    }
    return is_within_limits;
}

/// Leaves `scene.media` with exactly the files that the scene shows and plays.
void open_media(Scene& scene) {
    const auto given = std::exchange(scene.media, {});
    scene.media_errors.clear();
    const auto open = [&](const Path& path) -> Result<std::shared_ptr<MediaFile>> {
        // A look's media are copied, and projectors.json holds passwords.
        if (in_lower_case(path.extension().string()) == ".json")
            return fail(Code::invalid, "{}: is JSON, and no kind of media", path.string());
        const auto entry = given.find(path);
        if (entry == given.end()) return MediaFile::open(path);
        if (entry->second) return entry->second;
        return fail(Code::not_found, "{}: could not be read when this look was frozen", path.string());
    };
    const auto add = [&](const Path& path) {
        if (scene.media.contains(path)) return;
        WorkQueue::note_progress();
        const auto file = open(path);
        scene.media[path] = file.value_or(nullptr);
        if (!file) scene.media_errors[path] = file.error();
    };
    for (const Binding& binding : scene.bindings) std::ranges::for_each(binding.media_paths(), add);
    if (scene.sound) add(scene.sound->file);
}

}  // namespace

std::optional<std::string> check_scene_shape(const json::Node& root) {
    if (!root.expect_object({"version", "pack", "highlights", "transport", "sound", "length", "markers", "bindings",
                             "post", "projectorCalibration"}))
        return {};
    if (!read_version(root["version"])) return {};
    if (root["transport"].is_set()) root["transport"].expect_object({"bpm", "first_beat"});
    if (const json::Node bpm = root["transport"]["bpm"]; bpm.is_set() && !bpm.is_number()) bpm.expected("a number");

    std::set<std::string> ids;
    for (const json::Node& node : root["bindings"].items(limits::bindings)) {
        check_binding_shape(node, binding_keys, ids);
        check_selector_shape(node["select"]);
    }
    std::set<std::string> post_ids;
    for (const json::Node& node : root["post"].items(limits::bindings))
        check_binding_shape(node, post_stage_keys, post_ids);
    std::string pack = root["pack"].string();
    return root["pack"].is_string() ? std::optional(std::move(pack)) : std::nullopt;
}

double read_bpm(const json::Node& root) {
    return std::max(root["transport"]["bpm"].number(Transport().bpm), 1.0);
}

Scene resolve_scene(const json::Node& root, Scene scene, EffectLibrary& effects, Report& effect_report,
                    FileStamps& files, std::span<const ImageKind> image_kinds, const std::set<std::string>& left_out,
                    const LoadSound& load_sound) {
    const auto groups = scene.pack ? scene.identity.merged_groups(*scene.pack) : std::vector<surface::Group>();
    scene.bpm = read_bpm(root);
    scene.version = read_version(root["version"]).value_or(scene.version);
    scene.highlights = scene.version == Version::v1 ? Highlights::clip : Highlights::roll_off;
    if (const json::Node highlights = root["highlights"]; highlights.is_set())
        scene.highlights = highlights.choice<Highlights>("highlights", highlights_names).value_or(scene.highlights);
    read_piece_members(root, scene);
    if (scene.sound) files.note(scene.sound->file);
    EffectFinder find_effect(effects, scene.version, effect_report, files);
    std::size_t passes = 0;
    const std::vector<json::Node> nodes = entries_of(root["bindings"], left_out);
    std::vector<std::string> ids(nodes.size());
    std::ranges::transform(nodes, ids.begin(), id_of);
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const json::Node& node = nodes[index];
        Binding binding{.id = ids[index]};
        read_selection(node["select"], scene, groups, binding);
        binding.effect = find_effect(node["effect"], binding.id);
        if (!binding.effect) continue;
        read_values(node, binding, scene.version, Severity::error, image_kinds, {scene.folder, ids, index});
        read_surface_keys(node, binding);
        for (const Path& path : binding.media_paths()) note_clip(path, files);
        passes += binding.members.size();
        scene.bindings.push_back(std::move(binding));
    }
    if (passes > limits::passes) {
        root["bindings"].error(fmt::format("make {} passes (one for each region of each binding), over the limit of {}",
                                           passes, limits::passes));
    }
    if (scene.pack) size_images(scene);
    if (check_image_quotas(root["bindings"], scene)) open_media(scene);
    read_post(root["post"], scene, groups, left_out);
    load_piece(root, scene, load_sound);
    tabulate_phases(scene);
    return scene;
}

}  // namespace limn::scene
