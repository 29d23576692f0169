#include "project/output_file.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "base/limits.hpp"
#include "formats/content_hash.hpp"
#include "formats/json_rewrite.hpp"
#include "project/look_request_json.hpp"
#include "project/saved_file.hpp"

namespace limn::project {
namespace {

using warp::OutputSpec;

std::string read_output_id(const json::Node& node) {
    const std::string id(trimmed(node.string()));
    // An id names the folder of the output's alignment, as a look's name does its file.
    if (id.size() > limits::look_name_bytes) {
        node.error(
            fmt::format("is too long: it takes {} bytes, and a name may take {}", id.size(), limits::look_name_bytes));
    } else if (node.is_string() && !is_look_name(id)) {
        node.expected(
            fmt::format("a name of 1 to {} bytes, with no slash and no dot at its start", limits::look_name_bytes));
    }
    return id;
}

std::optional<warp::View> read_output_view(const json::Node& node, const std::string& id) {
    if (!node.is_set()) return std::nullopt;
    const std::vector<double> box = node.numbers(4);
    const warp::View view{{box[0], box[1]}, {box[2], box[3]}};
    if (node.raw().size() != 4 || !std::ranges::all_of(node.raw(), &nlohmann::json::is_number)) return view;
    if (std::ranges::min(box) < 0 || std::ranges::max(box) > 1) {
        node.expected("[left, top, right, bottom], as shares of the canvas from 0 to 1");
    } else if (view.extent().u <= 0 || view.extent().v <= 0) {
        node.error(fmt::format("the view of {} is empty; it is [left, top, right, bottom], not a width and a height",
                               quote(id)));
    }
    return view;
}

warp::ColorMatch read_color_match(const json::Node& output) {
    constexpr double max_gain = 2;
    warp::ColorMatch match;
    if (const json::Node gain = output["gain"]; gain.is_number()) {
        match.gain.fill(gain.number_in(0, max_gain));
    } else if (gain.is_array() && gain.raw().size() == match.gain.size()) {
        std::ranges::transform(gain.items(), match.gain.begin(),
                               [](const json::Node& channel) { return channel.number_in(0, max_gain); });
    } else if (gain.is_set()) {
        gain.expected("[red, green, blue], or one number for all three");
    }
    if (const json::Node gamma = output["gamma"]; gamma.is_number()) {
        match.gamma = gamma.number_in(1, 4);
    } else if (gamma.is_set() && !(gamma.is_string() && in_lower_case(trimmed(gamma.string())) == "srgb")) {
        gamma.expected(R"(a number such as 2.2, or "sRGB")");
    }
    if (output["black"].is_set()) match.black = output["black"].number_in(0, 0.25);
    return match;
}

OutputSpec read_output_spec(const json::Node& node) {
    node.expect_object({"id", "display", "view", "gain", "gamma", "black", "stack", "enabled"});
    const std::string id = read_output_id(node["id"]);
    const json::Node display = node["display"];
    return {.id = id,
            .display = display.is_number() ? std::to_string(display.integer_in(0, 255))
                                           : std::string(trimmed(display.string(""))),
            .view = read_output_view(node["view"], id),
            .match = read_color_match(node),
            .stack = std::string(trimmed(node["stack"].string(""))),
            .is_enabled = node["enabled"].boolean(true)};
}

void check_against_earlier(const json::Node& node, const OutputSpec& output, const OutputSpec& earlier) {
    // Some disks do not tell folders apart by their case.
    if (!output.id.empty() && in_lower_case(output.id) == in_lower_case(earlier.id))
        node["id"].error(fmt::format("{} is used twice", quote(output.id)));
    if (!output.display.empty() && in_lower_case(output.display) == in_lower_case(earlier.display)) {
        node["display"].error(
            fmt::format("{} and {} are both on the display {}; name projectors of one model by their connectors, "
                        "which `limn displays` lists",
                        quote(earlier.id), quote(output.id), quote(output.display)));
    }
    if (!output.stack.empty() && output.stack == earlier.stack) {
        node["stack"].error(
            fmt::format("{} is already stacked on {}, and a stack has two", quote(earlier.id), quote(output.stack)));
    }
}

void check_stack(const json::Node& node, const OutputSpec& output, std::span<const OutputSpec> all) {
    if (output.stack.empty()) return;
    const auto partner = std::ranges::find(all, output.stack, &OutputSpec::id);
    if (partner == all.end()) {
        std::vector<std::string_view> ids;
        for (const OutputSpec& each : all) ids.emplace_back(each.id);
        node.unknown("output", output.stack, ids);
    } else if (!partner->stack.empty()) {
        node.error(fmt::format("{} is itself stacked; only one of a pair has `stack`, and it names the other",
                               quote(output.stack)));
    }
}

nlohmann::ordered_json output_list_json(std::span<const OutputSpec> outputs) {
    auto list = nlohmann::ordered_json::array();
    for (const OutputSpec& output : outputs) list.push_back(output_json(output));
    return list;
}

}  // namespace

std::vector<OutputSpec> read_output_list(const json::Node& list) {
    if (!list.is_set() || (list.is_array() && list.raw().empty()))
        list.expected(fmt::format("a list of 1 to {} outputs", limits::outputs));
    const std::vector<json::Node> nodes = list.items(limits::outputs);
    std::vector<OutputSpec> outputs;
    for (const json::Node& node : nodes) {
        OutputSpec output = read_output_spec(node);
        for (const OutputSpec& earlier : outputs) check_against_earlier(node, output, earlier);
        outputs.push_back(std::move(output));
    }
    for (std::size_t index = 0; index < nodes.size(); ++index)
        check_stack(nodes[index]["stack"], outputs[index], outputs);
    return outputs;
}

std::optional<std::vector<OutputSpec>> read_output_file(const Path& file, Report& report) {
    const std::size_t errors_before = report.error_count();
    const auto document = json::Document::read(file, report);
    if (!document || !document->root().expect_object({"version", "outputs"})) return std::nullopt;
    if (document->root()["version"].is_set()) document->root()["version"].expect_version_1();
    std::vector<OutputSpec> outputs = read_output_list(document->root()["outputs"]);
    if (report.error_count() > errors_before) return std::nullopt;
    return outputs;
}

nlohmann::ordered_json output_json(const OutputSpec& output) {
    nlohmann::ordered_json entry{{"id", output.id}};
    if (!output.display.empty()) entry["display"] = output.display;
    if (const auto& view = output.view) entry["view"] = {view->min.u, view->min.v, view->max.u, view->max.v};
    if (output.match.gain != warp::ColorMatch{}.gain) entry["gain"] = output.match.gain;
    if (output.match.gamma) entry["gamma"] = *output.match.gamma;
    if (output.match.black != 0) entry["black"] = output.match.black;
    if (!output.stack.empty()) entry["stack"] = output.stack;
    if (!output.is_enabled) entry["enabled"] = false;
    return entry;
}

std::string output_list_hash(std::span<const OutputSpec> outputs) {
    return content_hash(json::printed(output_list_json(outputs)));
}

Result<> save_output_file(const ShowFolder& show, std::span<const OutputSpec> outputs) {
    const std::string old = read_text(show.outputs(), limits::json_bytes).value_or("");
    const std::string fresh = json::printed({{"version", 1}, {"outputs", output_list_json(outputs)}}) + '\n';
    return save_file(show, show.outputs(), json::with_comments_of(old, fresh));
}

}  // namespace limn::project
