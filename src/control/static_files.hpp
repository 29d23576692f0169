#pragma once

#include <string>
#include <string_view>

#include "platform/files.hpp"

/// The operator's app, as files.
namespace limn::control {

struct StaticFile {
    std::string content;
    std::string_view type;
    bool is_gzipped = false;
};

/// Whether this is one of the app's scripts, styles or fonts. They hold nothing of the show, and their names change
/// with their content.
[[nodiscard]] bool is_asset(std::string_view target);

/// `target` is a request's path and query. Nothing outside `folder` is reached.
[[nodiscard]] Result<StaticFile> read_static_file(const Path& folder, std::string_view target, bool takes_gzip);

}  // namespace limn::control
