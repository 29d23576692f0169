#include "formats/report.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "platform/log.hpp"

namespace limn {

std::string_view name_of(Severity severity) {
    constexpr std::array<std::string_view, 3> names{"note", "warning", "error"};
    return names[std::to_underlying(severity)];
}

void Report::add(Problem problem) {
    const Severity severity = problem.severity;
    if (severity == Severity::error) ++error_count_;
    const auto same = std::ranges::find_if(
        problems_, [&](const Problem& known) { return known.severity == severity && known.text == problem.text; });
    if (same != problems_.end()) {
        for (std::string& id : problem.bindings) {
            if (!std::ranges::contains(same->bindings, id)) same->bindings.push_back(std::move(id));
        }
        return;
    }
    if (is_full(severity)) return;
    problems_.push_back(std::move(problem));
    if (is_full(severity)) problems_.push_back({.severity = severity, .text = "any further ones are not listed"});
}

void Report::append(const Report& other, Severity max_severity) {
    for (Problem problem : other.problems_) {
        problem.severity = std::min(problem.severity, max_severity);
        add(std::move(problem));
    }
}

bool Report::is_full(Severity severity) const {
    return std::cmp_greater_equal(std::ranges::count(problems_, severity, &Problem::severity), max_listed);
}

std::string Report::text(Severity severity) const {
    std::string lines;
    for (const Problem& problem : problems_) {
        if (problem.severity != severity) continue;
        if (!lines.empty()) lines += '\n';
        lines += problem.text;
    }
    return lines;
}

std::vector<std::string> Report::warnings_in_file() const {
    std::vector<std::string> warnings;
    for (const Problem& problem : problems_) {
        if (problem.severity != Severity::warning) continue;
        const std::string& cause = problem.cause.empty() ? problem.text : problem.cause;
        warnings.push_back(problem.path.empty() ? cause : problem.path + ": " + cause);
    }
    return warnings;
}

void Report::log() const {
    for (const Problem& problem : problems_) {
        if (problem.severity == Severity::error) log::error(problem.text);
        if (problem.severity == Severity::warning) log::warning(problem.text);
    }
}

}  // namespace limn
