#include "engine/autopilot/look_request.hpp"

#include <algorithm>

#include "base/limits.hpp"

namespace limn::engine {

LookRequest LookRequest::from(const json::Node& node) {
    constexpr double longest_fade_s = 3600;
    constexpr int max = 100000;
    LookRequest call{.look = read_look_name(node["look"]), .rewinds = node["rewind"].boolean(false)};
    if (node["fade"].is_set()) call.fade_s = node["fade"].number_in(0, longest_fade_s);
    if (node["quantize"].is_set())
        call.quantize =
            node["quantize"].choice<Switcher::Quantize>("quantize", Switcher::quantize_names).value_or(call.quantize);
    if (node["bars"].is_set()) call.stay = {Length::Unit::bars, static_cast<double>(node["bars"].integer_in(1, max))};
    if (node["minutes"].is_set()) call.stay = {Length::Unit::seconds, 60 * node["minutes"].number_in(0.001, max)};
    if (node["bars"].is_set() && node["minutes"].is_set()) node.error(R"(has both "bars" and "minutes"; keep one)");
    return call;
}

Switcher::Entrance LookRequest::entrance(std::shared_ptr<const render::Plan> plan, double usual_fade_s) const {
    return {.plan = std::move(plan),
            .fade = from_seconds(fade_s.value_or(usual_fade_s)),
            .quantize = quantize,
            .rewinds = rewinds};
}

bool is_look_name(std::string_view name) {
    const auto is_refused = [](unsigned char c) { return c < ' ' || c == 0x7F || c == '/' || c == '\\'; };
    return !name.empty() && name.size() <= limits::look_name_bytes && !name.starts_with('.') && trimmed(name) == name &&
           std::ranges::none_of(name, is_refused);
}

std::string read_look_name(const json::Node& node) {
    const std::string typed = node.is_string() ? node.string() : "";
    std::string_view name = trimmed(typed);
    // People also give its file.
    if (constexpr std::string_view folder = "looks/"; name.starts_with(folder)) name.remove_prefix(folder.size());
    if (constexpr std::string_view ending = ".json"; name.ends_with(ending)) name.remove_suffix(ending.size());
    if (!is_look_name(name))
        node.expected(
            fmt::format("a look's name: 1 to {} bytes, with no slash and no dot in front", limits::look_name_bytes));
    return std::string(name);
}

}  // namespace limn::engine
