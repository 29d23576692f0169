#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"

namespace limn::engine {

/// Takes the answer to a request, on the control thread.
using Reply = std::function<void(Result<nlohmann::json>)>;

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
};
inline constexpr Names<17> topic_names{"preview",   "hot_reload", "audio_freshness", "fps",     "log",    "frame_stats",
                                       "drivers",   "audio",      "connectivity",    "masters", "deck",   "changes",
                                       "alignment", "transport",  "playlist",        "cue",     "library"};

/// Each rises when what it is named for has changed, so that a client knows to read that again.
struct Revisions {
    bool operator==(const Revisions&) const = default;

    std::uint64_t looks = 0;
    std::uint64_t playlist = 0;
    std::uint64_t cues = 0;
    std::uint64_t knobs = 0;
};

/// What the engine says of itself, to whoever has asked. For the control thread.
class Telemetry {
public:
    /// Must not wait.
    using Sink = std::function<void(Topic, const nlohmann::json& payload)>;

    /// Replaces the listener's channels, and gives it the last payload of each sticky one. None removes it.
    void subscribe(std::uint64_t listener, std::set<Topic> channels, Sink sink);

    /// A payload that is not wanted need not be made.
    [[nodiscard]] bool wants(Topic channel) const;
    void emit(Topic channel, const nlohmann::json& payload);

private:
    struct Listener {
        std::set<Topic> channels;
        Sink sink;
    };

    std::map<std::uint64_t, Listener> listeners_;
    std::map<Topic, nlohmann::json> last_;
};

}  // namespace limn::engine
