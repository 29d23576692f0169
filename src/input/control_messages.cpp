#include "input/control_messages.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/limits.hpp"

namespace limn::input {

std::optional<ControlEvent> event_from_midi(std::uint8_t status, std::uint8_t first, std::uint8_t second) {
    constexpr int note_off = 0x8;
    constexpr int note_on = 0x9;
    constexpr int controller = 0xB;
    constexpr int program_change = 0xC;
    const int type = status >> 4;
    const int channel = (status & 0xF) + 1;
    // A program change has one data byte, so `second` is padding.
    if (type == program_change && first <= 127) {
        return ControlEvent{.control = {.kind = Control::Kind::program, .number = first, .channel = channel},
                            .values = {1}};
    }
    if ((type != note_off && type != note_on && type != controller) || first > 127 || second > 127) return std::nullopt;
    return ControlEvent{.control = {.kind = type == controller ? Control::Kind::cc : Control::Kind::note,
                                    .number = first,
                                    .channel = channel},
                        .values = {type == note_off ? 0 : second / 127.0}};
}

std::vector<ControlEvent> events_from_osc(const OscMessage& message) {
    std::vector<ControlEvent> cues;
    for (const std::string_view bytes : message.midi) {
        if (auto cue = event_from_midi(bytes[0], bytes[1], bytes[2])) cues.push_back(*std::move(cue));
    }
    if (!message.midi.empty()) return cues;

    ControlEvent& cue = cues.emplace_back(Control{.kind = Control::Kind::osc, .address = std::string(message.address)});
    for (std::size_t at = 0; at < std::min(message.arguments.size(), limits::osc_values); ++at) {
        std::optional<double> value = message.arguments[at];
        if (const char tag = message.tags[at]; tag == 'T' || tag == 'F') value = tag == 'T' ? 1 : 0;
        const bool fits_a_float = value && std::abs(*value) <= std::numeric_limits<float>::max();
        cue.values.push_back(fits_a_float ? value : std::nullopt);
    }
    return cues;
}

}  // namespace limn::input
