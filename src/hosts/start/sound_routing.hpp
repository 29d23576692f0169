#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sound/output.hpp"

/// Joins the choice of sound outputs in devices.json, the flags that overrule it, and the outputs that there are.
namespace limn::hosts {

/// `--sound-output`, `--design-output` and `--sound-offset`. The name "none" chooses no output.
struct RoutingFlags {
    [[nodiscard]] sound::Routing over(sound::Routing chosen) const;

    std::optional<std::string> live;
    std::optional<std::string> design;
    std::optional<int> offset_ms;
};

/// Gives the routing as it is now, and reads the file only when it has changed. It is for one thread at a time.
[[nodiscard]] std::function<sound::Routing()> follow_routing(RoutingFlags flags);

/// This machine's outputs, as a desktop helper reports them.
[[nodiscard]] nlohmann::json speakers_report();
/// The `outputs` of devices.get: that report, with what the routing comes to.
[[nodiscard]] nlohmann::json outputs_payload(const nlohmann::json& report, const sound::Routing& routing);

}  // namespace limn::hosts
