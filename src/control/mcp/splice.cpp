#include "control/mcp/splice.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "formats/json_outline.hpp"
#include "formats/json_rewrite.hpp"

namespace limn::control::mcp {

std::string with_binding(std::string scene, std::size_t index, std::string_view binding) {
    const std::string line_break = scene.contains("\r\n") ? "\r\n    " : "\n    ";
    const std::string item = replaced(binding, "\n", line_break);
    const json::Outline root = json::Outline::of(scene);
    const json::Outline* list = root.find("bindings");
    if (list == nullptr) return scene.insert(root.begin + 1, "\"bindings\": [" + item + "],");
    if (scene[list->begin] != '[') return scene.replace(list->begin, list->end - list->begin, '[' + item + ']');
    const std::vector<json::Outline>& items = list->children;
    if (items.empty()) return scene.insert(list->begin + 1, line_break + item);
    if (index >= items.size()) return scene.insert(items.back().end, ',' + line_break + item);
    // The assistant never saw the comments within the binding, so it could not have kept them.
    auto wanted = nlohmann::ordered_json::parse(scene, nullptr, true, true);
    wanted["bindings"][index] = nlohmann::ordered_json::parse(binding);
    return json::rewritten(scene, wanted);
}

std::string without_binding(std::string scene, std::size_t index) {
    const json::Outline root = json::Outline::of(scene);
    const std::vector<json::Outline>& items = root.find("bindings")->children;
    const json::Outline& item = items.at(index);
    if (item.comma) scene.erase(*item.comma, 1);
    scene.erase(item.begin, item.end - item.begin);
    // Its line goes too, if nothing else is left on it.
    const std::size_t line = scene.find_last_not_of(" \t", item.begin - 1) + 1;
    const std::size_t rest = scene.find_first_not_of(" \t\r", item.begin);
    if (scene[line - 1] == '\n' && scene[rest] == '\n') scene.erase(line, rest + 1 - line);
    // The one before it may now be the last, which has no comma.
    if (const auto comma = index > 0 && !item.comma ? items[index - 1].comma : std::nullopt) scene.erase(*comma, 1);
    return scene;
}

}  // namespace limn::control::mcp
