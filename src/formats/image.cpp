#include "formats/image.hpp"

#include "base/limits.hpp"

namespace limn {

Result<> check_size(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1) return fail(Code::invalid, "{}x{} has a side under 1 px", width, height);
    if (width > limits::side_px || height > limits::side_px) {
        return fail(Code::too_large, "{}x{} is over the limit of {} px a side", width, height, limits::side_px);
    }
    return {};
}

Result<Image> decode_image(std::string_view file) {
    if (file.starts_with("\x89PNG")) return decode_png(file);
    if (file.starts_with("\xFF\xD8")) return decode_jpeg(file);
    return fail(Code::invalid, "is {}; expected a PNG or JPEG image", file.empty() ? "empty" : "of another kind");
}

Result<Image> read_image(const Path& path) {
    return decode_image(LIMN_TRY(read_file(path, limits::image_file_bytes))).transform_error([&](const Error& error) {
        return error.within(path.string());
    });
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
