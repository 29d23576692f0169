#include "engine/look_loader.hpp"

#include "platform/log.hpp"
#include "platform/work_queue.hpp"
#include "project/look_folder.hpp"
#include "project/playlist_file.hpp"

namespace limn::engine {

FromFiles<show::FrozenLooks> freeze_looks(project::ShowReader& reader, std::span<const std::string> names,
                                          const Path& pack_in_use, std::optional<std::int64_t> unchanged_since_ms) {
    const project::LookFolder folder(reader.show());
    FromFiles<show::FrozenLooks> frozen;
    for (const std::string& name : names) {
        WorkQueue::note_progress();
        const auto [parsed, overrides] = folder.read(name, reader, pack_in_use);
        frozen.files.merge(parsed.files);
        Result<show::LookPtr>& look = frozen.value[name];
        if (parsed.state != project::ParsedScene::State::whole) {
            look = fail(path_exists(folder.file(name)) ? Code::invalid : Code::not_found, "{}", parsed.report.text());
        } else if (unchanged_since_ms && parsed.files.has_change_after(*unchanged_since_ms)) {
            look = fail(Code::overtaken, "{} was edited after the promote, so it stays as it was", quote(name));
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
            overwritten.note(path);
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
