#include "control/mcp/splice.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "base/text.hpp"

namespace limn::control::mcp {
namespace {

struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// The next string, bracket or other character from `at` on, past space and comments.
Span token_at(std::string_view text, std::size_t at) {
    const auto past = [&](std::size_t found, std::size_t length) {
        return found < text.size() ? found + length : text.size();
    };
    while (true) {
        at = past(text.find_first_not_of(" \t\r\n", at), 0);
        if (text.substr(at, 2) == "//") {
            at = past(text.find_first_of("\r\n", at), 1);
        } else if (text.substr(at, 2) == "/*") {
            at = past(text.find("*/", at + 2), 2);
        } else {
            break;
        }
    }
    std::size_t last = at;
    if (text.substr(at, 1) == "\"") {
        for (++last; last < text.size() && text[last] != '"'; ++last) last += text[last] == '\\' ? 1 : 0;
    }
    return {at, past(last, 1)};
}

/// The value of a scene's "bindings".
struct List {
    /// Its '[', or its null.
    std::size_t begin = 0;
    std::vector<Span> items;
};

std::optional<List> find_list(std::string_view text) {
    std::optional<List> list;
    std::string_view last_string;
    bool is_in_list = false;
    int depth = 0;
    for (Span token = token_at(text, 0); token.begin < text.size(); token = token_at(text, token.end)) {
        const char first = text[token.begin];
        if (first == '"') last_string = text.substr(token.begin, token.end - token.begin);
        if (first == ':' && depth == 1) {
            is_in_list = last_string == R"("bindings")";
            if (is_in_list) list = List{.begin = token_at(text, token.end).begin};
        }
        if (first == '{' && depth == 2 && is_in_list && list) list->items.push_back({token.begin});
        if (first == '}' && depth == 3 && is_in_list && list) list->items.back().end = token.end;
        depth += static_cast<int>(first == '{' || first == '[') - static_cast<int>(first == '}' || first == ']');
    }
    return list;
}

}  // namespace

std::string with_binding(std::string scene, std::size_t index, std::string_view binding) {
    const std::string line_break = scene.contains("\r\n") ? "\r\n    " : "\n    ";
    const std::string item = replaced(binding, "\n", line_break);
    const std::optional<List> list = find_list(scene);
    if (!list) return scene.insert(token_at(scene, 0).end, "\"bindings\": [" + item + "],");
    if (scene[list->begin] != '[') return scene.replace(list->begin, std::string_view("null").size(), '[' + item + ']');
    if (list->items.empty()) return scene.insert(list->begin + 1, line_break + item);
    if (index >= list->items.size()) return scene.insert(list->items.back().end, ',' + line_break + item);
    const auto [begin, end] = list->items[index];
    return scene.replace(begin, end - begin, item);
}

std::string without_binding(std::string scene, std::size_t index) {
    const std::vector<Span> items = find_list(scene).value_or(List{}).items;
    const auto [begin, end] = items.at(index);
    const bool is_last = index + 1 == items.size();
    if (!is_last) scene.erase(token_at(scene, end).begin, 1);
    scene.erase(begin, end - begin);
    // Its line goes too, if nothing else is left on it.
    const std::size_t line = scene.find_last_not_of(" \t", begin - 1) + 1;
    const std::size_t rest = scene.find_first_not_of(" \t\r", begin);
    if (scene[line - 1] == '\n' && scene[rest] == '\n') scene.erase(line, rest + 1 - line);
    if (is_last && index > 0) scene.erase(token_at(scene, items[index - 1].end).begin, 1);
    return scene;
}

}  // namespace limn::control::mcp
