#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace limn::log {

enum class Level : std::uint8_t { debug, info, warning, error };

/// Queues a line for stderr. It never waits for the terminal, so the render thread may call it.
/// LIMN_LOG, or else RUST_LOG, names the least level shown.
void write(Level level, std::string_view text);

/// Also gives each line from info up to `listener`, on the log's own thread. An empty one ends that.
using Listener = std::function<void(std::string_view level, std::string_view text)>;
void set_listener(Listener listener);

inline void debug(std::string_view text) {
    write(Level::debug, text);
}
inline void info(std::string_view text) {
    write(Level::info, text);
}
inline void warning(std::string_view text) {
    write(Level::warning, text);
}
inline void error(std::string_view text) {
    write(Level::error, text);
}

}  // namespace limn::log
