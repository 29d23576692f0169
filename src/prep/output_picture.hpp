#pragma once

#include <opencv2/core.hpp>

#include "platform/files.hpp"

/// The pictures that limn writes under fixed names, such as overview.png. Each holds a hash of its own bytes, so limn
/// can replace its own pictures and keep every other file, including one of its own that somebody has edited.
namespace limn::prep {

/// The first of NAME.png, NAME-2.png and so on that is free or holds a picture of limn's.
[[nodiscard]] Path output_path(const Path& wanted);

/// Writes a PNG at output_path(wanted), and warns if that is not `wanted`.
[[nodiscard]] Result<> write_output_beside(const Path& wanted, const cv::Mat& picture);

/// Writes a PNG at exactly `file`. A file there that limn did not write is set aside first.
[[nodiscard]] Result<> write_output_at(const Path& file, const cv::Mat& picture);

/// Renames a file to NAME-kept.EXT, or to the next such name that is free, and says so in a warning.
[[nodiscard]] Result<> set_aside(const Path& file);

}  // namespace limn::prep
