#include "control/telemetry.hpp"

#include <algorithm>
#include <array>

namespace limn::control {
namespace {

bool is_sticky(Topic topic) {
    using enum Topic;
    constexpr std::array sticky{hot_reload, audio_freshness, fps,        connectivity, masters,
                                deck,       changes,         alignment,  playlist,     library,
                                learn,      progress,        projectors, outputs,      fixtures};
    return std::ranges::contains(sticky, topic);
}

}  // namespace

void Telemetry::subscribe(std::uint64_t listener, std::set<Topic> topics, Sink sink) {
    listeners_.erase(listener);
    for (const auto& [topic, payload] : last_) {
        if (topics.contains(topic)) sink(topic, payload);
    }
    if (!topics.empty()) listeners_[listener] = {std::move(topics), std::move(sink)};
}

bool Telemetry::wants(Topic topic) const {
    return is_sticky(topic) ||
           std::ranges::any_of(listeners_, [&](const auto& entry) { return entry.second.topics.contains(topic); });
}

void Telemetry::emit(Topic topic, const nlohmann::json& payload) {
    if (is_sticky(topic)) last_[topic] = payload;
    for (const auto& [id, listener] : listeners_) {
        if (listener.topics.contains(topic)) listener.sink(topic, payload);
    }
}

}  // namespace limn::control
