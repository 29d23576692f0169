#include "surface/depth_map.hpp"

#include <algorithm>
#include <cmath>

namespace limn::surface {
namespace {

void add_relief(FloatImage& depth, const Layer& layer) {
    const Rect box = bounding_box(layer.mask.coverage());
    const auto step = static_cast<float>(layer.relief / 255);
    for_each_band(box.size(), [&](int first, int end) {
        for (int y = box.y0 + first; y < box.y0 + end; ++y) {
            for (int x = box.x0; x < box.x1; ++x) depth.row(y)[x] += step * static_cast<float>(layer.mask.at(x, y));
        }
    });
}

}  // namespace

Result<FloatImage> read_depth_file(const MapFile& file, Size canvas) {
    DecodedPicture picture = LIMN_TRY(file.decode(PictureUse::labels, canvas));
    const Size size = picture.image.size;
    if (!picture.grey16.bytes.empty()) {
        return resampled(size, canvas, [&](int y, std::span<float> row) {
            for (const std::uint8_t* pair = picture.grey16.at(0, y); float& value : row) {
                value = static_cast<float>(pair[0] + (256 * pair[1])) / 65535;
                pair += 2;
            }
        });
    }
    const Image grey = to_grey(std::move(picture.image));
    return resampled(size, canvas, [&](int y, std::span<float> row) {
        for (const std::uint8_t* byte = grey.at(0, y); float& value : row) value = static_cast<float>(*byte++) / 255;
    });
}

std::optional<FloatImage> depth_map(const Pack& pack, Report& report) {
    std::optional<FloatImage> depth;
    if (pack.depth) {
        auto read = read_depth_file(*pack.depth, pack.size);
        if (read) {
            depth = *std::move(read);
        } else {
            report.warning(read.error().message + "; it is not used as the depth");
        }
    }
    bool has_relief = false;
    for (const Layer& layer : pack.layers) {
        if (layer.relief == 0) continue;
        if (!depth) depth = FloatImage::filled(pack.size, flat_depth);
        add_relief(*depth, layer);
        has_relief = true;
    }
    if (depth && has_relief) {
        for (float& value : depth->values) value = std::clamp(value, 0.0F, 1.0F);
    }
    return depth;
}

Image normal_map(const FloatImage& depth) {
    const Size size = depth.size;
    const int short_side = std::min(size.width, size.height);
    // The slope is taken over the same share of the canvas at any size, so a step has a bevel that can be seen.
    const int reach = std::max(short_side / 500, 1);
    const float steepness = depth_range * static_cast<float>(short_side) / static_cast<float>(8 * reach);

    Image normals = Image::blank(size, 2);
    for_each_band(size, [&](int first, int end) {
        // This is Sobel's operator, down the columns and then along the row.
        std::vector<float> sums(size.width + (2 * reach));
        std::vector<float> rises(sums.size());
        for (int y = first; y < end; ++y) {
            const float* above = depth.clamped_row(y - reach);
            const float* middle = depth.row(y);
            const float* below = depth.clamped_row(y + reach);
            for (int x = 0; x < size.width; ++x) {
                sums[x + reach] = above[x] + (2 * middle[x]) + below[x];
                rises[x + reach] = below[x] - above[x];
            }
            for (std::vector<float>* row : {&sums, &rises}) {
                std::fill_n(row->begin(), reach, (*row)[reach]);
                std::fill_n(row->rbegin(), reach, (*row)[reach + size.width - 1]);
            }
            std::uint8_t* bytes = normals.at(0, y);
            for (int x = 0; x < size.width; ++x) {
                const float across = steepness * (sums[x + (2 * reach)] - sums[x]);
                const float down = steepness * (rises[x] + (2 * rises[x + reach]) + rises[x + (2 * reach)]);
                const float scale = -127 / std::sqrt(1 + (across * across) + (down * down));
                *bytes++ = static_cast<std::uint8_t>(128.5F + (scale * across));
                *bytes++ = static_cast<std::uint8_t>(128.5F + (scale * down));
            }
        }
    });
    return normals;
}

}  // namespace limn::surface
