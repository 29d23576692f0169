#include "bench/synthetic_surface.hpp"

#include <png.h>

#include <cmath>

#include "base/hash.hpp"

namespace limn::bench {
namespace {

Result<std::string> encode_grey16(Size size, const std::vector<std::uint16_t>& values) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(size.width),
                    .height = static_cast<png_uint_32>(size.height),
                    .format = PNG_FORMAT_LINEAR_Y};
    png_alloc_size_t bytes = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string file(bytes, '\0');
    if (png_image_write_to_memory(&image, file.data(), &bytes, 0, values.data(), 0, nullptr) == 0)
        return fail(Code::invalid, "{}", image.message);
    file.resize(bytes);
    return file;
}

}  // namespace

Result<> add_synthetic_surface(surface::Pack& pack) {
    const Size size = pack.size;
    const auto dice = [](double x, double y) {
        return static_cast<double>(splitmix64(std::llround((std::floor(x) * 16384) + std::floor(y))) % 1000) / 1000;
    };
    const auto fraction = [](double value) { return value - std::floor(value); };
    Image photo = Image::blank(size, 3);
    std::vector<std::uint16_t> depth;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const double across = static_cast<double>(x) / size.height;
            const double down = static_cast<double>(y) / size.height;
            const double course = 40 * down;
            const double block = (16 * across) + (std::floor(course) / 2);
            const bool is_joint = fraction(course) < 0.1 || fraction(block) < 0.04;
            const bool is_window = fraction(6 * across) > 0.55 && fraction(4 * down) > 0.45;
            const double stone = is_joint ? 0.45 : 0.65 + (0.25 * dice(block, course));
            const double level = is_window ? 0.2 : stone;
            for (int channel = 0; channel < 3; ++channel)
                photo.at(x, y)[channel] =
                    std::lround((level * (250 - (25 * channel))) + (6 * dice((3 * x) + channel, y)));
            const double bulge = 0.2 * std::sin(2 * across) * std::sin(3 * down);
            depth.push_back(std::lround(65535 * (0.4 + bulge + (0.15 * level))));
        }
    }
    surface::MapFile photo_file{.key = "source_capture", .bytes = LIMN_TRY(encode_png(photo))};
    pack.photo = std::make_shared<surface::Photo>(size, std::vector{std::move(photo_file)});
    pack.depth = {.key = "depth", .bytes = LIMN_TRY(encode_grey16(size, depth))};
    return {};
}

}  // namespace limn::bench
