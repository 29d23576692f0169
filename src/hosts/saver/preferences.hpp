#pragma once

#include <string>

#include "retro/settings.hpp"

namespace limn::hosts {

/// What the saver remembers. Reading them never fails: trouble gives the defaults and a warning.
struct Preferences {
    static constexpr double min_fps = 1;
    static constexpr double max_fps = 240;

    [[nodiscard]] static Path usual_file();
    [[nodiscard]] static Preferences read(const Path& file, Report& report);
    /// From the three values that macOS keeps for the options sheet.
    [[nodiscard]] static Preferences from_sheet(const std::string& scene, const std::string& preset,
                                                double crt_intensity, Report& report);

    /// All but the seed. A file that is damaged, or has unknown keys, is first set aside.
    [[nodiscard]] Result<> save(const Path& file) const;

    retro::Settings settings;
    double fps = 30;
};

/// Returns a different seed at each call.
[[nodiscard]] std::uint32_t fresh_seed();

}  // namespace limn::hosts
