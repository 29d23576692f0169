#pragma once

#include <cmath>
#include <cstdint>

namespace limn::filters {

/// A linear congruential generator. A seed must give the same sky in every release, so its constants never change.
class Lcg {
public:
    explicit Lcg(std::uint32_t seed) : state_(seed) {}

    /// From 0 up to, but not including, 1.
    double next() {
        state_ = (state_ * 1664525U) + 1013904223U;
        return state_ * 0x1p-32;
    }

    double between(double from, double to) { return from + ((to - from) * next()); }

private:
    std::uint32_t state_;
};

}  // namespace limn::filters
