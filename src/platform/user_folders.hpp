#pragma once

#include "platform/files.hpp"

/// limn's folders under the user's home, by the XDG rules. They may not exist yet.
namespace limn {

[[nodiscard]] Path user_cache_folder();
[[nodiscard]] Path user_config_folder();
[[nodiscard]] Path user_data_folder();
[[nodiscard]] Path user_state_folder();
/// Where the start page makes new shows. It is not hidden, since the user adds files to them.
[[nodiscard]] Path user_shows_folder();

}  // namespace limn
