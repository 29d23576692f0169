#include "state/power_memory_file.hpp"

#include <nlohmann/json.hpp>

#include "formats/json.hpp"

namespace limn::state {
namespace {

Path power_memory_file(const project::ShowFolder& show) {
    return show.state_dir() / "power.json";
}

}  // namespace

Result<> write_power_memories(const project::ShowFolder& show, const PowerMemories& memories) {
    auto projectors = nlohmann::json::object();
    for (const auto& [id, memory] : memories) {
        if (!memory.is_lit) continue;
        projectors[id] = {{"is_lit", *memory.is_lit}, {"follows_hours", memory.follows_hours}};
        if (memory.ignores_override) projectors[id]["ignores_override"] = *memory.ignores_override;
    }
    return show.write_state_file(power_memory_file(show),
                                 json::pretty({{"unix_ms", unix_ms()}, {"projectors", projectors}}));
}

PowerMemories read_power_memories(const project::ShowFolder& show) {
    Report report;
    const auto document = json::Document::read(power_memory_file(show), report);
    if (!document) return {};
    const std::chrono::milliseconds age(unix_ms() - document->root()["unix_ms"].integer());
    PowerMemories memories;
    for (const auto& [id, node] : document->root()["projectors"].members()) {
        memories[id] = {.is_lit = node["is_lit"].boolean(), .follows_hours = node["follows_hours"].boolean()};
        if (const json::Node ignores = node["ignores_override"]; ignores.is_set())
            memories[id].ignores_override = ignores.boolean();
    }
    return report.failed() || std::chrono::abs(age) > std::chrono::hours(8) ? PowerMemories() : memories;
}

}  // namespace limn::state
