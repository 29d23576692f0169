#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

/// Every error here begins with the file's path.
namespace limn {

using Path = std::filesystem::path;

[[nodiscard]] bool path_exists(const Path& path);

[[nodiscard]] Result<std::string> read_file(const Path& path, std::size_t max_bytes);

/// A UTF-8 file, without its byte order mark.
[[nodiscard]] Result<std::string> read_text(const Path& path, std::size_t max_bytes);

/// The one way that limn writes a file: after a power cut it is whole, old or new. Makes missing folders.
/// `mode` is for a new file, before the umask.
[[nodiscard]] Result<> write_file(const Path& path, std::string_view bytes, unsigned mode = 0666);

/// Sorted. None if it is no folder.
[[nodiscard]] std::vector<Path> entries_of(const Path& folder);

/// Removes all but the `max` newest entries of a folder, as far as it can.
void keep_newest(const Path& folder, std::size_t max);

/// The error in errno, as "path: cannot <action>: <cause>".
[[nodiscard]] std::unexpected<Error> errno_failure(const Path& path, std::string_view action);

/// Owns a POSIX file descriptor.
class FileDescriptor {
public:
    explicit FileDescriptor(int fd = -1) : fd_(fd) {}
    FileDescriptor(FileDescriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
    FileDescriptor& operator=(FileDescriptor&& other) noexcept {
        std::swap(fd_, other.fd_);
        return *this;
    }
    ~FileDescriptor();

    [[nodiscard]] int get() const { return fd_; }
    explicit operator bool() const { return fd_ >= 0; }

    /// Writes all of `bytes`. On false, errno says why not.
    [[nodiscard]] bool write(std::string_view bytes) const;

private:
    int fd_;
};

}  // namespace limn
