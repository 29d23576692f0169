#pragma once

#include <cstdint>
#include <string>
#include <vector>

/// Switches projectors on and off and reads their state, over PJLink class 1.
namespace limn::pjlink {

inline constexpr std::uint16_t usual_port = 4352;

struct Projector {
    bool operator==(const Projector&) const = default;

    [[nodiscard]] bool has_address_of(const Projector& other) const { return host == other.host && port == other.port; }

    std::string id;
    /// An IP address or a name, in lower case.
    std::string host;
    std::uint16_t port = usual_port;
    /// Empty if there is none. It must never be logged or sent to a client.
    std::string password;
};

/// What projectors.json says.
struct ProjectorList {
    bool operator==(const ProjectorList&) const = default;

    double warm_up_minutes = 5;
    double off_after_minutes = 2;
    std::vector<Projector> projectors;
};

}  // namespace limn::pjlink
