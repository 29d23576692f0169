#pragma once

#include <memory>
#include <mutex>

#include "platform/folder_lock.hpp"

namespace limn::project {

/// Keeps other engines out of a show. The lock is on the show's folder itself, so deleting a file cannot break it.
class ShowLock {
public:
    /// Fails if another engine holds it. A read-only folder has nothing to guard: that warns, and gives null.
    [[nodiscard]] static Result<std::shared_ptr<ShowLock>> take(const Path& root);

    ShowLock(Path root, FolderLock lock) : root_(std::move(root)), lock_(std::move(lock)) {}

    /// If another folder has been put in the show's place, locks that one. It fails while another engine holds that.
    /// For any thread.
    [[nodiscard]] Result<> renew();

private:
    Path root_;
    std::mutex mutex_;
    FolderLock lock_;
};

}  // namespace limn::project
