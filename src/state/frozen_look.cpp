#include "state/frozen_look.hpp"

#include <mutex>
#include <nlohmann/json.hpp>

#include "formats/content_hash.hpp"
#include "images/kinds.hpp"
#include "project/session_file.hpp"
#include "project/shared_packs.hpp"
#include "scene/scene_file.hpp"
#include "surface/pack_file.hpp"

namespace limn::state {
namespace {

constexpr const char* frozen_origin = "a frozen look";

/// Each pack is archived once, however many looks have it.
std::shared_ptr<const PackArchive> shared_archive(const surface::Pack& pack) {
    static std::mutex mutex;
    static std::map<std::uint64_t, std::weak_ptr<const PackArchive>> known;
    const std::scoped_lock lock(mutex);
    std::erase_if(known, [](const auto& entry) { return entry.second.expired(); });
    if (auto living = known[pack.hash].lock()) return living;
    std::string bytes = surface::archive_of(pack);
    std::string name = content_hash(bytes) + ".pack";
    const auto archive = std::make_shared<const PackArchive>(std::move(name), std::move(bytes));
    known[pack.hash] = archive;
    return archive;
}

/// Bundled imports come with limn, so only the show's own are kept.
void add_own_imports(nlohmann::json& holder, const scene::WgslText& wgsl) {
    for (const scene::Import& import : wgsl.imports()) {
        if (!import.is_bundled) holder["imports"][import.name] = import.text;
    }
}

void pin_imports(scene::EffectLibrary& effects, const json::Node& holder) {
    effects.pinned_imports.clear();
    for (const auto& [name, text] : holder["imports"].members()) effects.pinned_imports[name] = text.string();
}

/// A path inside the show is relative, so that the show can be moved.
std::string portable_path(const Path& file, const Path& root) {
    const Path relative = file.lexically_relative(root);
    return relative.empty() || *relative.begin() == ".." ? file : relative;
}

std::shared_ptr<const surface::Pack> thaw_pack(const FrozenLook& look, const json::Node& manifest, Report& report) {
    if (auto held = project::find_shared_pack(std::strtoull(manifest["pack_hash"].string().c_str(), nullptr, 16)))
        return held;
    auto pack = surface::load_archive(look.pack->bytes, look.pack->object_name, report);
    return pack ? project::share_pack(*std::move(pack)) : nullptr;
}

}  // namespace

FrozenLookPtr freeze(std::shared_ptr<const scene::Scene> scene, const Overrides& overrides) {
    const auto look = std::make_shared<FrozenLook>();
    look->pack = shared_archive(*scene->pack);
    nlohmann::json manifest{{"scene", scene->text},
                            {"overrides", overrides},
                            {"effects", nlohmann::json::object()},
                            {"identity", scene->identity.to_json()},
                            {"pack", look->pack->object_name},
                            {"pack_hash", fmt::format("{:016x}", scene->pack->hash)},
                            {"pack_folder", scene->pack_folder.lexically_proximate(scene->folder)}};
    for (const scene::Binding& binding : scene->bindings) {
        const scene::Effect& effect = *binding.effect;
        if (effect.kind == scene::Effect::Kind::in_scene) add_own_imports(manifest, *effect.wgsl);
        if (effect.kind != scene::Effect::Kind::file || manifest["effects"].contains(effect.name)) continue;
        manifest["effects"][effect.name] = {{"wgsl", effect.wgsl->text()}, {"descriptor", effect.descriptor_text}};
        add_own_imports(manifest["effects"][effect.name], *effect.wgsl);
    }
    for (const auto& [path, media] : scene->media) {
        if (media) manifest["media"][portable_path(path, scene->folder)] = look->media_ids.emplace_back(media->id());
    }
    // A playlist needs these before the look is loaded.
    if (scene->length_s) manifest["piece"] = {{"length", *scene->length_s}, {"first_beat", scene->first_beat_s}};
    look->manifest = json::line(manifest);
    look->id = content_hash(look->manifest);
    look->bpm = scene->bpm;
    look->first_beat_s = scene->first_beat_s;
    look->length_s = scene->length_s;
    look->overrides = overrides;
    look->scene = std::move(scene);
    return look;
}

std::vector<std::string> FrozenLook::object_names() const {
    std::vector<std::string> names{id + ".look", pack->object_name};
    for (const std::string& media : media_ids) names.push_back(ObjectStore::media_name(media));
    return names;
}

Result<> FrozenLook::write(const ObjectStore& objects) const {
    LIMN_TRY(objects.write(pack->object_name, pack->bytes));
    return objects.write(id + ".look", manifest);
}

Result<> FrozenLook::add_to_history(const project::ShowFolder& show) const {
    Report ignored;
    const auto document = json::Document::parse(manifest, frozen_origin, ignored);
    if (!document) return {};
    // With its id in the name, no later look pushes it out.
    const std::string prefix = fmt::format("dropped-{:.8}-", id);
    const auto add_imports = [&](const json::Node& holder) -> Result<> {
        for (const auto& [name, text] : holder["imports"].members())
            LIMN_TRY(show.add_to_history(prefix + replaced(name, "/", "-") + ".wgsl", text.string()));
        return {};
    };
    LIMN_TRY(show.add_to_history(prefix + "scene.json", document->root()["scene"].string()));
    for (const auto& [name, files] : document->root()["effects"].members()) {
        LIMN_TRY(show.add_to_history(prefix + name + "-shader.wgsl", files["wgsl"].string()));
        if (files["descriptor"].is_set())
            LIMN_TRY(show.add_to_history(prefix + name + "-descriptor.json", files["descriptor"].string()));
        LIMN_TRY(add_imports(files));
    }
    return add_imports(document->root());
}

FrozenLookPtr LookReader::read(const std::string& id) {
    const auto [entry, is_new] = looks_.try_emplace(id);
    if (!is_new) return entry->second;
    Report ignored;
    const auto manifest = objects_.read(id + ".look");
    const auto document = manifest ? json::Document::parse(*manifest, frozen_origin, ignored) : std::nullopt;
    if (!document) return nullptr;

    const auto look = std::make_shared<FrozenLook>();
    look->id = id;
    look->manifest = document->text();
    look->overrides = project::read_overrides(document->root()["overrides"]);
    if (const json::Node piece = document->root()["piece"]; piece.is_set()) {
        look->length_s = piece["length"].number();
        look->first_beat_s = piece["first_beat"].number();
    }
    // A scheduled look's bars are counted before it is loaded.
    if (const auto written = json::Document::parse(document->root()["scene"].string(), frozen_origin, ignored))
        look->bpm = scene::read_bpm(written->root());
    for (const auto& [path, media] : document->root()["media"].members()) look->media_ids.push_back(media.string());
    const std::string pack_name = Path(document->root()["pack"].string()).filename();
    const auto [pack, is_new_pack] = packs_.try_emplace(pack_name);
    if (auto bytes = is_new_pack ? objects_.read(pack_name) : std::nullopt)
        pack->second = std::make_shared<PackArchive>(pack_name, *std::move(bytes));
    look->pack = pack->second;
    if (look->pack) return entry->second = look;
    // Its scene and shaders are still worth having.
    std::ignore = look->add_to_history(objects_.show());
    return nullptr;
}

project::ParsedScene thaw(const FrozenLook& look, const ObjectStore& objects, const scene::LoadSound& load_sound) {
    const auto is_intact = [](const auto& entry) { return !entry.second || !entry.second->was_overwritten(); };
    if (look.scene && std::ranges::all_of(look.scene->media, is_intact))
        return {.state = project::ParsedScene::State::whole, .scene = look.scene};

    project::ParsedScene failed;
    const auto document = json::Document::parse(look.manifest, frozen_origin, failed.report);
    if (!document) return failed;
    scene::Scene scene{.pack = thaw_pack(look, document->root(), failed.report), .length_s = look.length_s};
    if (!scene.pack) return failed;
    if (look.scene) std::ranges::copy_if(look.scene->media, std::inserter(scene.media, scene.media.end()), is_intact);
    for (const auto& [path, id] : document->root()["media"].members()) {
        const Path file = (objects.show().root() / path).lexically_normal();
        if (scene.media.contains(file)) continue;
        if (auto copy = objects.open_media(Path(id.string()).filename())) scene.media[file] = std::move(copy);
    }
    return scene_from_manifest(document->root().raw(), std::move(scene), objects.show(), load_sound);
}

project::ParsedScene scene_from_manifest(const nlohmann::json& manifest, scene::Scene scene,
                                         const project::ShowFolder& show, const scene::LoadSound& load_sound) {
    using State = project::ParsedScene::State;
    project::ParsedScene parsed;
    const auto stored = json::Document::of(manifest, frozen_origin, parsed.report);
    const json::Node root = stored.root();
    scene.text = root["scene"].string();
    scene.folder = show.root();
    scene.pack_folder = (show.root() / root["pack_folder"].string()).lexically_normal();
    scene.identity = surface::Identity::from(root["identity"]);

    // This folder does not exist, so only the pinned and the built-in effects are found.
    scene::EffectLibrary effects(show.state_dir() / "no effects");
    for (const auto& [name, files] : root["effects"].members()) {
        const auto descriptor =
            files["descriptor"].is_set() ? std::optional(files["descriptor"].string()) : std::nullopt;
        pin_imports(effects, files);
        effects.pinned[name] = scene::read_effect(
            name, show.effects / name, effects.link(files["wgsl"].string(), parsed.files), descriptor, parsed.report);
    }
    pin_imports(effects, root);
    const auto document = json::Document::parse(scene.text, frozen_origin, parsed.report);
    if (!document || !scene::check_scene_shape(document->root()) || parsed.report.failed()) return parsed;
    parsed.scene = std::make_shared<scene::Scene>(scene::resolve_scene(
        document->root(), std::move(scene), effects, parsed.report, parsed.files, images::kinds(), {}, load_sound));
    parsed.state = parsed.report.failed() ? State::unresolved : State::whole;
    return parsed;
}

}  // namespace limn::state
