#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace limn::input {

/// Whether it has any of OSC 1.0's `?`, `*`, `[` and `{`.
[[nodiscard]] bool is_osc_pattern(std::string_view address);

/// Matches the messages of one packet with the addresses that a show listens to, by the pattern rules of OSC 1.0.
/// Either side may be the pattern. All its calls together take a bounded time, so no packet can hold up the show.
class OscRouter {
public:
    explicit OscRouter(std::set<std::string> listened) : listened_(std::move(listened)) {}

    /// The addresses besides its own that a message reaches. They point into the router.
    /// It fails once the packet has used up its share of work.
    [[nodiscard]] Result<std::vector<std::string_view>> route(std::string_view address);

private:
    [[nodiscard]] bool matches(std::string_view pattern, std::string_view address);

    std::set<std::string> listened_;
    /// About one for each character that has been compared.
    std::size_t steps_ = 0;
};

}  // namespace limn::input
