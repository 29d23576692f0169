#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

#include "platform/files.hpp"

namespace limn {

/// The files that something was built from, as they were just before each was read. A missing file counts too,
/// since its arrival is a change. Comparing stamps sees every way of saving, through links and on any disk.
class FileStamps {
public:
    /// Returns `path`. Call it before reading the file, so that a save during the read shows as a change.
    Path note(const Path& path);
    /// Takes a file as it is now, after writing it ourselves.
    void renew(const Path& path);
    void merge(const FileStamps& other);

    /// The same files, as they are now.
    [[nodiscard]] FileStamps refreshed() const;
    [[nodiscard]] bool changed() const { return refreshed() != *this; }

    /// Sleeps, for half a second at most, until the files stop changing: a save is often several steps.
    void wait_until_quiet() const;

    /// Whether any was last changed after this time, in Unix milliseconds. A time in the future does not count.
    [[nodiscard]] bool has_change_after(std::int64_t since_ms) const;

    bool operator==(const FileStamps&) const = default;

private:
    using Stamp = std::array<std::int64_t, 4>;
    std::map<std::string, Stamp> stamps_;
};

}  // namespace limn
