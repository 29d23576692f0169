#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "control/mcp/engine_link.hpp"
#include "formats/json.hpp"

namespace limn::control::mcp {

/// What a tool tells the assistant.
struct Answer {
    std::string text;
    /// In base64, or null.
    nlohmann::json jpeg;
};

/// One call of a tool.
struct Use {
    /// Fails if any argument that has been read was wrong.
    [[nodiscard]] Result<nlohmann::json> call(std::string_view method, const nlohmann::json& params = nullptr,
                                              std::chrono::seconds timeout = EngineLink::usual_timeout) const {
        if (report.failed()) return fail(Code::invalid, "{}", report.text());
        return engine.call(method, params, timeout);
    }
    [[nodiscard]] nlohmann::json object(std::string_view key) const {
        if (!arguments[key].is_object()) arguments[key].expected("an object");
        return arguments[key].raw();
    }
    [[nodiscard]] nlohmann::json base_rev(const nlohmann::json& otherwise) const {
        return arguments["base_rev"].is_set() ? nlohmann::json(arguments["base_rev"].integer()) : otherwise;
    }

    EngineLink& engine;
    json::Node arguments;
    const Report& report;
};

}  // namespace limn::control::mcp
