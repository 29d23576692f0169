#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/clock.hpp"
#include "dmx/packets.hpp"

namespace limn::dmx {

/// Makes one set of levels of all the desks that send a universe, and says only what changes. The highest priority
/// wins, and among equals each channel's highest level. When the last desk has gone, the levels hold.
class Merger {
public:
    static constexpr std::size_t max_sources = 8;

    /// Takes only these universes from now on. Those that it took before keep their levels.
    void select(Protocol protocol, std::span<const int> universes);

    /// `sender` tells Art-Net's desks apart.
    [[nodiscard]] std::optional<DmxChange> receive(const LevelPacket& packet, const Endpoint& sender, Instant now);
    /// Forgets the desks that have been silent for too long.
    [[nodiscard]] std::vector<DmxChange> expire(Instant now);
    /// The universes that have a desk.
    [[nodiscard]] std::vector<int> heard() const;

private:
    struct Source {
        LevelPacket last;
        Instant heard{};
    };
    struct Universe {
        std::map<std::string, Source> sources;
        std::optional<DmxLevels> levels;
        /// When a desk last came while there was none.
        Instant first_heard{};
        /// The last sequence number of each source that has fallen silent.
        std::map<std::string, std::uint8_t> silent;
    };

    [[nodiscard]] bool is_out_of_order(const LevelPacket& packet, const LevelPacket& last) const;
    /// Whether the packet comes straight after the last one of a silent source, however long ago that was.
    [[nodiscard]] bool follows_on(const LevelPacket& packet, const std::string& key, const Universe& universe) const;
    [[nodiscard]] static std::optional<DmxChange> merge(int number, Universe& universe, bool is_first);

    Protocol protocol_ = Protocol::sacn;
    std::map<int, Universe> universes_;
};

}  // namespace limn::dmx
