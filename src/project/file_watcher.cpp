#include "project/file_watcher.hpp"

namespace limn::project {

FileWatcher::~FileWatcher() {
    std::unique_lock lock(mutex_);
    is_closed_ = true;
    lock.unlock();
    closed_.notify_one();
    thread_.join();
}

void FileWatcher::watch(const std::string& name, FileStamps files, std::function<void()> on_change) {
    auto watch = std::make_shared<Watch>(std::move(files), std::move(on_change));
    const std::scoped_lock lock(mutex_);
    watches_[name] = std::move(watch);
}

void FileWatcher::run() {
    std::unique_lock lock(mutex_);
    while (!closed_.wait_for(lock, std::chrono::milliseconds(100), [this] { return is_closed_; })) {
        for (const auto& [name, watch] : std::map(watches_)) {
            lock.unlock();
            const bool has_changed = watch->files.changed();
            if (has_changed) watch->files.wait_until_quiet();
            lock.lock();
            // A watch that was replaced meanwhile has newer stamps, which the next round compares.
            if (!has_changed || watches_[name] != watch) continue;
            watches_.erase(name);
            watch->on_change();
        }
    }
}

}  // namespace limn::project
