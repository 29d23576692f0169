#include "engine/show_files.hpp"

#include "platform/log.hpp"
#include "project/cue_file.hpp"
#include "project/look_folder.hpp"
#include "project/playlist_file.hpp"

namespace limn::engine {

FromFiles<show::ArmedCues> read_cues(project::ShowReader& reader, const show::CueList& last_good,
                                     const Path& pack_in_use, bool has_two_legs) {
    FileStamps files;
    Report report;
    show::CueList list = project::read_cue_file(files.note(reader.show().cues()), report).value_or(last_good);
    report.log();
    for (const std::string& name : list.looks()) files.note(project::LookFolder(reader.show()).file(name));
    FromFiles<show::FrozenLooks> looks = freeze_looks(reader, list.looks(), pack_in_use);
    // With two legs, an edit of an effect or the pack is design's alone.
    if (!has_two_legs) files.merge(looks.files);
    return {{std::move(list), std::move(looks.value)}, files};
}

void ShowFiles::begin(FileStamps cue_files, const FileStamps& playlist_files) {
    watch_cues(std::move(cue_files));
    watch_playlist(playlist_files);
    follow_times();
}

void ShowFiles::freeze_looks(std::vector<std::string> names, const show::LookPtr& promoted,
                             std::function<void(show::FrozenLooks)> done) {
    const auto promote = promoted ? std::optional(Promote{scene_of(promoted), unix_ms()}) : std::nullopt;
    parts_.queue.run([&loader = parts_.loader, names = std::move(names), pack = parts_.pack_in_use(),
                      promote] { return engine::freeze_looks(loader.reader(), names, pack, promote).value; },
                     std::move(done));
}

void ShowFiles::freeze_playlist(std::function<void(Result<show::ArmedPlaylist>)> done) {
    read_playlist(parts_.queue, parts_.loader.reader(), std::move(done));
}

void ShowFiles::inspect_playlist(std::function<void(Result<show::ArmedPlaylist>)> done) {
    read_playlist(parts_.bulk, bulk_reader_, std::move(done));
}

void ShowFiles::read_playlist(JobQueue& queue, project::ShowReader& reader,
                              std::function<void(Result<show::ArmedPlaylist>)> done) {
    queue.run([&reader, file = parts_.playlist_file,
               pack = parts_.pack_in_use()] { return engine::freeze_playlist(reader, file, pack); },
              [this, done = std::move(done)](const FromFiles<Result<show::ArmedPlaylist>>& read) {
                  watch_playlist(read.files);
                  done(read.value);
              });
}

void ShowFiles::load(show::LookPtr look, std::function<void(Result<show::LookPtr>)> done) {
    parts_.queue.run([&loader = parts_.loader, look = std::move(look)] { return loader.load(look); }, std::move(done));
}

void ShowFiles::watch_cues(FileStamps files) {
    parts_.watcher.watch("cues", std::move(files), [this] { parts_.control.post([this] { reload_cues([] {}); }); });
}

void ShowFiles::reload_cues(std::function<void()> done) {
    const bool has_two_legs = parts_.show.switcher().has_two_legs();
    parts_.queue.run([&loader = parts_.loader, last_good = parts_.show.cues().list(), pack = parts_.pack_in_use(),
                      has_two_legs] { return read_cues(loader.reader(), last_good, pack, has_two_legs); },
                     [this, done = std::move(done)](const FromFiles<show::ArmedCues>& read) {
                         watch_cues(read.files);
                         parts_.show.cues().set(read.value);
                         done();
                     });
}

void ShowFiles::save_cues(const show::CueList& list, std::function<void(Result<>)> done) {
    parts_.queue.run(
        [folder = parts_.folder, list] { return folder.replace(folder.cues(), project::cue_file_text(list)); },
        [this, done = std::move(done)](const Result<>& saved) {
            if (saved) {
                reload_cues([done] { done({}); });
            } else {
                done(saved);
            }
        });
}

void ShowFiles::watch_playlist(const FileStamps& files) {
    parts_.watcher.watch("playlist", files, [this, files] {
        parts_.control.post([this, now = files.refreshed()] {
            watch_playlist(now);
            parts_.on_playlist_saved();
            // With one leg, what plays is whatever the files say.
            if (!parts_.show.switcher().has_two_legs() && parts_.show.playlist().progress().armed)
                parts_.show.playlist().reload();
            follow_times();
        });
    });
}

void ShowFiles::follow_times() {
    if (!parts_.show.switcher().has_two_legs() || !parts_.show.playlist().progress().armed) return;
    const auto read = [file = parts_.playlist_file]() -> Result<show::Playlist> {
        Report warnings;
        const std::string text = LIMN_TRY(read_text(file, limits::json_bytes));
        return project::parse_playlist(text, file, warnings);
    };
    parts_.queue.run(read, [&runner = parts_.show.playlist()](const Result<show::Playlist>& saved) {
        const auto armed = runner.progress().armed;
        if (!saved) {
            log::warning("the playlist keeps its hours, since its file cannot be read: " + saved.error().message);
        } else if (auto corrected = armed ? project::with_times_of(*saved, armed->playlist) : std::nullopt) {
            runner.correct_times(*std::move(corrected));
        }
    });
}

void ShowFiles::reopen_overwritten_media() {
    if (std::exchange(is_checking_media_, true)) return;
    parts_.queue.run(
        [&loader = parts_.loader, looks = parts_.show.loaded_looks()] { return loader.reopen_overwritten(looks); },
        [this](const std::vector<show::LookPtr>& reopened) {
            is_checking_media_ = false;
            for (const show::LookPtr& look : reopened) parts_.show.refresh(look);
        });
}

}  // namespace limn::engine
