#include "scene/keys_json.hpp"

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <ranges>

#include "scene/value_json.hpp"

namespace limn::scene {
namespace {

constexpr std::string_view key_example = R"({"at": 1.5, "value": 1})";

/// The seconds in "90", "1:30" or "0:01:30.5".
std::optional<double> parse_duration_s(std::string_view typed) {
    if (typed.empty() || typed.find_first_not_of("0123456789:.") != std::string_view::npos) return std::nullopt;
    double seconds = 0;
    for (const auto part : std::views::split(typed, ':'))
        seconds = (60 * seconds) + std::strtod(std::string(part.begin(), part.end()).c_str(), nullptr);
    return seconds;
}

Keys::Key read_key(const json::Node& node, std::optional<Version> colors) {
    if (!node.is_object()) {
        node.expected(fmt::format("a key, such as {}", key_example));
        return {};
    }
    node.expect_object({"at", "value", "ease"});
    Keys::Key key{.at = read_at(node)};
    const json::Node value = node["value"];
    if (colors && (value.is_number() || value.is_bool())) {
        value.expected(R"(a colour, such as "#ff8020", since this input is a colour)");
    } else if (colors) {
        key.color = read_color(value, *colors);
    } else if (value.is_array() || (value.is_string() && value.string().starts_with('#'))) {
        value.expected("a number; colours go only in a colour input, in its curve if it has one");
    } else {
        key.value = value.number_or_bool();
    }
    if (const json::Node ease = node["ease"]; ease.is_set())
        key.ease = ease.choice<Ease>("ease", ease_names).value_or(Ease::linear);
    return key;
}

}  // namespace

double read_time(const json::Node& node) {
    const auto seconds = node.is_string() ? parse_duration_s(trimmed(node.string())) : std::nullopt;
    if (!seconds) return node.number();
    node.expected(fmt::format("a number with no quotes, here {:.10g}", *seconds));
    return *seconds;
}

double read_at(const json::Node& entry) {
    const json::Node at = entry["at"];
    if (!at.is_missing()) return read_time(at);
    at.expected(R"(its time, as in "at": 1.5)");
    return 0;
}

std::shared_ptr<const Keys> read_keys(const json::Node& list, std::optional<Version> colors) {
    const std::vector<json::Node> nodes = list.is_array() ? list.items(max_keys) : std::vector<json::Node>();
    std::vector<Keys::Key> keys;
    keys.reserve(nodes.size());
    for (const json::Node& node : nodes) keys.push_back(read_key(node, colors));
    if (!list.is_array() || list.raw().empty())
        list.expected(fmt::format("a list of at least one key, such as [{}]", key_example));
    if (keys.empty()) keys.emplace_back();
    return std::make_shared<const Keys>(std::move(keys));
}

}  // namespace limn::scene
