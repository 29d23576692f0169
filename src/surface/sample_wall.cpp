#include "surface/sample_wall.hpp"

#include <algorithm>
#include <cmath>

#include "base/hash.hpp"

namespace limn::surface {

Result<> add_sample_wall(Pack& pack) {
    const int course_px = std::max(pack.size.height / 6, 4);
    const int block_px = 2 * course_px;
    const auto dice = [](int x, int y) { return static_cast<double>(splitmix64((x * 8192) + y) % 1000) / 1000; };
    Image photo = Image::blank(pack.size, 3);
    Image depth = Image::blank(pack.size, 1);
    for (int y = 0; y < pack.size.height; ++y) {
        const auto [course, down] = std::div(y, course_px);
        for (int x = 0; x < pack.size.width; ++x) {
            const auto [block, across] = std::div(x + (course % 2 * course_px), block_px);
            const double from_joint = std::min({across, block_px - across, down, course_px - down});
            const double face = std::min(from_joint / 2, 1.0);
            const double level = (0.35 + (0.65 * face)) * (0.7 + (0.22 * dice(block, course)) + (0.08 * dice(x, y)));
            for (int channel = 0; channel < 3; ++channel)
                photo.at(x, y)[channel] = std::lround(level * (235 - (14 * channel)));
            *depth.at(x, y) = std::lround(100 + (face * (20 + (40 * dice(block, course)))));
        }
    }
    MapFile photo_file{.key = "source_capture", .bytes = LIMN_TRY(encode_png(photo))};
    pack.photo = std::make_shared<Photo>(pack.size, std::vector{std::move(photo_file)});
    pack.depth = {.key = "depth", .bytes = LIMN_TRY(encode_png(depth))};
    return {};
}

}  // namespace limn::surface
