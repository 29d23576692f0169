#pragma once

#include <optional>
#include <utility>

#include "platform/files.hpp"

namespace limn {

/// An exclusive advisory lock on a folder. It is released when this is destroyed or the process dies, and it excludes
/// other threads as well as other processes. On a file system that cannot lock, taking it always succeeds.
class FolderLock {
public:
    /// Never waits. Returns nothing if another holds the lock, and an error if the folder cannot be opened.
    [[nodiscard]] static Result<std::optional<FolderLock>> try_take(const Path& folder);
    /// Waits until the lock is free.
    [[nodiscard]] static Result<FolderLock> take(const Path& folder);

    FolderLock(FolderLock&&) noexcept = default;
    FolderLock& operator=(FolderLock&& other) noexcept {
        std::swap(folder_, other.folder_);
        return *this;
    }
    ~FolderLock();

    /// Whether the folder that is now at this path is the one that was locked.
    [[nodiscard]] bool covers(const Path& folder) const;

private:
    explicit FolderLock(FileDescriptor folder) : folder_(std::move(folder)) {}

    FileDescriptor folder_;
};

/// Whether this process may create files in the folder.
[[nodiscard]] bool is_writable(const Path& folder);

}  // namespace limn
