#include "filters/glitch.hpp"

#include <array>

#include "base/hash.hpp"
#include "filters/lcg.hpp"

namespace limn::filters {
namespace {

struct Artefact {
    Glitch::Kind kind;
    double weight;
    std::array<double, 2> length_s;
    std::array<double, 2> amount;
};

constexpr std::array<Artefact, 4> artefacts{{{Glitch::Kind::tear, 28, {0.04, 0.12}, {0.012, 0.045}},
                                             {Glitch::Kind::flicker, 20, {0.06, 0.15}, {0.35, 0.7}},
                                             {Glitch::Kind::chroma_spike, 12, {0.08, 0.2}, {0.003, 0.009}},
                                             {Glitch::Kind::scan_pulse, 14, {0.14, 0.36}, {1.4, 2.6}}}};

const Artefact& choose_artefact(Lcg& random) {
    double total = 0;
    for (const Artefact& artefact : artefacts) total += artefact.weight;
    double left = random.next() * total;
    for (const Artefact& artefact : artefacts) {
        left -= artefact.weight;
        if (left < 0) return artefact;
    }
    return artefacts.back();
}

Glitch make_glitch(double start_s, Lcg& random) {
    const Artefact& artefact = choose_artefact(random);
    Glitch glitch{.kind = artefact.kind,
                  .start_s = start_s,
                  .length_s = random.between(artefact.length_s[0], artefact.length_s[1]),
                  .amount = random.between(artefact.amount[0], artefact.amount[1]),
                  .rank = random.next()};
    if (glitch.kind == Glitch::Kind::tear) {
        // Mostly on the ground, since a tear in an empty sky shows nothing.
        glitch.top = random.between(0.25, 0.85);
        glitch.bottom = glitch.top + random.between(0.03, 0.13);
        if (random.next() < 0.5) glitch.amount = -glitch.amount;
    }
    return glitch;
}

}  // namespace

std::optional<Glitch> glitch_at(double seconds, double intensity, std::uint32_t seed) {
    if (intensity <= 0) return std::nullopt;
    const double interval = 3.5 - (3 * intensity);
    constexpr double jitter = 0.6;
    // The second half of a run mirrors the first half's jitter. So all runs are equally long, and the one that holds
    // a moment is found by a division.
    std::array<double, 8> delays{};
    const double run_s = interval * delays.size() * (1 + (jitter / 2));
    const double run = std::floor(seconds / run_s);
    Lcg random(static_cast<std::uint32_t>(splitmix64(splitmix64(seed) + static_cast<std::int64_t>(run))));
    for (std::size_t i = 0; i < delays.size(); ++i)
        delays[i] = i < delays.size() / 2 ? random.next() : 1 - delays[i - (delays.size() / 2)];

    double start_s = run * run_s;
    for (const double delay : delays) {
        const Glitch glitch = make_glitch(start_s, random);
        // The very first frame is a clean one.
        if (start_s > 0 && seconds >= start_s && seconds < start_s + glitch.length_s) return glitch;
        start_s += interval * (1 + (jitter * delay));
    }
    return std::nullopt;
}

}  // namespace limn::filters
