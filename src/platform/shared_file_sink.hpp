#pragma once

#include <fcntl.h>
#include <spdlog/sinks/base_sink.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <mutex>

#include "platform/files.hpp"

namespace limn::log {

/// Appends to a file that other processes append to as well, and that becomes FILE.1 when it is full. spdlog's own
/// rotating sink is for one process. The file is opened for each line, so it may be moved or deleted at any time.
class SharedFileSink final : public spdlog::sinks::base_sink<std::mutex> {
public:
    explicit SharedFileSink(Path path) : path_(std::move(path)) {}

private:
    static constexpr std::size_t max_file_bytes = std::size_t{4} << 20;
    static constexpr std::size_t max_text_bytes = std::size_t{64} << 10;

    void sink_it_(const spdlog::details::log_msg& whole) override {
        spdlog::details::log_msg message = whole;
        message.payload = {whole.payload.data(), std::min(whole.payload.size(), max_text_bytes)};
        spdlog::memory_buf_t line;
        formatter_->format(message, line);
        const Result<> written = append({line.data(), line.size()});
        if (!written && !is_failing_) fmt::println(stderr, "warning: {}; the log is not kept", written.error().message);
        is_failing_ = !written;
    }

    void flush_() override {}

    [[nodiscard]] Result<> append(std::string_view line) const {
        std::error_code reported_by_open;
        std::filesystem::create_directories(path_.parent_path(), reported_by_open);
        while (true) {
            const FileDescriptor file(
                ::open(path_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666));
            struct stat held{};
            struct stat named{};
            if (!file || ::flock(file.get(), LOCK_EX) != 0 || ::fstat(file.get(), &held) != 0)
                return errno_failure(path_, "open it");
            const bool was_rotated = ::stat(path_.c_str(), &named) != 0 || named.st_ino != held.st_ino;
            if (was_rotated) continue;
            if (static_cast<std::size_t>(held.st_size) + line.size() <= max_file_bytes)
                return file.write(line) ? Result<>() : errno_failure(path_, "write it");
            if (::rename(path_.c_str(), (path_.string() + ".1").c_str()) != 0) return errno_failure(path_, "rotate it");
        }
    }

    Path path_;
    bool is_failing_ = false;
};

}  // namespace limn::log
