#include "platform/open_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <sys/clonefile.h>
#else
#include <linux/fs.h>
#include <sys/ioctl.h>
#endif

#include <atomic>
#include <cerrno>
#include <system_error>
#include <utility>

#include "base/limits.hpp"
#include "platform/sync.hpp"

namespace limn {

Result<InputFile> InputFile::open(const Path& path) {
    // The type is checked first, since merely opening a device can act on it.
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0) return errno_failure(path, "read it");
    if (!S_ISREG(status.st_mode)) return fail(Code::invalid, "{}: is not a file", path.string());
    InputFile file;
    file.path_ = path;
    // If a pipe has just taken the file's place, O_NONBLOCK keeps this from waiting for its writer.
    file.descriptor_ = FileDescriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!file.descriptor_) return errno_failure(path, "read it");
    return file;
}

InputFile::Status InputFile::status() const {
    struct stat status{};
    if (::fstat(descriptor_.get(), &status) != 0) return {};
    const auto in_ns = [](const timespec& time) { return (std::int64_t{time.tv_sec} * 1'000'000'000) + time.tv_nsec; };
    const auto bytes = static_cast<std::uint64_t>(status.st_size);
#ifdef __APPLE__
    return {status.st_ino, bytes, in_ns(status.st_mtimespec), in_ns(status.st_ctimespec)};
#else
    return {status.st_ino, bytes, in_ns(status.st_mtim), in_ns(status.st_ctim)};
#endif
}

Result<std::size_t> InputFile::read_at(std::uint64_t offset, std::span<char> out) const {
    std::size_t filled = 0;
    while (filled < out.size()) {
        const ssize_t count =
            ::pread(descriptor_.get(), &out[filled], out.size() - filled, static_cast<off_t>(offset + filled));
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return errno_failure(path_, "read it");
        if (count > 0) filled += count;
    }
    return filled;
}

Result<> InputFile::redirect_to(const InputFile& other) const {
#ifdef __APPLE__
    const bool is_done = ::dup2(other.descriptor_.get(), descriptor_.get()) >= 0;
    if (is_done) ::fcntl(descriptor_.get(), F_SETFD, FD_CLOEXEC);
#else
    const bool is_done = ::dup3(other.descriptor_.get(), descriptor_.get(), O_CLOEXEC) >= 0;
#endif
    if (!is_done) return errno_failure(other.path_, "read it");
    return {};
}

PendingFile::PendingFile(Path path) : path_(std::move(path)) {
    // write_file() removes files with such names once their writer has died.
    static std::atomic<unsigned> serial;
    temporary_ = fmt::format("{}.limn-{}-{}.tmp", path_.string(), ::getpid(), serial++);
}

PendingFile::~PendingFile() {
    if (descriptor_) ::unlink(temporary_.c_str());
}

Result<> PendingFile::create() {
    std::error_code problem;
    if (path_.has_parent_path()) std::filesystem::create_directories(path_.parent_path(), problem);
    if (problem) return fail(Code::system, "{}: cannot make its folder: {}", path_.string(), problem.message());
    descriptor_ = FileDescriptor(::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (!descriptor_) return errno_failure(path_, "write it");
    return {};
}

bool PendingFile::reflink(const InputFile& source) {
#ifdef __APPLE__
    // A clone can only be a new file.
    ::unlink(temporary_.c_str());
    const bool is_cloned = ::fclonefileat(source.descriptor_.get(), AT_FDCWD, temporary_.c_str(), 0) == 0;
    const int flags = is_cloned ? O_RDONLY : O_WRONLY | O_CREAT;
    descriptor_ = FileDescriptor(::open(temporary_.c_str(), flags | O_CLOEXEC, 0666));
    return is_cloned;
#else
    return ::ioctl(descriptor_.get(), FICLONE, source.descriptor_.get()) == 0;
#endif
}

Result<> PendingFile::append(std::string_view bytes) {
    // Syncing along the way keeps any one call short, even for a file of gigabytes.
    constexpr std::size_t max_unsynced = 64 * limits::megabyte;
    if (!descriptor_.write(bytes)) return errno_failure(path_, "write it");
    unsynced_bytes_ += bytes.size();
    if (unsynced_bytes_ < max_unsynced) return {};
    unsynced_bytes_ = 0;
    if (!sync_file(descriptor_)) return errno_failure(path_, "write it");
    return {};
}

Result<> PendingFile::commit() {
    if (!sync_file(descriptor_) || ::rename(temporary_.c_str(), path_.c_str()) != 0)
        return errno_failure(path_, "write it");
    descriptor_ = FileDescriptor();
    sync_folder_of(path_);
    return {};
}

}  // namespace limn
