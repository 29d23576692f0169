#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace limn::prep {

/// Gives the body at an HTTP or HTTPS address to `take`, part by part, and follows redirects. An error from `take`
/// ends it. So does a stall of 30 s, or of HF_HUB_DOWNLOAD_TIMEOUT seconds, and so does was_signalled().
[[nodiscard]] Result<> download(const std::string& url, const std::function<Result<>(std::string_view)>& take);

}  // namespace limn::prep
