#include "starter/scene_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "formats/json.hpp"

namespace limn::starter {
namespace {

double to_thousandths(double number) {
    return std::round(number * 1000) / 1000;
}

std::string json_string(const std::string& text) {
    return std::string(trimmed(json::line(text)));
}

/// As many members to a line as fit.
std::string wrapped(std::span<const Member> members, std::size_t indent) {
    constexpr std::size_t max_columns = 118;
    std::vector<std::string> lines;
    for (const Member& member : members) {
        if (lines.empty() || lines.back().size() + 2 + member.text.size() > max_columns) {
            lines.push_back(std::string(indent, ' ') + member.text);
        } else {
            lines.back() += ", " + member.text;
        }
    }
    return fmt::format("{}", fmt::join(lines, ",\n"));
}

std::string binding_text(const Binding& binding) {
    const Selection& select = binding.select;
    const std::string selected = select.key == "all" ? "true" : json_string(select.value);
    std::vector<Member> keys{{"id", json_string(binding.id)},
                             {"select", fmt::format(R"({{ "{}": {} }})", select.key, selected)},
                             {"effect", json_string(binding.effect)}};
    keys.insert(keys.end(), binding.keys.begin(), binding.keys.end());
    return fmt::format("    {{\n{},\n      \"params\": {{\n{}\n      }}\n    }}", wrapped(keys, 6),
                       wrapped(binding.params, 8));
}

std::string schema_line(const Options& options, std::string_view kind) {
    if (options.schemas_url.empty()) return "";
    return fmt::format("  \"$schema\": {},\n", json_string(fmt::format("{}{}.schema.json", options.schemas_url, kind)));
}

}  // namespace

Member::Member(std::string_view key, double number) : text(fmt::format(R"("{}": {})", key, to_thousandths(number))) {}

Member::Member(std::string_view key, Rgb color)
    : text(fmt::format(R"("{}": [{}, {}, {}])", key, to_thousandths(color.r), to_thousandths(color.g),
                       to_thousandths(color.b))) {}

Member::Member(std::string_view key, std::string_view json) : text(fmt::format(R"("{}": {})", key, json)) {}

std::string write_scene(std::span<const Binding> bindings, const Options& options) {
    std::vector<std::string> texts;
    for (const Binding& binding : bindings) texts.push_back(binding_text(binding));
    return fmt::format(R"({{
{}  "version": 2,
  "pack": {},
  "transport": {{ "bpm": 120 }},
  "bindings": [
{}
  ]
}}
)",
                       schema_line(options, "scene"), json_string(options.pack_path), fmt::join(texts, ",\n"));
}

std::string write_playlist(std::span<const std::string> looks, const Options& options) {
    std::vector<std::string> entries;
    for (const std::string& look : looks) {
        entries.push_back(
            fmt::format(R"(    {{ "look": {}, "bars": 24, "fade": 4, "rewind": true }})", json_string(look)));
    }
    return fmt::format("{{\n{}  \"version\": 1,\n  \"entries\": [\n{}\n  ]\n}}\n", schema_line(options, "playlist"),
                       fmt::join(entries, ",\n"));
}

}  // namespace limn::starter
