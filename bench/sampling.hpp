#pragma once

#include <ctime>
#include <functional>
#include <vector>

#include "gpu/commands.hpp"

namespace limn::bench {

[[nodiscard]] double median_of(std::vector<double> values);
[[nodiscard]] double cpu_seconds(clockid_t clock);

/// One way of drawing a frame, and how long it has taken.
struct Method {
    [[nodiscard]] double median_ms() const { return median_of(samples_ms); }

    std::function<Result<>(gpu::Commands&)> record;
    std::vector<double> samples_ms;
    double spent_ms = 0;
    int batch = 1;
};

[[nodiscard]] Result<> sample(gpu::Device& device, std::vector<Method>& methods);

}  // namespace limn::bench
