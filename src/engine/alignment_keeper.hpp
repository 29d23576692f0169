#pragma once

#include "platform/event_loop.hpp"
#include "project/file_watcher.hpp"
#include "project/show_folder.hpp"
#include "state/async_writer.hpp"
#include "warp/alignment.hpp"

namespace limn::engine {

/// Keeps alignment.json and the output's warp in step, whichever of them changes. For the control thread.
class AlignmentKeeper {
public:
    struct Parts {
        const project::ShowFolder& folder;
        EventLoop& control;
        state::AsyncWriter& writer;
        project::FileWatcher& watcher;
        /// Someone has edited the file.
        std::function<void(warp::Warp)> on_edit;
    };

    explicit AlignmentKeeper(Parts parts) : parts_(std::move(parts)) { stamp_.note(parts_.folder.alignment()); }

    /// Reads the file if it has changed, and again whenever it does.
    void follow_file();
    void note_change(std::shared_ptr<const warp::Warp> warp);
    /// Writes the last change, if there has been one.
    void save();

private:
    [[nodiscard]] std::optional<warp::Warp> read_if_edited();

    Parts parts_;
    std::shared_ptr<const warp::Warp> unsaved_;
    std::uint64_t change_count_ = 0;
    // Only the writer's thread uses these.
    FileStamps stamp_;
    /// The alignment that the file was last known to hold, as text. It tells the engine's own writes from edits.
    std::string known_;
};

}  // namespace limn::engine
