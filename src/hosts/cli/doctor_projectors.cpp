#include "hosts/cli/doctor_projectors.hpp"

#include <fmt/ranges.h>

#include "pjlink/client.hpp"
#include "project/projector_file.hpp"

namespace limn::hosts {
namespace {

std::string projector_summary(const pjlink::Status& status) {
    std::string text = status.product ? fmt::format("({}) ", *status.product) : "";
    text += status.power ? fmt::format("is {}", pjlink::power_names[std::to_underlying(*status.power)]) : "is busy";
    if (!status.lamp_hours) return text;
    if (status.lamp_hours->empty()) return text + "; it counts no lamp hours";
    return text + fmt::format("; lamp hours: {}", fmt::join(*status.lamp_hours, ", "));
}

}  // namespace

std::vector<Finding> examine_projectors(const project::ShowFolder& show) {
    constexpr auto warning = Finding::Grade::warning;
    Report report;
    const auto list = project::read_projector_file(show.projectors(), report);
    if (!list) return {{warning, report.text(), "Mend it. Until then, a show uses the last good list that it read."}};
    if (list->projectors.empty()) return {{.fact = "none is listed in " + show.projectors().string()}};

    std::vector<std::future<pjlink::PollResult>> polls;
    polls.reserve(list->projectors.size());
    for (const pjlink::Projector& projector : list->projectors) polls.push_back(pjlink::start_poll(projector, {}));
    std::vector<Finding> findings;
    for (std::size_t index = 0; index < polls.size(); ++index) {
        const std::string subject = quote(list->projectors[index].id) + ' ';
        const pjlink::Status status = polls[index].get().status;
        if (status.power || !status.problem) findings.push_back({.fact = subject + projector_summary(status)});
        if (status.problem) findings.push_back({warning, subject + status.problem->message, status.problem->remedy});
        for (const pjlink::PartFault& part : pjlink::faults_of(status.parts.value_or(pjlink::PartHealth{})))
            findings.push_back({warning, subject + part.fault.message, part.fault.remedy});
    }
    return findings;
}

}  // namespace limn::hosts
