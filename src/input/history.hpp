#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <span>

namespace limn::input {

/// The last values of a signal, the newest first.
template <std::size_t Size>
class History {
public:
    void push(double value) {
        std::shift_right(values_.begin(), values_.end(), 1);
        values_.front() = value;
    }

    [[nodiscard]] double operator[](std::size_t ago) const { return values_[ago]; }
    /// `count` values, back from the one that came `ago` values before the newest.
    [[nodiscard]] std::span<const double> window(std::size_t ago, std::size_t count) const {
        return std::span(values_).subspan(ago, count);
    }
    /// The value that this share of them is under. The share must be less than 1.
    [[nodiscard]] double quantile(double share) const {
        auto sorted = values_;
        const auto at = sorted.begin() + static_cast<std::ptrdiff_t>(share * Size);
        std::ranges::nth_element(sorted, at);
        return *at;
    }

private:
    std::array<double, Size> values_{};
};

/// The RMS of a sound, from the mean square of each of its parts.
[[nodiscard]] inline double loudness(std::span<const double> energies) {
    return std::sqrt(std::reduce(energies.begin(), energies.end()) / static_cast<double>(energies.size()));
}

}  // namespace limn::input
