#include "base/image.hpp"

#include "base/limits.hpp"

namespace limn {

Result<> check_size(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1) return fail(Code::invalid, "{}x{} has a side under 1 px", width, height);
    if (width > limits::side_px || height > limits::side_px) {
        return fail(Code::too_large, "{}x{} is over the limit of {} px a side", width, height, limits::side_px);
    }
    return {};
}

Result<Image> read_image(const Path& path) {
    const std::string file = LIMN_TRY(read_file(path, limits::image_file_bytes));
    Result<Image> image =
        fail(Code::invalid, "is {}; expected a PNG or JPEG image", file.empty() ? "empty" : "of another kind");
    if (file.starts_with("\x89PNG")) image = decode_png(file);
    if (file.starts_with("\xFF\xD8")) image = decode_jpeg(file);
    return std::move(image).transform_error([&](const Error& error) { return error.within(path.string()); });
}

Result<> write_png(const Path& path, const Image& image) {
    const std::string file = LIMN_TRY(encode_png(image));
    return write_file(path, file);
}

}  // namespace limn
