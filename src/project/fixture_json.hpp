#pragma once

#include "dmx/fixture.hpp"
#include "dmx/network.hpp"
#include "formats/json.hpp"

/// The entries of fixtures.json, each by itself. A result is whole only if no error was reported.
namespace limn::project {

inline constexpr int max_fixture_pixels = 32768;
inline constexpr std::size_t max_sent_universes = 256;

/// The keys of each, in the order in which limn writes them.
inline constexpr Names<14> fixture_keys{"id",    "type",  "order",  "channels", "universe", "channel", "region",
                                        "point", "strip", "radius", "pixels",   "wrap",     "gain",    "gamma"};
inline constexpr Names<6> destination_keys{"protocol", "host", "port", "address", "priority", "universes"};
inline constexpr Names<4> reception_keys{"protocol", "universes", "address", "port"};

[[nodiscard]] dmx::Fixture read_fixture(const json::Node& node);
[[nodiscard]] dmx::Destination read_destination(const json::Node& node);
[[nodiscard]] dmx::Reception read_reception(const json::Node& node);

/// Such as "sACN has the universes 1 to 63999".
[[nodiscard]] std::string universe_range_text(dmx::Protocol protocol);

}  // namespace limn::project
