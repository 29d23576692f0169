#pragma once

#include "engine/job_queue.hpp"
#include "engine/look_loader.hpp"
#include "project/file_watcher.hpp"
#include "show/show.hpp"

namespace limn::engine {

/// Brings looks, the playlist and the cues from the author's files to the show, on the show's own queue. For the
/// control thread.
class ShowFiles {
public:
    struct Parts {
        show::Show& show;
        LookLoader& loader;
        JobQueue& queue;
        JobQueue& bulk;
        EventLoop& control;
        project::FileWatcher& watcher;
        project::ShowFolder folder;
        Path playlist_file;
        /// Design's pack, for a look whose own is none of the show's.
        std::function<Path()> pack_in_use;
        std::function<void()> on_playlist_saved;
    };

    explicit ShowFiles(Parts parts) : parts_(std::move(parts)), bulk_reader_(parts_.folder) {}

    [[nodiscard]] const Path& playlist_file() const { return parts_.playlist_file; }
    /// For the bulk queue's thread.
    [[nodiscard]] project::ShowReader& bulk_reader() { return bulk_reader_; }

    /// Starts to watch the files that the start has read.
    void begin(FileStamps cue_files, const FileStamps& playlist_files);
    /// These three are show::Environment's.
    void freeze_looks(std::vector<std::string> names, const show::LookPtr& promoted,
                      std::function<void(show::FrozenLooks)> done);
    void freeze_playlist(std::function<void(Result<show::ArmedPlaylist>)> done);
    void load(show::LookPtr look, std::function<void(Result<show::LookPtr>)> done);

    /// Reads a playlist that is only to be looked at. That is on the bulk queue, so that no look waits for it.
    void inspect_playlist(std::function<void(Result<show::ArmedPlaylist>)> done);

    /// Writes cues.json, and answers once the new cues are in force.
    void save_cues(const show::CueList& list, std::function<void(Result<>)> done);
    /// Reads cues.json, and answers once its cues are in force.
    void reload_cues(std::function<void()> done);
    /// Call it a few times a second.
    void reopen_overwritten_media();

private:
    void read_playlist(JobQueue& queue, project::ShowReader& reader,
                       std::function<void(Result<show::ArmedPlaylist>)> done);
    void watch_cues(FileStamps files);
    void watch_playlist(const FileStamps& files);
    /// Gives a running playlist the hours, days, place and schedule that its file has now.
    void follow_times();

    Parts parts_;
    project::ShowReader bulk_reader_;
    bool is_checking_media_ = false;
};

/// cues.json with its looks, and the files whose change calls for reading it again. A bad file is logged, and
/// `last_good` stands in for it.
[[nodiscard]] FromFiles<show::ArmedCues> read_cues(project::ShowReader& reader, const show::CueList& last_good,
                                                   const Path& pack_in_use, bool has_two_legs);

}  // namespace limn::engine
