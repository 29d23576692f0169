#pragma once

#include <optional>
#include <string>

#include "base/knobs.hpp"
#include "formats/json.hpp"

namespace limn::engine {

/// Frame times in ms. Under `a_ms` is green, and over `b_ms` red.
struct Thresholds {
    double a_ms = 0;
    double b_ms = 0;

    /// Bad values are reported.
    [[nodiscard]] static Thresholds from(const json::Node& node);
    [[nodiscard]] static Thresholds usual(bool on_software_gpu) {
        return on_software_gpu ? Thresholds{200, 500} : Thresholds{8, 14};
    }
};

/// What the operator sets for the whole engine, and no promote touches.
struct Settings {
    static constexpr double longest_crossfade_s = 30;

    double crossfade_s = 0.5;
    double dimmer = 1;
    /// Nothing until they are set, since the usual ones depend on the GPU.
    std::optional<Thresholds> thresholds;
    /// An old `projectorCalibration`, as JSON. It is written back as it was.
    std::string calibration = "null";
};

struct OperatorState {
    Knobs knobs;
    Settings settings;
};

/// Reads session.json, clamped. Any error gives nothing.
[[nodiscard]] std::optional<OperatorState> read_session(const Path& file, Report& report);
[[nodiscard]] std::string session_text(const OperatorState& session);

[[nodiscard]] nlohmann::json masters_json(const Masters& masters);

}  // namespace limn::engine
