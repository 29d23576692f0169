#include "hosts/cli/check_outputs.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "project/output_file.hpp"

namespace limn::hosts {
namespace {

/// By a grid of samples, rounded down.
int viewed_percent(std::span<const warp::PlacedOutput> outputs) {
    constexpr int side = 200;
    int viewed = 0;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const Uv at{(column + 0.5) / side, (row + 0.5) / side};
            const auto shows_it = [&](const warp::PlacedOutput& output) {
                const auto [min, max] = output.view;
                return output.spec.is_enabled && at.u >= min.u && at.u <= max.u && at.v >= min.v && at.v <= max.v;
            };
            viewed += std::ranges::any_of(outputs, shows_it) ? 1 : 0;
        }
    }
    return 100 * viewed / (side * side);
}

/// Whether they share a side and no more.
bool only_touch(const warp::View& a, const warp::View& b) {
    const double across = std::min(a.max.u, b.max.u) - std::max(a.min.u, b.min.u);
    const double down = std::min(a.max.v, b.max.v) - std::max(a.min.v, b.min.v);
    return std::min(across, down) == 0 && std::max(across, down) > 0;
}

void check_views(const std::string& file, std::span<const warp::PlacedOutput> outputs, Report& report) {
    if (const int percent = viewed_percent(outputs); percent < 100)
        report.add(percent == 0 ? Severity::warning : Severity::note,
                   fmt::format("{}: the views of the enabled outputs cover {}% of the canvas", file, percent));
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        const warp::PlacedOutput& later = outputs[index];
        for (const warp::PlacedOutput& earlier : outputs.first(index)) {
            const std::string pair = fmt::format("{}: {} and {}", file, quote(earlier.spec.id), quote(later.spec.id));
            if (only_touch(earlier.view, later.view))
                report.note(pair + " have views that touch and do not overlap, so they are not blended");
            if (!earlier.spec.view && !later.spec.view && earlier.spec.stack.empty() && later.spec.stack.empty())
                report.note(pair + R"( have no "view", so each shows the whole canvas)");
        }
    }
}

}  // namespace

project::OperatorState check_output_settings(const project::ShowFolder& show, Report& report) {
    // A running show only warns of a bad outputs.json, and goes on with its good copy. Here it is an error.
    Report of_list;
    const bool is_list_bad = path_exists(show.outputs()) && !project::read_output_file(show.outputs(), of_list);
    Report of_all;
    project::OutputSettings settings = project::read_output_settings(show, of_all);
    if (is_list_bad) report.append(of_list);
    for (const Problem& problem : of_all.problems()) {
        if (!is_list_bad || !problem.text.starts_with(show.outputs().string())) report.add(problem);
    }
    if (settings.has_output_file && !is_list_bad) check_views(show.outputs().string(), settings.outputs, report);
    return std::move(settings.session);
}

}  // namespace limn::hosts
