#include "surface/map_file.hpp"

#include <cmath>

namespace limn::surface {

Result<DecodedPicture> MapFile::decode(PictureUse use, Size canvas) const {
    auto picture = decode_picture(bytes, use);
    if (!picture) return std::unexpected(picture.error().within(origin));
    // A side may be off by a hundredth, or by the pixel that a program rounded away as it scaled the picture.
    const Size size = picture->image.size;
    const double scale = std::sqrt(static_cast<double>(size.area()) / static_cast<double>(canvas.area()));
    const auto fits = [&](int side, int canvas_side) {
        return std::abs(side - (canvas_side * scale)) <= std::max(0.005 * side, 0.5);
    };
    if (fits(size.width, canvas.width) && fits(size.height, canvas.height)) return picture;
    return fail(Code::invalid, "{}: is {}x{}, which is not the shape of the pack's {}x{}; crop or stretch it to that",
                origin, size.width, size.height, canvas.width, canvas.height);
}

}  // namespace limn::surface
