#include "platform/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace limn {
namespace {

Result<FileDescriptor> open_folder(const Path& folder) {
    FileDescriptor opened(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!opened) return errno_failure(folder, "open it");
    return opened;
}

}  // namespace

Result<std::optional<FolderLock>> FolderLock::try_take(const Path& folder) {
    FileDescriptor opened = LIMN_TRY(open_folder(folder));
    if (::flock(opened.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return std::nullopt;
    return FolderLock(std::move(opened));
}

Result<FolderLock> FolderLock::take(const Path& folder) {
    FileDescriptor opened = LIMN_TRY(open_folder(folder));
    while (::flock(opened.get(), LOCK_EX) != 0 && errno == EINTR) {
    }
    return FolderLock(std::move(opened));
}

FolderLock::~FolderLock() {
    // Closing is not enough: a child that another thread is starting shares the descriptor for a moment.
    if (folder_) ::flock(folder_.get(), LOCK_UN);
}

bool FolderLock::covers(const Path& folder) const {
    struct stat held{};
    struct stat named{};
    return ::fstat(folder_.get(), &held) == 0 && ::stat(folder.c_str(), &named) == 0 && held.st_dev == named.st_dev &&
           held.st_ino == named.st_ino;
}

bool is_writable(const Path& folder) {
    return ::access(folder.c_str(), W_OK | X_OK) == 0;
}

}  // namespace limn
