#include "media/heif_animation.hpp"

#include <algorithm>

#include "formats/still.hpp"
#include "media/decoded_clip.hpp"
#include "media/heif_alpha.hpp"

namespace limn::media {
namespace {

class ClipWithAlpha final : public Clip {
public:
    ClipWithAlpha(std::unique_ptr<Clip> colors, std::unique_ptr<Clip> alpha)
        : colors_(std::move(colors)), alpha_(std::move(alpha)) {
        format = colors_->format;
        format.planes.has_alpha = true;
        format.planes.opaque = alpha_->format.planes.opaque;
    }

    Result<Planes> frame(std::size_t index) override {
        Planes planes = LIMN_TRY(colors_->frame(index));
        planes[3] = LIMN_TRY(alpha_->frame(alpha_->format.frame_at(format.starts[index]))).front();
        return format.texels == Texels::rgba ? joined(planes[0], planes[3]) : planes;
    }

private:
    /// Colours that came through a profile are opaque texels, and no longer planes.
    Planes joined(const Plane& texels, const Plane& alpha) {
        const bool is_wide = format.planes.sample == PlaneFormat::Sample::u16;
        const int opaque = static_cast<int>(format.planes.opaque);
        shown_ = Image::blank(format.size, 4);
        for (int y = 0; y < format.size.height; ++y) {
            std::copy_n(texels.data + (y * texels.stride), 4 * format.size.width, shown_.at(0, y));
            const std::uint8_t* row = alpha.data + (y * alpha.stride);
            for (int x = 0; x < format.size.width; ++x) {
                const int level = is_wide ? row[2 * x] + (256 * row[(2 * x) + 1]) : row[x];
                shown_.at(x, y)[3] = 255 * level / opaque;
            }
        }
        premultiply(shown_.bytes);
        return as_planes(shown_);
    }

    std::unique_ptr<Clip> colors_;
    std::unique_ptr<Clip> alpha_;
    Image shown_;
};

}  // namespace

Result<std::unique_ptr<Clip>> with_alpha_track(std::unique_ptr<Clip> colors,
                                               const std::shared_ptr<const MediaFile>& file) {
    const std::optional<int> track = heif_alpha_track(LIMN_TRY(read_picture_bytes(*file, 0, file->bytes())));
    if (!track || colors->format.starts.size() == 1) return colors;
    const auto container = LIMN_TRY(Container::open(file, AVMEDIA_TYPE_VIDEO, track));
    FrameIndex frame_index = LIMN_TRY(FrameIndex::of(*container));
    auto alpha = LIMN_TRY(decoded_clip(file, std::move(frame_index), track));
    if (alpha->format.size != colors->format.size || alpha->format.planes.sample != colors->format.planes.sample)
        return fail(Code::invalid, "its alpha has another size or depth than its colours");
    return std::make_unique<ClipWithAlpha>(std::move(colors), std::move(alpha));
}

}  // namespace limn::media
