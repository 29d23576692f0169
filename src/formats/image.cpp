#include "formats/image.hpp"

#include <cmath>

#include "base/limits.hpp"
#include "formats/picture_file.hpp"

namespace limn {
namespace {

Result<> check_sides(std::int64_t width, std::int64_t height, int max_side_px) {
    if (width < 1 || height < 1) return fail(Code::invalid, "{}x{} has a side under 1 px", width, height);
    if (width > max_side_px || height > max_side_px)
        return fail(Code::too_large, "{}x{} is over the limit of {} px a side", width, height, max_side_px);
    return {};
}

}  // namespace

Result<> check_size(std::int64_t width, std::int64_t height) {
    return check_sides(width, height, limits::side_px);
}

Result<> check_canvas_size(std::int64_t width, std::int64_t height) {
    LIMN_TRY(check_sides(width, height, limits::canvas_side_px));
    if (width * height <= max_picture_pixels) return {};
    return fail(Code::too_large, "{}x{} is over the limit of {} megapixels that the memory budget allows, as in {}x{}",
                width, height, max_picture_pixels >> 20, width, max_picture_pixels / width);
}

Result<Image> decode_image(std::string_view file) {
    return LIMN_TRY(decode_picture(file, PictureUse::mask)).image;
}

Result<Image> read_image(const Path& path) {
    return LIMN_TRY(read_picture_file(path, PictureUse::mask)).image;
}

Size within_side_limit(Size size, int max_side_px) {
    const double scale = std::min(1.0, static_cast<double>(max_side_px) / std::max(size.width, size.height));
    const auto scaled = [&](int side) { return std::max(static_cast<int>(std::lround(side * scale)), 1); };
    return {scaled(size.width), scaled(size.height)};
}

Size narrowed_to(Size size, int width) {
    if (size.width <= width) return size;
    return {width, std::max(((size.height * width) + (size.width / 2)) / size.width, 1)};
}

Image resized(Image image, Size size) {
    if (size == image.size) return image;
    const auto stretch = [](int index, int from, int to) {
        const int first = index * from / to;
        return std::pair(first, std::max((index + 1) * from / to, first + 1));
    };
    Image result = Image::blank(size, image.channels);
    for (int y = 0; y < size.height; ++y) {
        const auto [top, bottom] = stretch(y, image.size.height, size.height);
        for (int x = 0; x < size.width; ++x) {
            const auto [left, right] = stretch(x, image.size.width, size.width);
            const std::uint64_t count = Rect{left, top, right, bottom}.size().area();
            for (int c = 0; c < image.channels; ++c) {
                std::uint64_t sum = count / 2;
                for (int row = top; row < bottom; ++row) {
                    for (int column = left; column < right; ++column) sum += image.at(column, row)[c];
                }
                result.at(x, y)[c] = sum / count;
            }
        }
    }
    return result;
}

Result<> write_png(const Path& path, const Image& image) {
    const std::string file = LIMN_TRY(encode_png(image));
    return write_file(path, file);
}

}  // namespace limn
