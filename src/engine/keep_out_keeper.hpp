#pragma once

#include <set>

#include "platform/event_loop.hpp"
#include "platform/work_queue.hpp"
#include "project/file_watcher.hpp"
#include "project/saved_file.hpp"
#include "render/keep_out.hpp"

namespace limn::engine {

/// The keep-out that is in force.
struct KeepOutState {
    /// These two are null if there is none, or if it cannot be used.
    std::shared_ptr<const Image> mask;
    std::shared_ptr<const render::KeepOut> on_gpu;
    /// Of the mask. It is empty only if there is no file.
    std::string hash;
    /// Why it cannot be used. The outputs then stay dark.
    std::optional<std::string> fault;
};

/// Keeps keep-out.png and the outputs in step, whichever of them changes. For the control thread.
class KeepOutKeeper {
public:
    struct Parts {
        gpu::Device& device;
        const project::ShowFolder& folder;
        project::RepairPolicy policy;
        EventLoop& control;
        project::FileWatcher& watcher;
        std::function<void()> on_change;
    };

    /// Reads the file, so that no frame is drawn without it. It does not use the watcher yet.
    explicit KeepOutKeeper(Parts parts);

    /// Reads the file again whenever it changes.
    void follow_file();

    [[nodiscard]] const KeepOutState& state() const { return state_; }

    /// Puts a picture file's bytes in force and saves them, or with nothing removes the keep-out. With `base_hash`, it
    /// is refused if the keep-out has changed since. `done` is called once it is in force.
    void set(std::optional<std::string> file, std::optional<std::string> base_hash, std::function<void(Result<>)> done);

private:
    [[nodiscard]] KeepOutState state_of(std::optional<Image> grey) const;
    /// Brings `latest_` up to date, if the file has changed or a misnamed one has come or gone.
    void read_if_changed();
    void read(project::RepairPolicy policy);
    Result<> replace(const std::optional<std::string>& file, const std::optional<std::string>& base_hash);
    void take(const KeepOutState& state);

    Parts parts_;
    KeepOutState state_;
    // Only the queue's thread uses these, once the engine has started.
    KeepOutState latest_;
    FileStamps stamp_;
    std::set<Path> misnamed_;
    /// It has a thread of its own, so that it never waits behind an upload or a picture.
    WorkQueue queue_;
};

}  // namespace limn::engine
