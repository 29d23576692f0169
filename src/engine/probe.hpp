#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "project/session_file.hpp"
#include "scene/scene.hpp"

namespace limn::engine {

/// What a scene is expected to cost, with its inputs at their maximum.
struct Probe {
    enum class Band : std::uint8_t { green, yellow, red };

    /// One of the user's shaders, in all the bindings that use it.
    struct Verdict {
        std::size_t first_binding = 0;
        std::string key;
        std::string label;
        double ms = 0;
        std::optional<std::string> thumbnail_b64;
    };

    /// `costs_ms` has a time for each Scene::entry.
    [[nodiscard]] static Probe of(const scene::Scene& scene, std::span<const double> costs_ms,
                                  project::Thresholds thresholds);

    [[nodiscard]] Band band_of(double time_ms) const;
    [[nodiscard]] Band band() const { return band_of(ms); }
    /// Why a red scene is refused, and what to do.
    [[nodiscard]] std::string complaint() const;

    project::Thresholds thresholds;
    double ms = 0;
    std::string costliest_effect;
    /// The costliest first.
    std::vector<Verdict> verdicts;
};

}  // namespace limn::engine
