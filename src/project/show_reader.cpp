#include "project/show_reader.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "images/kinds.hpp"
#include "project/shared_packs.hpp"
#include "scene/scene_file.hpp"
#include "surface/pack_file.hpp"

namespace limn::project {
namespace {

constexpr std::string_view foreign_file_cause =
    "is outside the show's folder; copy it there, name it in scene.json, or start limn with --media and its folder";

bool is_within(const Path& inner, const Path& outer) {
    return std::ranges::mismatch(outer, inner).in1 == outer.end();
}

/// Either path may be given through a link.
bool is_in_media_folder(const Path& clip, const Path& folder) {
    if (is_within(clip, folder)) return true;
    std::error_code problem;
    const Path real_folder = std::filesystem::canonical(folder, problem);
    return !problem && is_within(std::filesystem::weakly_canonical(clip, problem), real_folder);
}

/// Gives each problem within a binding or post stage that entry's id. Those of other files lose their parts, since a
/// client would look for them in the scene.
Report with_bindings_named(const Report& report, const nlohmann::json& scene, const std::string& origin) {
    std::map<std::string, std::string> ids_by_path;
    for (const char* list : {"bindings", "post"}) {
        if (!scene.contains(list)) continue;
        for (const auto& entry : scene[list].items()) {
            if (entry.value().contains("id") && entry.value()["id"].is_string())
                ids_by_path[fmt::format("{}[{}]", list, entry.key())] = entry.value()["id"];
        }
    }
    Report named;
    for (Problem problem : report.problems()) {
        if (problem.origin != origin && !problem.origin.empty())
            problem = {.severity = problem.severity, .text = problem.text, .bindings = problem.bindings};
        if (const auto id = ids_by_path.find(problem.path.substr(0, problem.path.find('.'))); id != ids_by_path.end())
            problem.bindings = {id->second};
        named.add(std::move(problem));
    }
    return named;
}

}  // namespace

ParsedScene ShowReader::read_file_text(const Result<std::string>& text, std::set<std::string> left_out) {
    if (text) {
        return read_any({.text = *text, .origin = show_.scene, .is_from_disk = true, .left_out = std::move(left_out)},
                        false);
    }
    ParsedScene parsed;
    parsed.report.error(text.error().message);
    return parsed;
}

ParsedScene ShowReader::read_any(const Draft& draft, bool is_confined) {
    ParsedScene parsed;
    const auto document = json::Document::parse(draft.text, draft.origin, parsed.report);
    const auto named_pack = document ? scene::check_scene_shape(document->root()) : std::nullopt;
    if (!document || !named_pack) return parsed;

    scene::Scene scene{.text = draft.text, .folder = show_.root(), .pack_folder = show_.pack_folder(*named_pack)};
    if (is_confined && !show_.pack && scene.pack_folder != draft.pack_in_use &&
        !(is_within(scene.pack_folder, show_.root()) && path_exists(scene.pack_folder / "pack.json"))) {
        document->root()["pack"].warning("is no pack in the show's folder, so the pack in use stays");
        scene.pack_folder = draft.pack_in_use;
    }
    add_pack(scene, parsed);
    add_identity(scene, parsed);
    if (draft.identity) scene.identity = *draft.identity;
    const bool is_readable = !parsed.report.failed();

    Report effect_report;
    const scene::LoadSound load_sound = sound_loader_for(draft, scene.pack_folder);
    parsed.scene =
        std::make_shared<scene::Scene>(scene::resolve_scene(document->root(), std::move(scene), effects_, effect_report,
                                                            parsed.files, images::kinds(), draft.left_out, load_sound));
    if (draft.is_from_disk) trust_clips_of(*parsed.scene);
    refuse_foreign_clips(*parsed.scene, draft, parsed.report);
    if (is_readable) parsed.state = parsed.report.failed() ? ParsedScene::State::unresolved : ParsedScene::State::whole;
    parsed.report.append(effect_report);
    if (!parsed.report.problems().empty())
        parsed.report = with_bindings_named(parsed.report, document->root().raw(), draft.origin);
    return parsed;
}

void ShowReader::trust_clips_of(const scene::Scene& scene) {
    for (const scene::Binding& binding : scene.bindings) {
        trusted_clips_.insert_range(binding.media_paths());
    }
    if (scene.sound) trusted_clips_.insert(scene.sound->file);
}

bool ShowReader::may_name(const Path& file, const Path& pack_folder) const {
    return trusted_clips_.contains(file) || is_within(file, show_.root()) || is_within(file, pack_folder) ||
           std::ranges::any_of(show_.media, [&](const Path& folder) { return is_in_media_folder(file, folder); });
}

scene::LoadSound ShowReader::sound_loader_for(const Draft& draft, const Path& pack_folder) const {
    if (draft.is_from_disk || !load_sound_) return load_sound_;
    return [this, pack_folder](const Path& path, const auto& file) -> Result<scene::LoadedSound> {
        if (!may_name(path, pack_folder)) return fail(Code::invalid, "{}", foreign_file_cause);
        return load_sound_(path, file);
    };
}

void ShowReader::refuse_foreign_clips(const scene::Scene& scene, const Draft& draft, Report& report) const {
    const auto is_allowed = [&](const Path& clip) { return may_name(clip, scene.pack_folder); };
    for (const scene::Binding& binding : scene.bindings) {
        if (std::ranges::all_of(binding.media_paths(), is_allowed)) continue;
        const std::string cause =
            fmt::format("a clip or font of the binding {} {}", quote(binding.id), foreign_file_cause);
        report.add({.text = draft.origin + ": " + cause, .cause = cause, .bindings = {binding.id}});
    }
}

std::shared_ptr<const surface::Pack> ShowReader::read_pack(const Path& folder) {
    if (folder != pack_.source || pack_.files.changed()) {
        pack_ = {.source = folder, .value = pack_.value};
        auto pack = surface::load_pack(pack_.source, pack_.report, pack_.files, pack_.value.get());
        if (pack) pack_.value = share_pack(*std::move(pack));
    }
    return pack_.report.failed() ? nullptr : pack_.value;
}

void ShowReader::add_pack(scene::Scene& scene, ParsedScene& parsed) {
    scene.pack = read_pack(scene.pack_folder);
    parsed.report.append(pack_.report);
    parsed.files.merge(pack_.files);
}

void ShowReader::add_identity(scene::Scene& scene, ParsedScene& parsed) {
    const Path file = scene.pack_folder / "identity.json";
    if (file != identity_.source || identity_.files.changed()) {
        identity_ = {.source = file};
        identity_.files.note(file);
        identity_.value = read_saved(show_, file, repair_policy_, identity_.report, surface::Identity::read)
                              .value_or(surface::Identity{});
        repair_policy_ = std::min(repair_policy_, RepairPolicy::good_copy);
    }
    parsed.report.append(identity_.report);
    parsed.files.merge(identity_.files);
    scene.identity = identity_.value;
    if (scene.pack) scene.identity.warn_of_lost_layers(file, *scene.pack, parsed.report);
}

}  // namespace limn::project
