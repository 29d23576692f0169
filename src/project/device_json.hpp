#pragma once

#include "formats/json.hpp"

/// The keys that the files of projectors and of fixtures share. After an error each gives an empty string.
namespace limn::project {

/// A name for the app and the log.
[[nodiscard]] std::string read_device_id(const json::Node& node);
/// An IP address or a host name.
[[nodiscard]] std::string read_host(const json::Node& node);
[[nodiscard]] std::string read_ipv4_address(const json::Node& node);

}  // namespace limn::project
