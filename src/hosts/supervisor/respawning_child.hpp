#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/clock.hpp"
#include "platform/process.hpp"

namespace limn::hosts {

/// Another command of this program, kept running beside the engine for as long as this lives.
class RespawningChild {
public:
    explicit RespawningChild(std::vector<std::string> argv) : argv_(std::move(argv)) {}

    /// Many times a second. It starts one if there is none, ever later while they keep ending.
    void poll();

private:
    std::vector<std::string> argv_;
    std::optional<Process> process_;
    Instant start_{};
    std::chrono::seconds pause_{0};
};

}  // namespace limn::hosts
