#include "platform/sync.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <tuple>

namespace limn {

bool sync_file(const FileDescriptor& file) {
#ifdef __APPLE__
    // On macOS, fsync leaves the data in the drive's cache, which may write the rename first. Network file systems
    // refuse F_FULLFSYNC, with errors that differ between them, and there fsync is all that can be had.
    if (::fcntl(file.get(), F_FULLFSYNC) == 0) return true;
    if (errno == EIO || errno == ENOSPC || errno == EDQUOT) return false;
#endif
    return ::fsync(file.get()) == 0;
}

void sync_folder_of(const Path& file) {
    const Path folder = file.has_parent_path() ? file.parent_path() : ".";
    if (const FileDescriptor opened(::open(folder.c_str(), O_RDONLY | O_CLOEXEC)); opened)
        std::ignore = sync_file(opened);
}

}  // namespace limn
