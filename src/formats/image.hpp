#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/geometry.hpp"
#include "platform/files.hpp"

namespace limn {

/// 8 bits a channel, top row first, with no padding. The values are the file's own: no gamma is applied.
struct Image {
    Size size;
    int channels = 1;  // Grey, grey and alpha, RGB, or RGBA.
    std::vector<std::uint8_t> bytes;

    [[nodiscard]] static Image blank(Size size, int channels) {
        return {.size = size, .channels = channels, .bytes = std::vector<std::uint8_t>(size.area() * channels)};
    }

    /// The pixel's channels, and those of the rest of its row after them.
    [[nodiscard]] std::uint8_t* at(int x, int y) { return &bytes[offset(x, y)]; }
    [[nodiscard]] const std::uint8_t* at(int x, int y) const { return &bytes[offset(x, y)]; }

    bool operator==(const Image&) const = default;

private:
    [[nodiscard]] std::size_t offset(int x, int y) const {
        return ((static_cast<std::size_t>(y) * size.width) + x) * channels;
    }
};

/// Of a window or a clip. Refuses a side under 1 or over the limit.
[[nodiscard]] Result<> check_size(std::int64_t width, std::int64_t height);
/// A canvas may have longer sides, but no more pixels.
[[nodiscard]] Result<> check_canvas_size(std::int64_t width, std::int64_t height);

/// The values of a picture of any kind, as for a mask. picture_file.hpp has the reader itself.
[[nodiscard]] Result<Image> decode_image(std::string_view file);
[[nodiscard]] Result<Image> read_image(const Path& path);
[[nodiscard]] Result<> write_png(const Path& path, const Image& image);

[[nodiscard]] Result<std::string> encode_png(const Image& image);

/// Of an RGB image.
[[nodiscard]] Result<std::string> encode_jpeg(const Image& image);

/// `size` at this width or less, in the same shape.
[[nodiscard]] Size narrowed_to(Size size, int width);
/// `size`, or less in the same shape if a side is over `max_side_px`.
[[nodiscard]] Size within_side_limit(Size size, int max_side_px);
/// Each pixel is the mean of those that it stands for, or a copy of one.
[[nodiscard]] Image resized(Image image, Size size);

}  // namespace limn
