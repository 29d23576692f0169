#pragma once

#include <array>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "formats/report.hpp"
#include "surface/map_file.hpp"

namespace limn::surface {

/// A pack's photo of the surface. It is decoded when it is first asked for, which is slow. For any thread but the
/// render thread.
class Photo {
public:
    /// `files` are the pack's `source_capture` and `surface`, in that order, or one of them.
    Photo(Size canvas, std::vector<MapFile> files) : canvas_(canvas), files_(std::move(files)) {}

    [[nodiscard]] const std::vector<MapFile>& files() const { return files_; }

    /// In RGB, at the canvas's size. Null if no file can be used.
    [[nodiscard]] const Image* image() const;
    /// Why a file was not used. There are no errors.
    [[nodiscard]] const Report& report() const;
    /// The photo as a wall's reflectance: at this size, and brightened if it was taken dark. Null like image().
    [[nodiscard]] std::shared_ptr<const Image> albedo(Size size) const;

private:
    void decode() const;

    Size canvas_;
    std::vector<MapFile> files_;

    mutable std::once_flag decoded_;
    mutable Image image_;
    mutable Report report_;
    mutable float exposure_ = 1;

    mutable std::mutex albedos_mutex_;
    /// The sizes that were last asked for, since each preview asks for its own many times a second.
    mutable std::deque<std::shared_ptr<const Image>> albedos_;
};

/// The linear light of each sRGB byte.
[[nodiscard]] const std::array<float, 256>& linear_of_bytes();

/// The Rec. 709 luminance of an sRGB pixel, in linear light.
[[nodiscard]] inline float luminance_of(const std::uint8_t* rgb, const std::array<float, 256>& linear) {
    return (0.2126F * linear[rgb[0]]) + (0.7152F * linear[rgb[1]]) + (0.0722F * linear[rgb[2]]);
}

}  // namespace limn::surface
