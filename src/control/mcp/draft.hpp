#pragma once

#include <map>
#include <vector>

#include "control/mcp/tool_use.hpp"

/// How tools read design's scene and replace it.
namespace limn::control::mcp {

/// Design's scene, as it is now.
struct Draft {
    [[nodiscard]] static Result<Draft> read(const Use& use);
    /// One past the last if no binding has this id.
    [[nodiscard]] std::size_t index_of(const std::string& id) const;

    std::string text;
    /// Its content, in the order that it was typed.
    nlohmann::ordered_json scene;
    nlohmann::json rev;
    std::vector<std::string> ids;
    std::map<std::string, std::vector<std::string>> users_by_effect;
};

/// Tells of an edit that the engine has applied. `what` names the edit.
[[nodiscard]] Answer verdict(const nlohmann::json& applied, std::string_view what);
/// Puts `text` on design, unless design has moved on from `base_rev`, which may be null.
[[nodiscard]] Result<Answer> load_scene(const Use& use, const std::string& text, const nlohmann::json& base_rev,
                                        std::string_view what);

}  // namespace limn::control::mcp
