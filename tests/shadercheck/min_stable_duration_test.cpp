#include "shadercheck/min_stable_duration.hpp"

#include <catch2/catch_test_macros.hpp>

#include <vector>

namespace limn::test {
namespace {

using namespace std::chrono_literals;

/// The time that is settled on, and the runs that it took.
std::pair<std::chrono::nanoseconds, std::size_t> settle(const std::vector<std::chrono::nanoseconds>& readings) {
    std::size_t runs = 0;
    const auto time = shadercheck::min_stable_duration([&] { return readings.at(runs++); }, 1ms).value();
    return {time, runs};
}

TEST_CASE("a stall is not taken for a shader's cost") {
    CHECK(settle({4ms, 4100us, 4200us}) == std::pair{4ms, 3U});
    CHECK(settle({9ms, 30ms, 14ms, 2ms, 21ms, 2100us, 2050us}) == std::pair{2ms, 7U});
    CHECK(settle({9ms, 30ms, 14ms, 200us}) == std::pair{200us, 4U});
    CHECK(settle({900ms, 2ms}) == std::pair{2ms, 2U});
}

TEST_CASE("timing a shader ends, though its runs never agree") {
    std::vector<std::chrono::nanoseconds> readings(100, 5ms);
    readings.front() = 2ms;
    CHECK(settle(readings) == std::pair{2ms, 32U});
    CHECK(settle({200ms, 100ms, 300ms}) == std::pair{100ms, 3U});
}

}  // namespace
}  // namespace limn::test
