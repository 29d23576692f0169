#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

/// Who may use the engine over the network.
namespace limn::control {

/// What an HTTP request tells of its sender.
struct RequestInfo {
    bool is_loopback = false;
    /// The headers of these names, and the path with its query.
    std::string_view host;
    std::optional<std::string_view> origin;
    std::string_view authorization;
    std::string_view target;
    /// It asks only for what is the same in every show.
    bool needs_no_token = false;
};

/// `own_names` are in lower case, with IPv6 addresses in brackets. The error says what to send instead.
[[nodiscard]] Result<> allow_request(const RequestInfo& request, const std::vector<std::string>& own_names,
                                     std::string_view token);

/// This machine's addresses as they are now, as they stand in a URL.
[[nodiscard]] std::vector<std::string> own_addresses();
/// Those, and its names.
[[nodiscard]] std::vector<std::string> own_names();

}  // namespace limn::control
