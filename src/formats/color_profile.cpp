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
ColorTransform transform_to_srgb(const ColorProfile& from, cmsUInt32Number in, cmsUInt32Number out) {
    const ColorProfile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
    return {cmsCreateTransform(from.get(), in, srgb.get(), out, INTENT_PERCEPTUAL, 0), cmsDeleteTransform};
}

void convert_greys(Image& image, const ColorProfile& profile) {
    const ColorTransform transform = transform_to_srgb(profile, TYPE_GRAY_8, TYPE_RGB_8);
    if (!transform) return;
    std::array<std::uint8_t, 256> levels{};
    std::iota(levels.begin(), levels.end(), 0);  // NOLINT(modernize-use-ranges): libc++ has no ranges::iota
    std::array<std::array<std::uint8_t, 3>, 256> converted{};
    cmsDoTransform(transform.get(), levels.data(), converted.data(), levels.size());
    for (std::size_t at = 0; at < image.bytes.size(); ++at) {
        const bool is_alpha = image.channels % 2 == 0 && static_cast<int>(at % image.channels) == image.channels - 1;
        if (!is_alpha) image.bytes[at] = converted[image.bytes[at]][1];
    }
}

/// Most profiles are some maker's sRGB. Converting from one would take time, and only add rounding.
bool changes_colors(const ColorTransform& transform, int channels) {
    Image samples = Image::blank({6 * 6 * 6, 1}, channels);
    for (int x = 0; x < samples.size.width; ++x) {
        for (int c = 0, digits = x; c < 3; ++c, digits /= 6) samples.at(x, 0)[c] = 20 + (43 * (digits % 6));
    }
    Image converted = samples;
    cmsDoTransform(transform.get(), samples.bytes.data(), converted.bytes.data(), samples.size.width);
    return !std::ranges::equal(samples.bytes, converted.bytes, [](int a, int b) { return std::abs(a - b) <= 1; });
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

}  // namespace limn
