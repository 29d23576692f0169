#pragma once

#include <functional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

/// Each reader of what limn parses by itself, for libFuzzer and for the seeded tests alike.
namespace limn::fuzz {

inline constexpr Names<15> target_names{"scene",  "pack",   "descriptor", "alignment", "rpc",
                                        "osc",    "midi",   "sacn",       "artnet",    "hap",
                                        "import", "pjlink", "projectors", "fixtures",  "outputs"};

struct Target {
    /// Reads the input and uses what it got. Gives whether it was accepted, and throws if a promise is broken.
    std::function<bool(std::string_view)> run;
    /// Good inputs.
    std::vector<std::string> seeds;
};

[[nodiscard]] Target make_target(std::string_view name);

/// Changes one value if it is JSON, and otherwise a few bytes.
[[nodiscard]] std::string mutated(std::string input, const Target& target, std::mt19937& dice);

}  // namespace limn::fuzz
