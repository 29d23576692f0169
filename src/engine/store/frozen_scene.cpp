#include "engine/store/frozen_scene.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "images/kinds.hpp"
#include "scene/scene_file.hpp"
#include "surface/pack_file.hpp"

namespace limn::engine {
namespace {

std::string name_of(const surface::Pack& pack) {
    return fmt::format("{:016x}.cbor", pack.hash);
}

/// The bundled ones come with limn. With none, `holder` is left as it is.
void add_own_imports(nlohmann::json& holder, const scene::WgslText& wgsl) {
    for (const scene::Import& import : wgsl.imports()) {
        if (!import.is_bundled) holder["imports"][import.name] = import.text;
    }
}

void pin_imports(scene::EffectLibrary& effects, const json::Node& holder) {
    effects.pinned_imports.clear();
    for (const auto& [name, text] : holder["imports"].members()) effects.pinned_imports[name] = text.string();
}

}  // namespace

Result<nlohmann::json> Freezer::freeze(const scene::Scene& scene) const {
    if (const Path archive = packs_ / name_of(*scene.pack); !path_exists(archive))
        LIMN_TRY(save_file(show_, archive, surface::archive_of(*scene.pack)));
    nlohmann::json frozen{{"scene", scene.text},
                          {"effects", nlohmann::json::object()},
                          {"identity", scene.identity.to_json()},
                          {"pack", name_of(*scene.pack)},
                          {"pack_folder", scene.pack_folder.lexically_proximate(show_.root())}};
    for (const scene::Binding& binding : scene.bindings) {
        const scene::Effect& effect = *binding.effect;
        if (effect.kind == scene::Effect::Kind::in_scene) add_own_imports(frozen, *effect.wgsl);
        if (effect.kind != scene::Effect::Kind::file) continue;
        frozen["effects"][effect.name] = {{"wgsl", effect.wgsl->text()}, {"descriptor", effect.descriptor_text}};
        add_own_imports(frozen["effects"][effect.name], *effect.wgsl);
    }
    return frozen;
}

ParsedScene Freezer::thaw(const nlohmann::json& frozen, const std::string& origin,
                          const std::shared_ptr<const surface::Pack>& at_hand) const {
    ParsedScene reading;
    const auto stored = json::Document::of(frozen, origin, reading.report);
    const json::Node root = stored.root();
    scene::Scene scene{.pack = at_hand,
                       .text = root["scene"].string(),
                       .folder = show_.root(),
                       .pack_folder = (show_.root() / root["pack_folder"].string()).lexically_normal(),
                       .identity = surface::Identity::from(root["identity"])};
    if (const std::string name = root["pack"].string(); !at_hand || name_of(*at_hand) != name) {
        auto pack = read_saved(show_, packs_ / name, RepairPolicy::none, reading.report, surface::load_archive);
        if (!pack) reading.report.error("its pack is lost");
        if (!pack) return reading;
        scene.pack = std::make_shared<surface::Pack>(*std::move(pack));
    }

    scene::EffectLibrary effects(show_.state() / "no effects");  // Only the pinned and the built-in ones.
    for (const auto& [name, files] : root["effects"].members()) {
        const auto descriptor =
            files["descriptor"].is_set() ? std::optional(files["descriptor"].string()) : std::nullopt;
        pin_imports(effects, files);
        effects.pinned[name] =
            scene::read_effect(name, show_.effects / name, effects.link(files["wgsl"].string(), reading.files),
                               descriptor, reading.report);
    }
    pin_imports(effects, root);

    const auto document = json::Document::parse(scene.text, origin, reading.report);
    if (!document || !scene::check_scene_shape(document->root()) || reading.report.failed()) return reading;
    reading.scene = std::make_shared<scene::Scene>(scene::resolve_scene(
        document->root(), std::move(scene), effects, reading.report, reading.files, images::kinds()));
    reading.state = reading.report.failed() ? ParsedScene::State::unresolved : ParsedScene::State::whole;
    return reading;
}

Result<> Freezer::drop_packs_but_those_of(const nlohmann::json& frozen) const {
    std::set<nlohmann::json> kept;
    for (const nlohmann::json& each : frozen) {
        if (each.contains("pack")) kept.insert(each["pack"]);
    }
    for (const Path& archive : entries_of(packs_)) {
        if (!kept.contains(archive.filename().string())) LIMN_TRY(remove_saved_file(show_, archive));
    }
    return {};
}

}  // namespace limn::engine
