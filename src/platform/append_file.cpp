#include "platform/append_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tuple>

#include "platform/sync.hpp"

namespace limn {

Result<> append_file(const Path& path, std::string_view bytes) {
    // Without O_NONBLOCK, opening a named pipe would wait for a reader.
    const FileDescriptor file(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NONBLOCK));
    struct stat before{};
    if (!file || ::fstat(file.get(), &before) != 0) return errno_failure(path, "write it");
    if (file.write(bytes) && sync_file(file)) return {};
    auto failure = errno_failure(path, "write it");
    std::ignore = ::ftruncate(file.get(), before.st_size);
    return failure;
}

}  // namespace limn
