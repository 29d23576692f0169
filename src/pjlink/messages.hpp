#pragma once

#include "pjlink/status.hpp"

/// PJLink's lines, without the CR that ends each. A parser gives nothing for a line that breaks the specification. It
/// ignores case, and the space, line feeds and NULs that some projectors put around a line.
namespace limn::pjlink {

struct Greeting {
    /// What the password's digest must be made with. It is empty if the projector needs no password.
    std::string seed;
};

/// A projector's answer to one command.
struct Reply {
    /// The refusals are ERR1 to ERR4, in that order, and then ERRA.
    enum class Kind : std::uint8_t { value, unknown_command, bad_parameter, busy, failure, wrong_password };

    Kind kind = Kind::value;
    std::string value;
};

[[nodiscard]] std::optional<Greeting> parse_greeting(std::string_view line);
/// What leads the first command on a connection.
[[nodiscard]] std::string password_digest(std::string_view seed, std::string_view password);

/// `command` is its four letters, such as POWR. The answer to any other gives nothing.
[[nodiscard]] std::optional<Reply> parse_reply(std::string_view line, std::string_view command);

/// These read the values of POWR, LAMP and ERST.
[[nodiscard]] std::optional<Power> parse_power(std::string_view value);
[[nodiscard]] std::optional<std::vector<int>> parse_lamp_hours(std::string_view value);
[[nodiscard]] std::optional<PartHealth> parse_part_health(std::string_view value);

}  // namespace limn::pjlink
