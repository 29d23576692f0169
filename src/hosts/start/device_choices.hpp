#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/display_name.hpp"
#include "formats/json.hpp"
#include "sound/output.hpp"

namespace limn::hosts {

/// The devices that the user chose in the app, for every show on this machine. See schemas/devices.schema.json.
struct DeviceChoices {
    /// Neither of these is set until the user has chosen.
    std::optional<DisplayName> display;
    bool is_windowed = false;
    /// The name of an input. An empty one is the system's default.
    std::optional<std::string> sound;
    /// The sound outputs.
    sound::Routing routing;
    /// Whether each MIDI input is used. One that is not listed is.
    std::map<std::string, bool> midi;

    [[nodiscard]] static Path file();
    /// A missing file means that nothing is chosen.
    [[nodiscard]] static Result<DeviceChoices> read();
    /// The same, but the good copy stands in for a file that does not load, so that a typo moves no show.
    [[nodiscard]] static DeviceChoices read_or_last_good();
    /// Makes these the choices that stand in. A failure is passed over, since they are only a spare.
    void keep_as_good_copy() const;
    /// A file that does not load is first copied to devices.json.bad.
    [[nodiscard]] Result<> write() const;

    /// Takes the keys that `changes` has, and reports those that are wrong.
    void change(const json::Node& changes);
    [[nodiscard]] nlohmann::json to_json() const;
};

}  // namespace limn::hosts
