#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace limn::input {

inline constexpr std::string_view usual_osc_address = "127.0.0.1:9000";
/// `limn listen` sends the cause here, as text, for as long as it has no sound input.
inline constexpr std::string_view listener_fault_address = "/limn/listen/fault";

struct OscMessage {
    /// Points into the packet.
    std::string_view address;
    /// Numbers of every type, and text that spells one, as doubles.
    /// An argument that is no number keeps its place, empty.
    std::vector<std::optional<double>> arguments;
    /// Each argument's type tag.
    std::string tags;
    /// Of each argument of type 'm': a status byte and two data bytes, which point into the packet.
    std::vector<std::string_view> midi;
    /// Each argument that is text, pointing into the packet.
    std::vector<std::string_view> texts;
};

/// A message with these numbers, as floats.
[[nodiscard]] std::string osc_packet(std::string_view address, std::span<const double> numbers = {});
/// A message with one string.
[[nodiscard]] std::string osc_text_packet(std::string_view address, std::string_view text);

/// The messages of one UDP packet, in order, however its bundles nest. Time tags are ignored.
/// A packet with any fault gives none of them, and an error with the offset of the byte.
[[nodiscard]] Result<std::vector<OscMessage>> parse_osc(std::string_view packet);

}  // namespace limn::input
