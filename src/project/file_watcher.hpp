#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "platform/file_stamps.hpp"

namespace limn::project {

/// Compares files' stamps ten times a second, on a thread of its own. For any thread.
class FileWatcher {
public:
    FileWatcher() = default;
    ~FileWatcher();

    /// Replaces the watch of this name. Once any of the files differs from its stamp and has stopped changing, the
    /// watch ends and `on_change` is called on the watcher's thread. It must only post a job.
    void watch(const std::string& name, FileStamps files, std::function<void()> on_change);

private:
    struct Watch {
        FileStamps files;
        std::function<void()> on_change;
    };

    void run();

    std::mutex mutex_;
    std::condition_variable closed_;
    bool is_closed_ = false;
    std::map<std::string, std::shared_ptr<const Watch>> watches_;
    std::thread thread_{&FileWatcher::run, this};
};

}  // namespace limn::project
