#pragma once

#include <optional>
#include <string>

#include "base/knobs.hpp"
#include "formats/json.hpp"
#include "show/show.hpp"

namespace limn::project {

/// Frame times in ms. Under `a_ms` is green, and over `b_ms` red.
struct Thresholds {
    double a_ms = 0;
    double b_ms = 0;

    bool operator==(const Thresholds&) const = default;

    /// Bad values are reported.
    [[nodiscard]] static Thresholds from(const json::Node& node);
    [[nodiscard]] static Thresholds usual(bool on_software_gpu) {
        return on_software_gpu ? Thresholds{200, 500} : Thresholds{8, 14};
    }
};

/// The settings of session.json that are no master.
struct EngineSettings {
    bool operator==(const EngineSettings&) const = default;

    /// Nothing until they are set, since the usual ones depend on the GPU.
    std::optional<Thresholds> thresholds;
    /// How much disk the copies of live's media may take.
    std::optional<std::int64_t> media_budget_mb;
    /// No request can change this: only an edit of the file does.
    bool limits_flashes = true;
    /// WZRD's `projectorCalibration`, as JSON. It is written back as it was.
    std::string calibration = "null";
};

/// The content of session.json.
struct OperatorState {
    bool operator==(const OperatorState&) const = default;

    Knobs knobs;
    show::Settings settings;
    EngineSettings engine;
};

/// Reads session.json, clamped. Any error gives nothing.
[[nodiscard]] std::optional<OperatorState> read_session(const Path& file, Report& report);
[[nodiscard]] std::string session_text(const OperatorState& session);

/// The keys `masters`, `params` and `overrides`, which state.json has too.
[[nodiscard]] Knobs read_knobs(const json::Node& node);
[[nodiscard]] Overrides read_overrides(const json::Node& node);
[[nodiscard]] nlohmann::json knobs_json(const Knobs& knobs);
[[nodiscard]] nlohmann::json masters_json(const Masters& masters);

}  // namespace limn::project
