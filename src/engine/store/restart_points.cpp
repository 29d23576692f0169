#include "engine/store/restart_points.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

#include "scene/scene_file.hpp"
#include "surface/pack_file.hpp"

namespace limn::engine {
namespace {

constexpr std::size_t most_looks = 2;

std::string name_of(const surface::Pack& pack) {
    return fmt::format("{:016x}.cbor", pack.hash);
}

std::optional<std::vector<std::string>> read_looks(const Path& file, Report& report) {
    const auto text = read_text(file, limits::state_file_bytes);
    const auto document = json::Document::parse(text.value_or(""), file, report);
    if (!document || !document->root()["version"].expect_version_1()) return std::nullopt;
    std::vector<std::string> looks;
    for (const json::Node& look : document->root()["looks"].items()) looks.push_back(look.raw().dump());
    return looks;
}

nlohmann::json look_of(const scene::Scene& scene, const ShowFolder& show) {
    auto effects = nlohmann::json::object();
    for (const scene::Binding& binding : scene.bindings) {
        const scene::Effect& effect = *binding.effect;
        if (effect.kind != scene::Effect::Kind::file) continue;
        effects[effect.name] = {{"wgsl", effect.wgsl->text()}, {"descriptor", effect.descriptor_text}};
    }
    return {{"scene", scene.text},
            {"effects", effects},
            {"identity", scene.identity.to_json()},
            {"pack", name_of(*scene.pack)},
            {"pack_folder", scene.pack_folder.lexically_proximate(show.root())}};
}

}  // namespace

RestartPoints::RestartPoints(ShowFolder show, Upkeep upkeep, Report& report)
    : show_(std::move(show)),
      looks_(read_saved(show_, file_of(show_), upkeep, report, read_looks).value_or(std::vector<std::string>())) {}

Reading RestartPoints::restore(std::size_t age, const std::shared_ptr<const surface::Pack>& at_hand) const {
    Reading reading;
    const auto stored = json::Document::of(nlohmann::json::parse(looks_.at(age)), file_of(show_), reading.report);
    const json::Node look = stored.root();
    scene::Scene scene{.pack = at_hand,
                       .text = look["scene"].string(),
                       .pack_folder = (show_.root() / look["pack_folder"].string()).lexically_normal(),
                       .identity = surface::Identity::from(look["identity"])};
    if (const std::string name = look["pack"].string(); !at_hand || name_of(*at_hand) != name) {
        auto pack =
            read_saved(show_, show_.looks() / "packs" / name, Upkeep::none, reading.report, surface::load_archive);
        if (!pack) reading.report.error("its pack is lost");
        if (!pack) return reading;
        scene.pack = std::make_shared<surface::Pack>(*std::move(pack));
    }
    scene::EffectLibrary effects(show_.state() / "no effects");  // Only the pinned and the built-in ones.
    for (const auto& [name, files] : look["effects"].members()) {
        const auto descriptor =
            files["descriptor"].is_set() ? std::optional(files["descriptor"].string()) : std::nullopt;
        effects.pinned[name] =
            scene::read_effect(name, show_.effects / name, files["wgsl"].string(), descriptor, reading.report);
    }
    const auto document = json::Document::parse(scene.text, "the restart point", reading.report);
    if (!document || !scene::check_scene_shape(document->root()) || reading.report.failed()) return reading;
    reading.scene = std::make_shared<scene::Scene>(
        scene::resolve_scene(document->root(), std::move(scene), effects, reading.report, reading.files));
    reading.state = reading.report.failed() ? Reading::State::unresolved : Reading::State::whole;
    return reading;
}

Result<> RestartPoints::add(const scene::Scene& scene) {
    const Path archive = show_.looks() / "packs" / name_of(*scene.pack);
    const std::string bytes = surface::archive_of(*scene.pack);
    std::error_code missing;
    if (std::filesystem::file_size(archive, missing) != bytes.size()) LIMN_TRY(save_file(show_, archive, bytes));

    const std::string look(trimmed(json::line(look_of(scene, show_))));
    if (!looks_.empty() && looks_.front() == look) return {};
    looks_.insert(looks_.begin(), look);
    looks_.resize(std::min(looks_.size(), most_looks));
    return save();
}

Result<> RestartPoints::fall_back() {
    if (looks_.size() < 2) return {};
    looks_.erase(looks_.begin());
    return save();
}

Result<> RestartPoints::save() const {
    auto looks = nlohmann::json::array();
    std::set<nlohmann::json> packs;
    for (const std::string& look : looks_) packs.insert(looks.emplace_back(nlohmann::json::parse(look))["pack"]);
    LIMN_TRY(save_file(show_, file_of(show_), json::pretty({{"version", 1}, {"looks", looks}})));
    for (const Path& archive : entries_of(show_.looks() / "packs")) {
        if (!packs.contains(archive.filename().string())) LIMN_TRY(remove_saved_file(show_, archive));
    }
    return {};
}

}  // namespace limn::engine
