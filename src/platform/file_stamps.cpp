#include "platform/file_stamps.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "base/clock.hpp"

namespace limn {
namespace {

std::int64_t nanoseconds(const timespec& time) {
    return (std::int64_t{time.tv_sec} * 1'000'000'000) + time.tv_nsec;
}

std::array<std::int64_t, 4> stamp_of(const char* path) {
    struct stat status{};
    if (::stat(path, &status) != 0) return {};
    const auto inode = static_cast<std::int64_t>(status.st_ino);
#ifdef __APPLE__
    return {inode, status.st_size, nanoseconds(status.st_mtimespec), nanoseconds(status.st_ctimespec)};
#else
    return {inode, status.st_size, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim)};
#endif
}

}  // namespace

Path FileStamps::note(const Path& path) {
    stamps_.try_emplace(path.string(), stamp_of(path.c_str()));
    return path;
}

void FileStamps::renew(const Path& path) {
    stamps_[path.string()] = stamp_of(path.c_str());
}

void FileStamps::merge(const FileStamps& other) {
    stamps_.insert(other.stamps_.begin(), other.stamps_.end());
}

void FileStamps::wait_until_quiet() const {
    constexpr std::chrono::milliseconds quiet{50};
    for (int round = 0; round < 10; ++round) {
        const FileStamps before = refreshed();
        std::this_thread::sleep_for(quiet);
        if (!before.changed()) return;
    }
}

bool FileStamps::has_change_after(std::int64_t since_ms) const {
    return std::ranges::any_of(stamps_, [since_ms, now_ms = unix_ms()](const auto& entry) {
        const std::int64_t changed_ms = entry.second.back() / 1'000'000;
        return changed_ms > since_ms && changed_ms <= now_ms;
    });
}

FileStamps FileStamps::refreshed() const {
    FileStamps now = *this;
    for (auto& [path, stamp] : now.stamps_) stamp = stamp_of(path.c_str());
    return now;
}

}  // namespace limn
