#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "platform/files.hpp"

/// Files that are too large to read or write in one piece. Every error here begins with the file's path.
namespace limn {

/// A regular file that is open for reading. It stays readable if it is removed or another is moved into its place.
/// Any thread may use it.
class InputFile {
public:
    struct Status {
        bool operator==(const Status&) const = default;

        std::uint64_t inode = 0;
        std::uint64_t bytes = 0;
        std::int64_t modified_ns = 0;
        std::int64_t changed_ns = 0;
    };

    [[nodiscard]] static Result<InputFile> open(const Path& path);

    /// The path that it was opened by.
    [[nodiscard]] const Path& path() const { return path_; }
    /// Describes the open file as it is now, whatever its path now leads to.
    [[nodiscard]] Status status() const;
    /// Returns how many bytes were read, which is fewer than `out` holds only at the end of the file.
    [[nodiscard]] Result<std::size_t> read_at(std::uint64_t offset, std::span<char> out) const;
    /// Makes all later reads come from `other`. The switch is atomic, so other threads may be reading.
    [[nodiscard]] Result<> redirect_to(const InputFile& other) const;

private:
    friend class PendingFile;

    Path path_;
    FileDescriptor descriptor_;
};

/// A file that is written under a temporary name. It is removed at the end of its life, unless it was committed.
class PendingFile {
public:
    explicit PendingFile(Path path);
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile();

    /// Creates the empty temporary file, and any missing folders. Call it first.
    [[nodiscard]] Result<> create();
    /// Shares the disk blocks of `source`. Returns false, and leaves the file empty, if the file system cannot.
    [[nodiscard]] bool reflink(const InputFile& source);
    [[nodiscard]] Result<> append(std::string_view bytes);
    /// Syncs the file and renames it, so that after a power cut it is either whole or absent.
    [[nodiscard]] Result<> commit();

    [[nodiscard]] const Path& temporary_path() const { return temporary_; }

private:
    Path path_;
    Path temporary_;
    FileDescriptor descriptor_;
    std::size_t unsynced_bytes_ = 0;
};

}  // namespace limn
