#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"

namespace limn::control {

/// The protocol calls these channels.
enum class Topic : std::uint8_t {
    preview,
    hot_reload,
    audio_freshness,
    fps,
    log,
    frame_stats,
    drivers,
    audio,
    connectivity,
    masters,
    deck,
    changes,
    alignment,
    transport,
    playlist,
    cue,
    library,
    learn,
    progress,
    projectors,
    outputs,
    fixtures,
    fixture_colors,
};
inline constexpr Names<23> topic_names{"preview",     "hot_reload", "audio_freshness", "fps",          "log",
                                       "frame_stats", "drivers",    "audio",           "connectivity", "masters",
                                       "deck",        "changes",    "alignment",       "transport",    "playlist",
                                       "cue",         "library",    "learn",           "progress",     "projectors",
                                       "outputs",     "fixtures",   "fixture_colors"};

/// Sends each topic to the connections that have subscribed to it. For the control thread.
class Telemetry {
public:
    /// Must not wait.
    using Sink = std::function<void(Topic, const nlohmann::json& payload)>;

    /// Replaces the listener's channels, and gives it the last payload of each sticky one. None removes it.
    void subscribe(std::uint64_t listener, std::set<Topic> topics, Sink sink);

    /// A payload that is not wanted need not be made.
    [[nodiscard]] bool wants(Topic topic) const;
    void emit(Topic topic, const nlohmann::json& payload);

private:
    struct Listener {
        std::set<Topic> topics;
        Sink sink;
    };

    std::map<std::uint64_t, Listener> listeners_;
    std::map<Topic, nlohmann::json> last_;
};

}  // namespace limn::control
