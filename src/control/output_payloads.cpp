#include "control/output_payloads.hpp"

#include "project/output_file.hpp"
#include "warp/alignment_file.hpp"

namespace limn::control {

nlohmann::json display_name_json(const DisplayName& display) {
    return {{"name", display.name},
            {"connector", display.connector},
            {"rank", display.rank},
            {"namesakes", display.namesakes}};
}

nlohmann::json alignment_payload(const engine::OutputKeeper& keeper, const warp::PlacedOutput& output) {
    const warp::Warp& warp = *output.warp;
    nlohmann::json payload = warp::alignment_json(warp.alignment());
    payload["field"] = nullptr;
    if (const auto& field = warp.alignment().field)
        payload["field"] = {{"id", field->id()}, {"columns", field->grid().width}, {"rows", field->grid().height}};
    payload["weights"] = nlohmann::json::array();
    for (const Uv weight : warp.weights()) payload["weights"].push_back({weight.u, weight.v});
    payload["output"] = {keeper.size_of(output).width, keeper.size_of(output).height};
    payload["points_max"] = limits::warp_points;
    payload["test_pattern"] = warp::pattern_names[std::to_underlying(output.pattern)];
    payload["solve_ok"] = true;
    return json::in_single_precision(std::move(payload));
}

nlohmann::json outputs_payload(const engine::OutputKeeper& keeper) {
    auto outputs = nlohmann::json::array();
    for (const warp::PlacedOutput& output : *keeper.outputs()) {
        const warp::Coverage& coverage = keeper.coverage_of(output);
        const engine::OutputPlace& place = keeper.place_of(output);
        auto footprint = nlohmann::json::array();
        for (const Uv point : coverage.footprint.picture) footprint.push_back({point.u, point.v});
        outputs.push_back({{"settings", project::output_json(output.spec)},
                           {"view", {output.view.min.u, output.view.min.v, output.view.max.u, output.view.max.v}},
                           {"alignment", alignment_payload(keeper, output)},
                           {"footprint", json::in_single_precision(std::move(footprint))},
                           {"is_showing", coverage.is_showing},
                           {"display", place.display.transform(display_name_json)},
                           {"problem", place.problem}});
    }
    return {{"outputs", outputs},
            {"canvas", {keeper.canvas().width, keeper.canvas().height}},
            {"has_file", keeper.has_file()},
            {"hash", project::output_list_hash(warp::specs_of(*keeper.outputs()))},
            {"warnings", keeper.file_warnings()},
            {"file_error", keeper.file_error() ? nlohmann::json(*keeper.file_error()) : nullptr}};
}

}  // namespace limn::control
