#include "dmx/merger.hpp"

#include <algorithm>

namespace limn::dmx {

void Merger::select(Protocol protocol, std::span<const int> universes) {
    if (std::exchange(protocol_, protocol) != protocol) universes_.clear();
    std::erase_if(universes_, [&](const auto& entry) { return !std::ranges::contains(universes, entry.first); });
    for (const int universe : universes) universes_.try_emplace(universe);
}

bool Merger::is_out_of_order(const LevelPacket& packet, const LevelPacket& last) const {
    // A packet that is further behind than this is from a desk that has started again (E1.31, 6.7.2).
    constexpr int max_behind = 19;
    const int behind = static_cast<std::uint8_t>(last.sequence - packet.sequence);
    if (protocol_ == Protocol::sacn) return behind <= max_behind;
    return packet.sequence != 0 && last.sequence != 0 && behind != 0 && behind <= max_behind;
}

bool Merger::follows_on(const LevelPacket& packet, const std::string& key, const Universe& universe) const {
    const auto last = universe.silent.find(key);
    if (last == universe.silent.end()) return false;
    const auto next = static_cast<std::uint8_t>(last->second + 1);
    // Art-Net's numbers should skip 0.
    return packet.sequence == next || (protocol_ == Protocol::artnet && next == 0 && packet.sequence == 1);
}

std::optional<DmxChange> Merger::receive(const LevelPacket& packet, const Endpoint& sender, Instant now) {
    // A desk with still levels repeats them once a second, so all that are there are heard within this time.
    constexpr std::chrono::milliseconds sampling_period{1500};
    const auto found = universes_.find(packet.universe);
    if (found == universes_.end()) return std::nullopt;
    Universe& universe = found->second;

    std::string key = packet.source;
    if (protocol_ == Protocol::artnet) key.append(sender.host.begin(), sender.host.end());
    const auto known = universe.sources.find(key);
    const bool is_new = known == universe.sources.end();
    if (is_new ? packet.is_terminated || universe.sources.size() == max_sources
               : is_out_of_order(packet, known->second.last))
        return std::nullopt;

    // Some programs send only when a level changes. No packet of theirs was missed, so this one is a move.
    if (universe.sources.empty() && !follows_on(packet, key, universe)) universe.first_heard = now;
    universe.silent.erase(key);
    if (packet.is_terminated) {
        universe.sources.erase(known);
    } else {
        universe.sources[key] = {packet, now};
    }
    return merge(packet.universe, universe, is_new && now - universe.first_heard < sampling_period);
}

std::vector<DmxChange> Merger::expire(Instant now) {
    // An Art-Net desk may repeat still levels as seldom as every 4 s.
    const std::chrono::milliseconds timeout{protocol_ == Protocol::sacn ? 2500 : 10000};
    const auto is_silent = [&](const auto& entry) { return now - entry.second.heard >= timeout; };
    std::vector<DmxChange> changes;
    for (auto& [number, universe] : universes_) {
        // A program may take a new identity each time that it runs.
        if (universe.silent.size() > max_sources) universe.silent.clear();
        for (const auto& entry : universe.sources) {
            if (is_silent(entry)) universe.silent[entry.first] = entry.second.last.sequence;
        }
        if (std::erase_if(universe.sources, is_silent) == 0) continue;
        if (const auto change = merge(number, universe, false)) changes.push_back(*change);
    }
    return changes;
}

std::vector<int> Merger::heard() const {
    std::vector<int> numbers;
    for (const auto& [number, universe] : universes_) {
        if (!universe.sources.empty()) numbers.push_back(number);
    }
    return numbers;
}

std::optional<DmxChange> Merger::merge(int number, Universe& universe, bool is_first) {
    if (universe.sources.empty()) return std::nullopt;
    int priority = 0;
    for (const auto& [key, source] : universe.sources) priority = std::max(priority, source.last.priority);

    DmxChange change{.universe = number, .is_first = is_first};
    for (const auto& [key, source] : universe.sources) {
        if (source.last.priority == priority)
            std::ranges::transform(change.levels, source.last.levels, change.levels.begin(), std::ranges::max);
    }
    // A desk that comes back as it was changes nothing, so a gap in its packets does not undo the operator's knobs.
    if (change.levels == universe.levels) return std::nullopt;
    const DmxLevels before = universe.levels.value_or(DmxLevels{});
    for (std::size_t index = 0; index < change.levels.size(); ++index)
        change.changed[index] = is_first || change.levels[index] != before[index];
    universe.levels = change.levels;
    return change;
}

}  // namespace limn::dmx
