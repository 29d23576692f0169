#include "bench/sampling.hpp"

#include <algorithm>

#include "base/clock.hpp"

namespace limn::bench {
namespace {

/// The milliseconds that one frame takes, when `frames` of them go in one submission.
Result<double> time_frames(gpu::Device& device, const Method& method, int frames) {
    const Instant began = steady_now();
    gpu::Commands commands(device);
    for (int frame = 0; frame < frames; ++frame) LIMN_TRY(method.record(commands));
    LIMN_TRY(commands.submit());
    device.wait();
    return in_ms(steady_now() - began) / frames;
}

}  // namespace

double median_of(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

double cpu_seconds(clockid_t clock) {
    timespec time{};
    ::clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + (1e-9 * static_cast<double>(time.tv_nsec));
}

Result<> sample(gpu::Device& device, std::vector<Method>& methods) {
    constexpr int rounds = 31;
    constexpr int fewest_rounds = 3;
    constexpr double budget_ms = 3000;
    // Waiting for the GPU can take a millisecond by itself, and a show never waits. Quick frames share one wait.
    constexpr double batch_ms = 24;
    for (Method& method : methods) {
        LIMN_TRY(time_frames(device, method, 1));
        method.batch = static_cast<int>(std::clamp(batch_ms / LIMN_TRY(time_frames(device, method, 1)), 1.0, 32.0));
    }
    // The methods take turns, so that a GPU that speeds up or slows down does so for all of them.
    for (int round = 0; round < rounds; ++round) {
        for (Method& method : methods) {
            if (round >= fewest_rounds && method.spent_ms > budget_ms) continue;
            method.samples_ms.push_back(LIMN_TRY(time_frames(device, method, method.batch)));
            method.spent_ms += method.samples_ms.back() * method.batch;
        }
    }
    return {};
}

}  // namespace limn::bench
