#include "engine/design/show_reader.hpp"

#include <algorithm>

#include "images/kinds.hpp"
#include "scene/scene_file.hpp"
#include "surface/pack_file.hpp"

namespace limn::engine {
namespace {

bool is_within(const Path& inner, const Path& outer) {
    return std::ranges::mismatch(outer, inner).in1 == outer.end();
}

}  // namespace

ParsedScene ShowReader::read_file_text(const Result<std::string>& text) {
    if (text) return read_any({.text = *text, .origin = show_.scene, .is_from_disk = true}, false);
    ParsedScene reading;
    reading.report.error(text.error().message);
    return reading;
}

Path ShowReader::pack_folder(const std::string& as_typed) const {
    const Path named = show_.pack.value_or(show_.root() / as_typed);
    std::error_code problem;
    const Path real = std::filesystem::weakly_canonical(named, problem);
    return problem ? named.lexically_normal() : real;
}

ParsedScene ShowReader::read_any(const Draft& draft, bool is_confined) {
    ParsedScene reading;
    const auto document = json::Document::parse(draft.text, draft.origin, reading.report);
    const auto named_pack = document ? scene::check_scene_shape(document->root()) : std::nullopt;
    if (!document || !named_pack) return reading;

    scene::Scene scene{.text = draft.text, .folder = show_.root(), .pack_folder = pack_folder(*named_pack)};
    if (is_confined && !show_.pack && scene.pack_folder != draft.pack_in_use &&
        !(is_within(scene.pack_folder, show_.root()) && path_exists(scene.pack_folder / "pack.json"))) {
        document->root()["pack"].warning("is no pack in the show's folder, so the pack in use stays");
        scene.pack_folder = draft.pack_in_use;
    }
    add_pack(scene, reading);
    add_identity(scene, reading);
    if (draft.identity) scene.identity = *draft.identity;
    const bool is_readable = !reading.report.failed();

    Report effect_report;
    reading.scene = std::make_shared<scene::Scene>(scene::resolve_scene(document->root(), std::move(scene), effects_,
                                                                        effect_report, reading.files, images::kinds()));
    if (draft.is_from_disk) trust_clips_of(*reading.scene);
    refuse_foreign_clips(*reading.scene, draft, reading.report);
    if (is_readable)
        reading.state = reading.report.failed() ? ParsedScene::State::unresolved : ParsedScene::State::whole;
    reading.report.append(effect_report);
    return reading;
}

void ShowReader::trust_clips_of(const scene::Scene& scene) {
    for (const scene::Binding& binding : scene.bindings) {
        if (const Path* clip = binding.media_path()) trusted_clips_.insert(*clip);
    }
}

void ShowReader::refuse_foreign_clips(const scene::Scene& scene, const Draft& draft, Report& report) const {
    for (const scene::Binding& binding : scene.bindings) {
        const Path* clip = binding.media_path();
        if (clip == nullptr || trusted_clips_.contains(*clip)) continue;
        if (is_within(*clip, show_.root()) || is_within(*clip, scene.pack_folder)) continue;
        report.error(fmt::format(
            "{}: the clip of the binding {} is outside the show's folder; copy it there, or name it in scene.json",
            draft.origin, quote(binding.id)));
    }
}

std::shared_ptr<const surface::Pack> ShowReader::read_pack(const Path& folder) {
    if (folder != pack_.source || pack_.files.changed()) {
        pack_ = {.source = folder, .value = pack_.value};
        auto pack = surface::load_pack(pack_.source, pack_.report, pack_.files);
        // The same pack keeps its address, by which the GPU's copy of it is found.
        if (pack && (!pack_.value || pack->hash != pack_.value->hash))
            pack_.value = std::make_shared<surface::Pack>(*std::move(pack));
    }
    return pack_.report.failed() ? nullptr : pack_.value;
}

void ShowReader::add_pack(scene::Scene& scene, ParsedScene& reading) {
    scene.pack = read_pack(scene.pack_folder);
    reading.report.append(pack_.report);
    reading.files.merge(pack_.files);
}

void ShowReader::add_identity(scene::Scene& scene, ParsedScene& reading) {
    const Path file = scene.pack_folder / "identity.json";
    if (file != identity_.source || identity_.files.changed()) {
        identity_ = {.source = file};
        identity_.files.note(file);
        identity_.value = read_saved(show_, file, repair_policy_, identity_.report, surface::Identity::read)
                              .value_or(surface::Identity{});
        repair_policy_ = std::min(repair_policy_, RepairPolicy::good_copy);
    }
    reading.report.append(identity_.report);
    reading.files.merge(identity_.files);
    scene.identity = identity_.value;
    if (scene.pack) scene.identity.warn_of_lost_layers(file, *scene.pack, reading.report);
}

}  // namespace limn::engine
