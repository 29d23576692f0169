#include "pjlink/status.hpp"

#include <fmt/format.h>

namespace limn::pjlink {

std::vector<PartFault> faults_of(const PartHealth& parts) {
    constexpr Names<6> subjects{"its fan",   "its lamp",   "its temperature",
                                "its cover", "its filter", "a part that it does not name"};
    constexpr Names<6> remedies{"Clear its vents. If that does not help, have the fan replaced.",
                                "Have a spare lamp ready, and fit it if this one is old or does not light.",
                                "Give it more air, clean its filter, and let it cool.",
                                "Close its lamp cover and its filter cover.",
                                "Clean or replace its air filter.",
                                "Look at its status lights, and find them in its manual."};
    std::vector<PartFault> faults;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (parts[index] == Health::ok) continue;
        const std::string_view verb = parts[index] == Health::error ? "reports an error in" : "warns about";
        faults.push_back({part_names[index],
                          parts[index],
                          {fmt::format("{} {}", verb, subjects[index]), std::string(remedies[index])}});
    }
    return faults;
}

void Status::update(const Status& newer) {
    power = newer.power;
    problem = newer.problem;
    if (newer.lamp_hours) lamp_hours = newer.lamp_hours;
    if (newer.parts) parts = newer.parts;
    if (newer.name) name = newer.name;
    if (newer.product) product = newer.product;
}

}  // namespace limn::pjlink
