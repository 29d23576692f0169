#include "engine/watch/telemetry.hpp"

#include <algorithm>
#include <array>

namespace limn::engine {
namespace {

bool is_sticky(Topic channel) {
    using enum Topic;
    constexpr std::array sticky{hot_reload, audio_freshness, fps,       connectivity, masters,
                                deck,       changes,         alignment, playlist,     library};
    return std::ranges::contains(sticky, channel);
}

}  // namespace

void Telemetry::subscribe(std::uint64_t listener, std::set<Topic> channels, Sink sink) {
    listeners_.erase(listener);
    for (const auto& [channel, payload] : last_) {
        if (channels.contains(channel)) sink(channel, payload);
    }
    if (!channels.empty()) listeners_[listener] = {std::move(channels), std::move(sink)};
}

bool Telemetry::wants(Topic channel) const {
    return is_sticky(channel) ||
           std::ranges::any_of(listeners_, [&](const auto& entry) { return entry.second.channels.contains(channel); });
}

void Telemetry::emit(Topic channel, const nlohmann::json& payload) {
    if (is_sticky(channel)) last_[channel] = payload;
    for (const auto& [id, listener] : listeners_) {
        if (listener.channels.contains(channel)) listener.sink(channel, payload);
    }
}

}  // namespace limn::engine
