#include "formats/color_profile.hpp"

#define CMS_NO_REGISTER_KEYWORD
#include <lcms2.h>

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>

namespace limn {
namespace {

using ColorProfile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using ColorTransform = std::unique_ptr<void, decltype(&cmsDeleteTransform)>;

/// Null if it cannot be made.
ColorTransform transform_to_srgb(const ColorProfile& from, cmsUInt32Number in, cmsUInt32Number out,
                                 cmsUInt32Number flags = 0) {
    if (!from) return {nullptr, cmsDeleteTransform};
    const ColorProfile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
    return {cmsCreateTransform(from.get(), in, srgb.get(), out, INTENT_PERCEPTUAL, flags), cmsDeleteTransform};
}

void convert_greys(Image& image, const ColorProfile& profile) {
    const ColorTransform transform = transform_to_srgb(profile, TYPE_GRAY_8, TYPE_RGB_8);
    if (!transform) return;
    std::array<std::uint8_t, 256> levels{};
    std::ranges::iota(levels, 0);
    std::array<std::array<std::uint8_t, 3>, 256> converted{};
    cmsDoTransform(transform.get(), levels.data(), converted.data(), levels.size());
    for (std::size_t at = 0; at < image.bytes.size(); ++at) {
        const bool is_alpha = image.channels % 2 == 0 && static_cast<int>(at % image.channels) == image.channels - 1;
        if (!is_alpha) image.bytes[at] = converted[image.bytes[at]][1];
    }
}

Image sample_colors(int channels) {
    Image samples = Image::blank({6 * 6 * 6, 1}, channels);
    for (int x = 0; x < samples.size.width; ++x) {
        for (int c = 0, digits = x; c < 3; ++c, digits /= 6) samples.at(x, 0)[c] = 20 + (43 * (digits % 6));
    }
    return samples;
}

bool differ_past_rounding(const Image& one, const Image& other) {
    return !std::ranges::equal(one.bytes, other.bytes, [](int a, int b) { return std::abs(a - b) <= 1; });
}

/// Most profiles are some maker's sRGB. Converting from one would take time, and only add rounding.
bool changes_colors(const ColorTransform& transform, int channels) {
    const Image samples = sample_colors(channels);
    Image converted = samples;
    cmsDoTransform(transform.get(), samples.bytes.data(), converted.bytes.data(), samples.size.width);
    return differ_past_rounding(samples, converted);
}

}  // namespace

void convert_to_srgb(Image& image, std::string_view profile) {
    const ColorProfile opened(cmsOpenProfileFromMem(profile.data(), profile.size()), cmsCloseProfile);
    if (!opened) return;
    if (cmsGetColorSpace(opened.get()) == cmsSigGrayData) {
        convert_greys(image, opened);
    } else if (image.channels >= 3) {
        const cmsUInt32Number layout = image.channels == 3 ? TYPE_RGB_8 : TYPE_RGBA_8;
        const ColorTransform transform = transform_to_srgb(opened, layout, layout);
        if (transform && changes_colors(transform, image.channels))
            cmsDoTransform(transform.get(), image.bytes.data(), image.bytes.data(), image.size.area());
    }
}

bool differs_from_srgb(std::string_view profile) {
    Image converted = sample_colors(3);
    convert_to_srgb(converted, profile);
    return differ_past_rounding(converted, sample_colors(3));
}

Image cmyk_to_srgb(const Image& cmyk, std::string_view profile) {
    Image rgb = Image::blank(cmyk.size, 3);
    const ColorProfile opened(profile.empty() ? nullptr : cmsOpenProfileFromMem(profile.data(), profile.size()),
                              cmsCloseProfile);
    if (const ColorTransform transform = transform_to_srgb(opened, TYPE_CMYK_8, TYPE_RGB_8)) {
        cmsDoTransform(transform.get(), cmyk.bytes.data(), rgb.bytes.data(), cmyk.size.area());
        return rgb;
    }
    for (std::size_t pixel = 0; pixel < cmyk.size.area(); ++pixel) {
        const std::uint8_t* inks = &cmyk.bytes[4 * pixel];
        for (std::size_t c = 0; c < 3; ++c) rgb.bytes[(3 * pixel) + c] = (255 - inks[c]) * (255 - inks[3]) / 255;
    }
    return rgb;
}

Image lab_to_srgb(Image lab) {
    const ColorProfile profile(cmsCreateLab4Profile(nullptr), cmsCloseProfile);
    // The table that lcms2 would make is too coarse near the edge of sRGB.
    const ColorTransform transform = transform_to_srgb(profile, TYPE_Lab_8, TYPE_RGB_8, cmsFLAGS_NOOPTIMIZE);
    cmsDoTransform(transform.get(), lab.bytes.data(), lab.bytes.data(), lab.size.area());
    return lab;
}

}  // namespace limn
