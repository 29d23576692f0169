#include "engine/look_loader.hpp"

#include "formats/picture_folder.hpp"
#include "platform/log.hpp"
#include "platform/work_queue.hpp"
#include "project/look_folder.hpp"
#include "project/playlist_file.hpp"

namespace limn::engine {
namespace {

/// Whether the two have the same version of each effect and pack that they share. After a pull or a refused edit, the
/// files differ from design.
bool agrees_with(const scene::Scene& look, const scene::Scene& promoted) {
    if (look.pack_folder == promoted.pack_folder && (look.pack != promoted.pack || look.identity != promoted.identity))
        return false;
    std::map<std::string_view, const scene::Effect*> effects;
    for (const scene::Binding& binding : promoted.bindings) {
        if (binding.effect->kind != scene::Effect::Kind::in_scene) effects[binding.effect->name] = binding.effect.get();
    }
    return std::ranges::all_of(look.bindings, [&](const scene::Binding& binding) {
        const scene::Effect& own = *binding.effect;
        const auto other = own.kind == scene::Effect::Kind::in_scene ? effects.end() : effects.find(own.name);
        return other == effects.end() || (own.wgsl->hash() == other->second->wgsl->hash() &&
                                          own.descriptor_text == other->second->descriptor_text);
    });
}

}  // namespace

FromFiles<show::FrozenLooks> freeze_looks(project::ShowReader& reader, std::span<const std::string> names,
                                          const Path& pack_in_use, const std::optional<Promote>& promote) {
    const project::LookFolder folder(reader.show());
    FromFiles<show::FrozenLooks> frozen;
    for (const std::string& name : names) {
        WorkQueue::note_progress();
        const auto [parsed, overrides] = folder.read(name, reader, pack_in_use);
        frozen.files.merge(parsed.files);
        Result<show::LookPtr>& look = frozen.value[name];
        if (parsed.state != project::ParsedScene::State::whole) {
            look = fail(path_exists(folder.file(name)) ? Code::invalid : Code::not_found, "{}", parsed.report.text());
        } else if (promote &&
                   (parsed.files.has_change_after(promote->asked_ms) || !agrees_with(*parsed.scene, *promote->scene))) {
            look = fail(Code::overtaken, "the files of {} hold work that was not promoted, so it stays as it was",
                        quote(name));
        } else {
            parsed.report.log();
            look = state::freeze(parsed.scene, overrides);
        }
    }
    return frozen;
}

FromFiles<Result<show::ArmedPlaylist>> freeze_playlist(project::ShowReader& reader, const Path& file,
                                                       const Path& pack_in_use) {
    FileStamps files;
    Report report;
    Result<show::Playlist> playlist = project::read_playlist(files.note(file), report);
    report.log();
    if (!playlist) return {std::unexpected(playlist.error()), files};
    FromFiles<show::FrozenLooks> looks = freeze_looks(reader, playlist->looks(), pack_in_use);
    files.merge(looks.files);
    return {show::ArmedPlaylist{*std::move(playlist), std::move(looks.value)}, files};
}

std::vector<show::LookPtr> LookLoader::reopen_overwritten(const std::vector<show::LookPtr>& looks) {
    FileStamps overwritten;
    std::map<std::string, show::LookPtr> affected;
    for (const show::LookPtr& look : looks) {
        for (const auto& [path, media] : scene_of(look)->media) {
            if (!media || !media->was_overwritten()) continue;
            note_clip(path, overwritten);
            affected[look->id] = look;
        }
    }
    if (affected.empty()) last_tried_ = {};
    if (std::exchange(last_seen_, overwritten) != overwritten || std::exchange(last_tried_, overwritten) == overwritten)
        return {};
    std::vector<show::LookPtr> reopened;
    for (const auto& [id, look] : affected) {
        const Result<show::LookPtr> loaded = load(look);
        if (loaded) reopened.push_back(*loaded);
        log::warning("a media file that had no kept copy was overwritten; " +
                     (loaded ? "live plays its new content" : loaded.error().message));
    }
    return reopened;
}

}  // namespace limn::engine
