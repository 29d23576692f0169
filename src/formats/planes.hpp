#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/geometry.hpp"

/// A video frame as its decoder leaves it, and what it takes to turn that into light.
namespace limn {

/// Rows of samples, texels or compressed blocks.
struct Plane {
    const std::uint8_t* data = nullptr;
    /// The bytes from one row to the next. It may be negative.
    std::ptrdiff_t stride = 0;
};
/// Y, Cb, Cr and alpha, or red, green, blue and alpha. Those that a frame lacks are null.
using Planes = std::array<Plane, 4>;

/// By rows.
using ColorMatrix = std::array<std::array<float, 3>, 3>;
inline constexpr ColorMatrix identity_matrix{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/// How encoded RGB becomes linear light with sRGB's primaries, where 1 is white.
struct ColorSpace {
    enum class Transfer : std::uint8_t { srgb, linear, pq, hlg };

    /// HDR's reference white, from ITU-R BT.2408.
    static constexpr float white_nits = 203;
    /// HLG is relative to its display. This is the reference one.
    static constexpr float hlg_peak_nits = 1000;
    /// The tone curve leaves HDR light as it is up to here, and rolls the rest off so that `peak` becomes 1.
    static constexpr float knee = 0.5F;

    [[nodiscard]] bool is_hdr() const { return transfer >= Transfer::pq; }

    Transfer transfer = Transfer::srgb;
    ColorMatrix gamut = identity_matrix;
    /// The brightest light of an HDR picture, in reference whites. At least 1.
    float peak = 1;
};

struct PlaneFormat {
    /// Low byte first.
    enum class Sample : std::uint8_t { u8, u16, f16, f32 };
    /// Which rows of an interlaced frame are the earlier.
    enum class Fields : std::uint8_t { none, top_first, bottom_first };

    [[nodiscard]] bool is_float() const { return sample >= Sample::f16; }

    Sample sample = Sample::u8;
    Fields fields = Fields::none;
    /// Without it, the second and third plane are null.
    bool has_color = true;
    bool has_alpha = false;
    bool is_premultiplied = false;
    /// How many pixels a sample of the second and third plane stands for.
    Size subsampling{1, 1};
    /// Where the first of those samples lies, in pixels from the top left corner.
    std::array<float, 2> chroma_origin{0.5F, 0.5F};
    /// Encoded RGB, from 0 to 1, is `to_rgb * (samples - black)`.
    std::array<float, 3> black{};
    ColorMatrix to_rgb = identity_matrix;
    /// The alpha sample that is opaque.
    float opaque = 1;
    ColorSpace space;
};

}  // namespace limn
