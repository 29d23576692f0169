#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/clock.hpp"
#include "base/process.hpp"

namespace limn::hosts {

/// Another command of this program, kept running beside the engine for as long as this lives.
class Companion {
public:
    explicit Companion(std::vector<std::string> words) : words_(std::move(words)) {}

    /// Many times a second. It starts one if there is none, ever later while they keep ending.
    void attend();

private:
    std::vector<std::string> words_;
    std::optional<Process> process_;
    Instant start_{};
    std::chrono::seconds pause_{0};
};

}  // namespace limn::hosts
