#include "shadercheck/shader_benchmark.hpp"

#include <catch2/catch_test_macros.hpp>

namespace limn::test {
namespace {

using namespace std::chrono_literals;

struct Estimate {
    double ns_per_pixel = 0;
    std::chrono::nanoseconds longest_draw{};
};

Estimate estimate(std::chrono::nanoseconds a_pixel, std::chrono::nanoseconds stall, bool is_software) {
    Estimate result;
    const auto draw = [&](std::uint32_t count) { return result.longest_draw = stall + (a_pixel * 64 * count); };
    result.ns_per_pixel = shadercheck::estimate_ns_per_pixel(draw, 1, is_software).value();
    return result;
}

TEST_CASE("A software GPU's steady wait for a core is not taken for the cost of a few pixels") {
    CHECK(estimate(10ns, 4ms, true).ns_per_pixel < 300);
    CHECK(estimate(10ns, 0ms, true).ns_per_pixel == 10);
    CHECK(estimate(20us, 0ms, true).ns_per_pixel == 20'000);
}

TEST_CASE("A slow shader is timed on a real GPU in draws that cost a show no frame") {
    const Estimate slow = estimate(1us, 0ms, false);
    CHECK(slow.ns_per_pixel == 1000);
    CHECK(slow.longest_draw <= shadercheck::slice_time);
}

}  // namespace
}  // namespace limn::test
