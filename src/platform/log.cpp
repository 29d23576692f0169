#include "platform/log.hpp"

#include <spdlog/async.h>
#include <spdlog/sinks/callback_sink.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>
#include <cstdlib>
#include <utility>

#include "platform/shared_file_sink.hpp"
#include "platform/terminal.hpp"

namespace limn::log {
namespace {

spdlog::level::level_enum min_level() {
    for (const char* variable : {"LIMN_LOG", "RUST_LOG"}) {
        const char* name = std::getenv(variable);
        if (name == nullptr) continue;
        // spdlog reads any name that it does not know as "off", which would hide errors.
        const auto level = spdlog::level::from_str(name);
        if (level != spdlog::level::off || std::string_view(name) == "off") return level;
    }
    return spdlog::level::info;
}

struct Logger {
    static constexpr std::size_t queued_lines = 1024;

    Logger() {
        const auto terminal = std::make_shared<spdlog::sinks::stderr_sink_mt>();
        // On a terminal, each line first erases any progress bar that is in its place.
        terminal->set_pattern(terminal_columns() > 0 ? "\033[K%H:%M:%S %l: %v" : "%H:%M:%S %l: %v");
        terminal->set_level(min_level());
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
            file->set_level(min_level());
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
