#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace limn::pjlink {

/// In the order of PJLink's numbers for them.
enum class Power : std::uint8_t { off, on, cooling, warming };
inline constexpr Names<4> power_names{"off", "on", "cooling", "warming"};

enum class Health : std::uint8_t { ok, warning, error };
inline constexpr Names<3> health_names{"ok", "warning", "error"};

/// The parts that a projector reports on, in PJLink's order.
inline constexpr Names<6> part_names{"fan", "lamp", "temperature", "cover", "filter", "other"};
using PartHealth = std::array<Health, part_names.size()>;

/// Why a projector cannot be read or switched. The remedy is a whole sentence.
struct Fault {
    bool operator==(const Fault&) const = default;

    std::string message;
    std::string remedy;
};

/// What a projector says is wrong with one of its parts.
struct PartFault {
    std::string_view part;
    Health health;
    Fault fault;
};

[[nodiscard]] std::vector<PartFault> faults_of(const PartHealth& parts);

/// What is known of a projector. A field is empty if the projector has not said.
struct Status {
    bool operator==(const Status&) const = default;

    /// Takes the newer power and problem. Its other fields replace these only where they are known.
    void update(const Status& newer);

    std::optional<Power> power;
    /// One for each lamp, and so none for some laser projectors.
    std::optional<std::vector<int>> lamp_hours;
    std::optional<PartHealth> parts;
    /// As set in its menu.
    std::optional<std::string> name;
    /// Its maker and its model.
    std::optional<std::string> product;
    std::optional<Fault> problem;
};

/// One connection to a projector: it is read, and perhaps switched.
struct Poll {
    bool operator==(const Poll&) const = default;

    /// The command is sent only if the projector is in the opposite state, or will not say.
    std::optional<bool> switch_on;
};

struct PollResult {
    enum class Command : std::uint8_t { not_sent, accepted, refused };

    Status status;
    Command command = Command::not_sent;
};

}  // namespace limn::pjlink
