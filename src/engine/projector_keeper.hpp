#pragma once

#include <future>

#include "engine/job_queue.hpp"
#include "pjlink/projector.hpp"
#include "project/file_watcher.hpp"
#include "show/playlist_runner.hpp"
#include "state/async_writer.hpp"
#include "state/power_memory_file.hpp"

namespace limn::engine {

/// Follows projectors.json, and polls and switches its projectors by the playlist's hours. For the control thread,
/// which it never blocks.
class ProjectorKeeper {
public:
    struct Parts {
        const project::ShowFolder& folder;
        const show::PlaylistRunner& playlist;
        EventLoop& control;
        project::FileWatcher& watcher;
        state::AsyncWriter& writer;
        /// Without this, nothing is sent to any projector.
        bool may_connect = false;
        std::function<void()> on_change;
    };

    /// Makes the new list from the one that the file has now. It is called on the keeper's own thread.
    using Edit = std::function<Result<pjlink::ProjectorList>(const pjlink::ProjectorList&)>;

    explicit ProjectorKeeper(Parts parts) : parts_(std::move(parts)), queue_(parts_.control) {}

    /// Call it once the playlist has been restored, and from then on `tick` several times a second.
    void begin();
    void tick(Instant now);

    [[nodiscard]] const pjlink::ProjectorList& list() const { return list_; }
    /// `id` is one of the list's.
    [[nodiscard]] const pjlink::PowerPolicy& policy(const std::string& id) const { return units_.at(id).policy; }
    /// Why the file does not load. The last good list is then in force.
    [[nodiscard]] const std::optional<std::string>& file_error() const { return file_error_; }
    /// Whether the hours want the projectors on. Nothing if there are no hours.
    [[nodiscard]] std::optional<bool> is_lit() const { return is_lit_; }

    /// Writes the file, and answers once the new list is in force.
    void edit(Edit change, std::function<void(Result<>)> done);
    [[nodiscard]] Result<> switch_power(const std::string& id, bool is_on, Instant now);

private:
    struct Unit {
        pjlink::PowerPolicy policy;
        std::future<pjlink::PollResult> poll;
    };

    struct Reading {
        pjlink::ProjectorList list;
        std::optional<std::string> error;
        FileStamps files;
    };

    /// For the keeper's own thread.
    [[nodiscard]] Reading read();
    void reload(std::function<void()> done);
    void take(const Reading& reading);
    void save_memories(Instant now);

    Parts parts_;
    pjlink::ProjectorList list_;
    std::optional<std::string> file_error_;
    std::optional<bool> is_lit_;
    std::map<std::string, Unit> units_;
    /// As they were last written, or as the engine before this one left them.
    state::PowerMemories saved_;
    Instant save_due_{};
    /// Only the queue's thread uses it.
    std::optional<pjlink::ProjectorList> last_good_;
    JobQueue queue_;
};

}  // namespace limn::engine
