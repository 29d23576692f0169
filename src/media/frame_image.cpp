#include "media/frame_image.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <vector>

#include "base/color.hpp"
#include "media/frame_format.hpp"

namespace limn::media {
namespace {

using Light = std::array<float, 3>;
constexpr int max_level = 65535;

/// ITU-R BT.2100 defines PQ and HLG. HLG gives the scene's light, from 0 to 1.
float to_linear(float value, ColorSpace::Transfer transfer) {
    switch (transfer) {
        case ColorSpace::Transfer::srgb: return srgb_to_linear(value);
        case ColorSpace::Transfer::pq: {
            const float root = std::pow(value, 1 / 78.84375F);
            const float ratio = std::max(root - 0.8359375F, 0.0F) / (18.8515625F - (18.6875F * root));
            return std::pow(ratio, 1 / 0.1593017578125F) * 10000 / ColorSpace::white_nits;
        }
        case ColorSpace::Transfer::hlg:
            return value <= 0.5F ? value * value / 3
                                 : (std::exp((value - 0.55991073F) / 0.17883277F) + 0.28466892F) / 12;
        default: return value;
    }
}

float weighted_sum(const Light& weights, const Light& light) {
    return std::inner_product(weights.begin(), weights.end(), light.begin(), 0.0F);
}

Light to_display(Light light, const ColorSpace& space) {
    constexpr float knee = ColorSpace::knee;
    float gain = 1;
    if (space.transfer == ColorSpace::Transfer::hlg)
        gain = space.peak * std::pow(weighted_sum({0.2627F, 0.678F, 0.0593F}, light), 0.2F);
    Light shown{};
    for (int c = 0; c < 3; ++c) shown[c] = std::max(gain * weighted_sum(space.gamut[c], light), 0.0F);
    const float brightest = std::ranges::max(shown);
    if (!space.is_hdr() || brightest <= knee) return shown;
    const float over = (brightest - knee) / (1 - knee);
    const float peak = (space.peak - knee) / (1 - knee);
    const float mapped = knee + ((1 - knee) * std::min(over * (1 + (over / (peak * peak))) / (1 + over), 1.0F));
    for (float& channel : shown) channel *= mapped / brightest;
    return shown;
}

std::uint8_t to_srgb_byte(float light) {
    static const auto bytes = [] {
        std::vector<std::uint8_t> table(max_level + 1);
        for (int level = 0; level <= max_level; ++level)
            table[level] = std::lround(255 * linear_to_srgb(static_cast<float>(level) / max_level));
        return table;
    }();
    return bytes[static_cast<std::size_t>(std::min(light, 1.0F) * max_level)];
}

void convert_light(const AVFrame& rgba64, const ColorSpace& space, bool is_premultiplied, Image& image) {
    std::vector<float> linear(max_level + 1);
    for (int level = 0; level <= max_level; ++level)
        linear[level] = to_linear(static_cast<float>(level) / max_level, space.transfer);
    for (int y = 0; y < image.size.height; ++y) {
        const std::uint8_t* row = rgba64.data[0] + (std::ptrdiff_t{y} * rgba64.linesize[0]);
        for (int x = 0; x < image.size.width; ++x) {
            std::array<std::uint16_t, 4> in{};
            std::memcpy(in.data(), row + (x * sizeof in), sizeof in);
            // Premultiplied light may be brighter than its alpha, as a flame's is. Raising the alpha keeps that light.
            const std::uint32_t alpha = is_premultiplied ? std::ranges::max(in) : in[3];
            const auto straight = [&](std::uint32_t level) {
                return linear[is_premultiplied && alpha > 0 ? level * max_level / alpha : level];
            };
            const Light light = to_display({straight(in[0]), straight(in[1]), straight(in[2])}, space);
            std::ranges::transform(light, image.at(x, y), to_srgb_byte);
            image.at(x, y)[3] = (alpha + 128) / 257;
        }
    }
}

}  // namespace

Result<Image> image_of(AVFrame& frame, const ColorSpace& space) {
    tag_untagged(frame, false);
    const bool is_premultiplied = frame.alpha_mode == AVALPHA_MODE_PREMULTIPLIED;
    const bool is_srgb = space.transfer == ColorSpace::Transfer::srgb && space.gamut == identity_matrix;

    const Frame rgba(av_frame_alloc());
    rgba->width = frame.width;
    rgba->height = frame.height;
    rgba->format = is_srgb && !is_premultiplied ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGBA64;
    LIMN_TRY(Rescaler().convert(frame, *rgba));
    Image image = Image::blank({frame.width, frame.height}, 4);
    if (rgba->format == AV_PIX_FMT_RGBA64) {
        convert_light(*rgba, space, is_premultiplied, image);
        return image;
    }
    for (int y = 0; y < frame.height; ++y)
        std::copy_n(rgba->data[0] + (std::ptrdiff_t{y} * rgba->linesize[0]), 4 * frame.width, image.at(0, y));
    return image;
}

}  // namespace limn::media
