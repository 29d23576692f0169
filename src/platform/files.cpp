#include "platform/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <set>
#include <system_error>
#include <vector>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "platform/missing_file.hpp"
#include "platform/sync.hpp"

namespace limn {
namespace {

std::string in_units(std::size_t bytes) {
    return bytes >= limits::megabyte ? fmt::format("{} MB", bytes / limits::megabyte)
                                     : fmt::format("{} KB", bytes / 1024);
}

Path folder_of(const Path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

/// A file that is being written is NAME.limn-PID-SERIAL.tmp.
constexpr std::string_view temporary_mark = ".limn-";

bool is_abandoned_temporary(const Path& file) {
    const std::string tag = file.stem().extension();
    if (file.extension() != ".tmp" || !tag.starts_with(temporary_mark)) return false;
    const auto writer = static_cast<pid_t>(std::strtol(&tag[temporary_mark.size()], nullptr, 10));
    if (writer <= 0) return false;
    // After a power cut, another process may have the writer's pid.
    std::error_code ignored;
    const auto long_ago = std::filesystem::file_time_type::clock::now() - std::chrono::minutes(10);
    return (::kill(writer, 0) != 0 && errno == ESRCH) || std::filesystem::last_write_time(file, ignored) < long_ago;
}

/// Removes what writers that were killed have left. A folder may be large, so it is not listed at every write.
void sweep_once(const Path& folder) {
    constexpr std::size_t max_remembered = 64;
    static std::mutex mutex;
    static std::set<Path> swept;
    {
        const std::scoped_lock lock(mutex);
        if (swept.size() == max_remembered) swept.clear();
        if (!swept.insert(folder).second) return;
    }
    for (const Path& entry : entries_of(folder)) {
        if (is_abandoned_temporary(entry)) ::unlink(entry.c_str());
    }
}

}  // namespace

FileDescriptor::~FileDescriptor() {
    if (fd_ >= 0) ::close(fd_);
}

bool FileDescriptor::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(fd_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(written);
    }
    return true;
}

std::unexpected<Error> errno_failure(const Path& path, std::string_view action) {
    const int cause = errno;
    return fail(cause == ENOENT ? Code::not_found : Code::system, "{}: cannot {}: {}{}", path.string(), action,
                std::generic_category().message(cause), cause == ENOENT ? hint_for_missing(path) : "");
}

bool path_exists(const Path& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored);
}

Result<std::string> read_file(const Path& path, std::size_t max_bytes) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const FileDescriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status{};
    if (!file || ::fstat(file.get(), &status) != 0) return errno_failure(path, "read it");
    if (!S_ISREG(status.st_mode)) {
        return fail(Code::invalid, "{}: is {}, not a file", path.string(),
                    S_ISDIR(status.st_mode) ? "a folder" : "a device or pipe");
    }
    if (std::cmp_greater(status.st_size, max_bytes)) {
        return fail(Code::too_large, "{}: is {} bytes, over the limit of {}", path.string(), status.st_size,
                    in_units(max_bytes));
    }
    std::string bytes(status.st_size, '\0');
    std::size_t filled = 0;
    while (filled < bytes.size()) {
        const ssize_t count = ::read(file.get(), &bytes[filled], bytes.size() - filled);
        if (count < 0 && errno != EINTR) return errno_failure(path, "read it");
        if (count == 0) bytes.resize(filled);
        if (count > 0) filled += count;
    }
    return bytes;
}

Result<std::string> read_text(const Path& path, std::size_t max_bytes) {
    const std::string text = LIMN_TRY(read_file(path, max_bytes));
    if (text.contains('\0')) {
        return fail(Code::invalid, "{}: is not UTF-8 text (is it UTF-16?); save it as UTF-8", path.string());
    }
    return std::string(without_byte_order_mark(text));
}

Result<> write_file(const Path& path, std::string_view bytes, unsigned mode) {
    const Path folder = folder_of(path);
    std::error_code problem;
    std::filesystem::create_directories(folder, problem);
    if (problem) return fail(Code::system, "{}: cannot make its folder: {}", path.string(), problem.message());

    sweep_once(folder);
    static std::atomic<unsigned> serial;
    const Path temporary = fmt::format("{}{}{}-{}.tmp", path.string(), temporary_mark, ::getpid(), serial++);
    const FileDescriptor file(::open(temporary.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode));
    if (!file || !file.write(bytes) || !sync_file(file) || ::rename(temporary.c_str(), path.c_str()) != 0) {
        auto failure = errno_failure(path, "write it");
        ::unlink(temporary.c_str());
        return failure;
    }
    sync_folder_of(path);
    return {};
}

std::vector<Path> entries_of(const Path& folder) {
    std::error_code ignored;
    std::vector<Path> entries;
    for (std::filesystem::directory_iterator next(folder, ignored), end; next != end; next.increment(ignored))
        entries.push_back(*next);
    std::ranges::sort(entries);
    return entries;
}

void keep_newest(const Path& folder, std::size_t max) {
    std::error_code ignored;
    std::vector<std::pair<std::filesystem::file_time_type, Path>> entries;
    for (const Path& entry : entries_of(folder))
        entries.emplace_back(std::filesystem::last_write_time(entry, ignored), entry);
    std::ranges::sort(entries, std::greater<>());
    for (std::size_t i = max; i < entries.size(); ++i) std::filesystem::remove_all(entries[i].second, ignored);
}

}  // namespace limn
