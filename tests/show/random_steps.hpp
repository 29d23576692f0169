#pragma once

#include <fmt/ranges.h>

#include <catch2/catch_test_macros.hpp>
#include <cstdlib>
#include <deque>

namespace limn::test {

inline unsigned long number_in_environment(const char* name, unsigned long fallback) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::strtoul(text, nullptr, 10) : fallback;
}

inline unsigned random_run_seed() {
    return number_in_environment("LIMN_SEED", 1);
}

/// Takes a run's steps, and fails at the first after which the show and the model differ.
template <class Run>
void take_random_steps(Run& run, unsigned long usual_count) {
    std::deque<std::string_view> last_steps;
    const unsigned long steps = number_in_environment("LIMN_STEPS", usual_count);
    for (unsigned long step = 0; step < steps; ++step) {
        last_steps.push_back(run.step());
        if (last_steps.size() > 12) last_steps.pop_front();
        if (const std::string difference = run.difference(); !difference.empty())
            FAIL(fmt::format("at step {}, after {}:\n{}", step, fmt::join(last_steps, ", "), difference));
    }
}

}  // namespace limn::test
