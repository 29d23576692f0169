#include "base/log.hpp"

#include <fcntl.h>
#include <spdlog/async.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/sinks/callback_sink.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <array>
#include <cstdlib>
#include <utility>

#include "base/files.hpp"

namespace limn::log {
namespace {

spdlog::level::level_enum least_level() {
    for (const char* variable : {"LIMN_LOG", "RUST_LOG"}) {
        const char* name = std::getenv(variable);
        if (name == nullptr) continue;
        // spdlog reads any name that it does not know as "off", which would hide errors.
        const auto level = spdlog::level::from_str(name);
        if (level != spdlog::level::off || std::string_view(name) == "off") return level;
    }
    return spdlog::level::info;
}

/// Appends to a file that other processes append to as well, and that becomes FILE.1 when it is full. spdlog's own
/// rotating sink is for one process. The file is opened for each line, so it may be moved or deleted at any time.
class SharedFileSink final : public spdlog::sinks::base_sink<std::mutex> {
public:
    explicit SharedFileSink(Path path) : path_(std::move(path)) {}

private:
    static constexpr std::size_t most_file_bytes = std::size_t{4} << 20;
    static constexpr std::size_t most_text_bytes = std::size_t{64} << 10;

    void sink_it_(const spdlog::details::log_msg& whole) override {
        spdlog::details::log_msg message = whole;
        message.payload = {whole.payload.data(), std::min(whole.payload.size(), most_text_bytes)};
        spdlog::memory_buf_t line;
        formatter_->format(message, line);
        const Result<> written = append({line.data(), line.size()});
        if (!written && !is_failing_) fmt::println(stderr, "warning: {}; the log is not kept", written.error().message);
        is_failing_ = !written;
    }

    void flush_() override {}

    [[nodiscard]] Result<> append(std::string_view line) const {
        std::error_code told_by_open;
        std::filesystem::create_directories(path_.parent_path(), told_by_open);
        while (true) {
            const FileDescriptor file(
                ::open(path_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666));
            struct stat held{};
            struct stat named{};
            if (!file || ::flock(file.get(), LOCK_EX) != 0 || ::fstat(file.get(), &held) != 0)
                return errno_failure(path_, "open it");
            const bool was_rotated = ::stat(path_.c_str(), &named) != 0 || named.st_ino != held.st_ino;
            if (was_rotated) continue;
            if (static_cast<std::size_t>(held.st_size) + line.size() <= most_file_bytes)
                return file.write(line) ? Result<>() : errno_failure(path_, "write it");
            if (::rename(path_.c_str(), (path_.string() + ".1").c_str()) != 0) return errno_failure(path_, "rotate it");
        }
    }

    Path path_;
    bool is_failing_ = false;
};

struct Logger {
    static constexpr std::size_t queued_lines = 1024;

    Logger() {
        const auto terminal = std::make_shared<spdlog::sinks::stderr_sink_mt>();
        terminal->set_pattern("%H:%M:%S %l: %v");
        terminal->set_level(least_level());
        const auto forward =
            std::make_shared<spdlog::sinks::callback_sink_mt>([this](const spdlog::details::log_msg& line) {
                const std::string_view level = line.level == spdlog::level::warn ? "warn" : "info";
                const std::scoped_lock lock(mutex);
                if (listener)
                    listener(line.level == spdlog::level::err ? "error" : level,
                             {line.payload.data(), line.payload.size()});
            });
        forward->set_level(spdlog::level::info);
        logger = std::make_shared<spdlog::async_logger>("limn", spdlog::sinks_init_list{terminal, forward}, pool,
                                                        spdlog::async_overflow_policy::overrun_oldest);
        logger->set_level(spdlog::level::debug);
        if (const char* path = std::getenv("LIMN_LOG_FILE"); path != nullptr && *path != '\0') {
            const auto file = std::make_shared<SharedFileSink>(path);
            file->set_pattern("%Y-%m-%d %H:%M:%S [%P] %l: %v");
            file->set_level(least_level());
            logger->sinks().push_back(file);
        }
    }

    std::mutex mutex;
    Listener listener;
    std::shared_ptr<spdlog::async_logger> logger;
    // Last, so that at exit it writes out what is queued, and its thread ends, before anything else goes.
    std::shared_ptr<spdlog::details::thread_pool> pool =
        std::make_shared<spdlog::details::thread_pool>(queued_lines, 1);
};

Logger& instance() {
    static Logger logger;
    return logger;
}

}  // namespace

void write(Level level, std::string_view text) {
    constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn, spdlog::level::err};
    instance().logger->log(levels[std::to_underlying(level)], text);
}

void set_listener(Listener listener) {
    const std::scoped_lock lock(instance().mutex);
    instance().listener = std::move(listener);
}

}  // namespace limn::log
