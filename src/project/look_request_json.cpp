#include "project/look_request_json.hpp"

#include <algorithm>

#include "base/limits.hpp"

namespace limn::project {
namespace {

constexpr int max_length = 100000;

}  // namespace

show::Length read_seconds(const json::Node& node) {
    return {show::Length::Unit::seconds, node.number_in(0.05, 60 * max_length)};
}

show::LookRequest read_look_request(const json::Node& node) {
    using Unit = show::Length::Unit;
    constexpr double max_fade_s = 3600;
    show::LookRequest request{.look = read_look_name(node["look"]), .rewinds = node["rewind"].boolean(false)};
    if (node["fade"].is_set()) request.fade_s = node["fade"].number_in(0, max_fade_s);
    if (node["quantize"].is_set())
        request.quantize =
            node["quantize"].choice<show::Quantize>("quantize", show::quantize_names).value_or(request.quantize);
    if (node["bars"].is_set())
        request.length = {Unit::bars, static_cast<double>(node["bars"].integer_in(1, max_length))};
    if (node["minutes"].is_set()) request.length = {Unit::seconds, 60 * node["minutes"].number_in(0.001, max_length)};
    if (node["seconds"].is_set()) request.length = read_seconds(node["seconds"]);
    std::vector<std::string_view> given{"bars", "minutes", "seconds"};
    std::erase_if(given, [&](std::string_view key) { return !node[key].is_set(); });
    if (given.size() > 1) node.error(fmt::format(R"(has both "{}" and "{}"; keep one)", given[0], given[1]));
    return request;
}

bool is_look_name(std::string_view name) {
    const auto is_refused = [](unsigned char c) { return c < ' ' || c == 0x7F || c == '/' || c == '\\'; };
    return !name.empty() && name.size() <= limits::look_name_bytes && !name.starts_with('.') && trimmed(name) == name &&
           std::ranges::none_of(name, is_refused);
}

std::string read_look_name(const json::Node& node) {
    const std::string typed = node.is_string() ? node.string() : "";
    std::string_view name = trimmed(typed);
    // People also type the path of its file.
    if (constexpr std::string_view folder = "looks/"; name.starts_with(folder)) name.remove_prefix(folder.size());
    if (constexpr std::string_view ending = ".json"; name.ends_with(ending)) name.remove_suffix(ending.size());
    if (!is_look_name(name))
        node.expected(
            fmt::format("a look's name: 1 to {} bytes, with no slash and no dot in front", limits::look_name_bytes));
    return std::string(name);
}

}  // namespace limn::project
