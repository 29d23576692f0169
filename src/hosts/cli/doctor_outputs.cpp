#include "hosts/cli/doctor_outputs.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "project/output_file.hpp"

namespace limn::hosts {

std::vector<Finding> examine_outputs(const project::ShowFolder& show, const OutputOptions& options,
                                     const DisplayName& default_display, std::span<const Display> displays) {
    constexpr auto warning = Finding::Grade::warning;
    Report report;
    const auto outputs = project::read_output_file(show.outputs(), report);
    if (!outputs)
        return {{warning, report.text(), "Mend it. Until then, a show uses the last good list that it read."}};

    const std::vector<DisplayClaims::Request> requests = display_requests(*outputs, options, default_display);
    DisplayClaims claims(options.claim_rules());
    claims.set(requests);
    const std::vector<DisplayClaims::Placement> placements = claims.place(displays);
    std::vector<Finding> findings;
    for (const warp::OutputSpec& output : *outputs) {
        const auto request = std::ranges::find(requests, output.id, &DisplayClaims::Request::output);
        const DisplayClaims::Placement placement = request != requests.end()
                                                       ? placements[request - requests.begin()]
                                                       : DisplayClaims::Placement{.problem = no_display_chosen};
        if (options.is_in_window(output, &output == outputs->data())) {
            findings.push_back({.fact = quote(output.id) + " plays in a window"});
        } else if (const auto& display = placement.display) {
            findings.push_back(
                {.fact = fmt::format("{} is on {}, {}x{} at {:.4g} Hz", quote(output.id), describe(*display),
                                     display->pixels.width, display->pixels.height, display->refresh_hz)});
        } else {
            findings.push_back({warning, fmt::format("{} waits for a display: {}", quote(output.id), placement.problem),
                                "Switch its projector on, unmirror the displays, or give it another display in "
                                "outputs.json."});
        }
    }
    return findings;
}

}  // namespace limn::hosts
