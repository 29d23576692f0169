#include "control/mcp/equipment.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"

namespace limn::control::mcp {
namespace {

std::string followed_place(const nlohmann::json& fixture) {
    const auto at = [](const nlohmann::json& uv) {
        return fmt::format("{:.2f},{:.2f}", uv.at(0).get<double>(), uv.at(1).get<double>());
    };
    const nlohmann::json none;
    if (const auto point = fixture.value("point", none); !point.is_null()) return "the point " + at(point);
    if (const auto strip = fixture.value("strip", none); !strip.is_null())
        return fmt::format("a line from {} to {}", at(strip.front()), at(strip.back()));
    return "the region " + printable(fixture.at("region").dump());
}

}  // namespace

Result<std::string> equipment_summary(EngineLink& engine) {
    constexpr std::size_t max_bytes = 700;
    std::string text;
    if (const nlohmann::json outputs = LIMN_TRY(engine.call("outputs.get")).at("outputs"); outputs.size() > 1) {
        text = fmt::format(
            "{} projectors share the canvas. limn blends them, so design for one picture. They reach only these uv "
            "boxes:",
            outputs.size());
        for (const nlohmann::json& output : outputs)
            text += fmt::format(" [{:.2f}]", fmt::join(output.at("view").get<std::vector<double>>(), ", "));
        text += ".\n";
    }
    const auto fixtures = LIMN_TRY(engine.call("fixtures.get")).at("content").value("fixtures", nlohmann::json());
    if (fixtures.empty()) return text;
    text += "Real lamps take their colour from live's picture, so they are dark unless it lights these places:";
    std::size_t named = 0;
    for (; named < fixtures.size() && text.size() < max_bytes; ++named) {
        text += fmt::format("{} {} follows {}", named > 0 ? ";" : "",
                            quote(fixtures[named].at("id").get<std::string>()), followed_place(fixtures[named]));
    }
    if (named < fixtures.size()) text += fmt::format("; and {} more", fixtures.size() - named);
    return text + ".\n";
}

}  // namespace limn::control::mcp
