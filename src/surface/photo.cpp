#include "surface/photo.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/color.hpp"
#include "surface/float_image.hpp"

namespace limn::surface {
namespace {

/// What is transparent becomes black.
Image as_rgb(Image image, Size size) {
    if (image.channels == 3 && image.size == size) return image;
    Image rgb = Image::blank(size, 3);
    const int channels = image.channels;
    for (int channel = 0; channel < 3; ++channel) {
        const FloatImage values = resampled(image.size, size, [&](int y, std::span<float> row) {
            for (const std::uint8_t* pixel = image.at(0, y); float& value : row) {
                const float alpha = channels % 2 == 0 ? static_cast<float>(pixel[channels - 1]) / 255 : 1;
                value = alpha * static_cast<float>(pixel[channels < 3 ? 0 : channel]);
                pixel += channels;
            }
        });
        for (std::size_t at = 0; at < size.area(); ++at) rgb.bytes[(3 * at) + channel] = std::lrint(values.values[at]);
    }
    return rgb;
}

/// An eye at night adapts to the wall, whatever the camera's exposure was. Black is no part of the wall.
float exposure_for(const Image& photo) {
    constexpr float wanted_median = 0.4F;
    constexpr float max_exposure = 8;
    constexpr std::size_t samples = 20'000;
    const std::array<float, 256>& linear = linear_of_bytes();
    std::vector<float> levels;
    // An odd stride does not keep to a few columns.
    for (std::size_t at = 0; at < photo.size.area(); at += (photo.size.area() / samples) | 1) {
        if (const float level = luminance_of(&photo.bytes[3 * at], linear); level > 0.004F) levels.push_back(level);
    }
    if (levels.empty()) return 1;
    const auto middle = levels.begin() + (std::ssize(levels) / 2);
    std::ranges::nth_element(levels, middle);
    if (*middle >= wanted_median) return 1;
    // This is the exposure at which the curve in brighten() takes the median to where it is wanted.
    return std::min(wanted_median * (1 - *middle) / (*middle * (1 - wanted_median)), max_exposure);
}

/// White stays white, and each pixel keeps its hue.
void brighten(Image& photo, float exposure) {
    if (exposure == 1) return;
    // By a pixel's brightest channel, and then by the channel itself.
    std::vector<std::array<std::uint8_t, 256>> table(256);
    const std::array<float, 256>& linear = linear_of_bytes();
    for (int peak = 0; peak < 256; ++peak) {
        const float gain = exposure / (1 + ((exposure - 1) * linear[peak]));
        for (int value = 0; value <= peak; ++value)
            table[peak][value] = std::lround(255 * linear_to_srgb(gain * linear[value]));
    }
    for (std::size_t at = 0; at < photo.bytes.size(); at += 3) {
        const std::span pixel(&photo.bytes[at], 3);
        const auto& row = table[std::ranges::max(pixel)];
        for (std::uint8_t& value : pixel) value = row[value];
    }
}

}  // namespace

const std::array<float, 256>& linear_of_bytes() {
    static const std::array<float, 256> table = [] {
        std::array<float, 256> light{};
        for (int byte = 0; byte < 256; ++byte) light[byte] = srgb_to_linear(static_cast<float>(byte) / 255);
        return light;
    }();
    return table;
}

void Photo::decode() const {
    std::optional<Image> chosen;
    for (const MapFile& file : files_) {
        auto picture = file.decode(PictureUse::photo, canvas_);
        if (!picture) {
            // WZRD's source_capture is the camera's own picture, and its `surface` the one that matches the canvas.
            report_.add(&file == &files_.back() ? Severity::warning : Severity::note,
                        picture.error().message + "; it is not used as the photo");
            continue;
        }
        if (chosen) {
            report_.note(fmt::format("{}: is not of the pack's size, so {} is used as the photo", files_.front().origin,
                                     file.origin));
        }
        chosen = std::move(picture->image);
        if (chosen->size == canvas_) break;
    }
    if (!chosen) return;
    image_ = as_rgb(*std::move(chosen), canvas_);
    exposure_ = exposure_for(image_);
}

const Image* Photo::image() const {
    std::call_once(decoded_, &Photo::decode, this);
    return image_.bytes.empty() ? nullptr : &image_;
}

const Report& Photo::report() const {
    std::call_once(decoded_, &Photo::decode, this);
    return report_;
}

std::shared_ptr<const Image> Photo::albedo(Size size) const {
    constexpr std::size_t max_sizes = 6;
    if (image() == nullptr) return nullptr;
    const std::scoped_lock lock(albedos_mutex_);
    for (const auto& known : albedos_) {
        if (known->size == size) return known;
    }
    Image made = as_rgb(image_, size);
    brighten(made, exposure_);
    if (albedos_.size() == max_sizes) albedos_.pop_front();
    return albedos_.emplace_back(std::make_shared<Image>(std::move(made)));
}

}  // namespace limn::surface
