#include "media/video.hpp"

#include "formats/image.hpp"
#include "media/decoded_clip.hpp"
#include "media/gif.hpp"
#include "media/hap_clip.hpp"
#include "media/heif_animation.hpp"
#include "media/webp.hpp"

namespace limn::media {
namespace {

Result<std::unique_ptr<Clip>> open_by_content(const std::shared_ptr<const MediaFile>& file, bool keeps_compressed) {
    std::string head(64, '\0');
    LIMN_TRY(file->read_at(0, head));
    if (picture_kind(head) == PictureKind::webp) return open_animated_webp(*file);
    LIMN_TRY(check_gif_is_whole(*file));

    auto container = LIMN_TRY(Container::open(file, AVMEDIA_TYPE_VIDEO));
    const AVCodecParameters& codec = *container->stream().codecpar;
    const auto texels = HapClip::texels_of(container->stream());
    if (texels || codec.width > 0) LIMN_TRY(check_size(codec.width, codec.height));
    FrameIndex frame_index = LIMN_TRY(FrameIndex::of(*container));
    if (texels && keeps_compressed)
        return std::make_unique<HapClip>(std::move(container), std::move(frame_index), *texels);
    if (texels == Clip::Texels::bc7) return fail(Code::invalid, "is HAP R, which needs a GPU with BC7 textures");
    auto clip = LIMN_TRY(decoded_clip(file, std::move(frame_index)));
    if (picture_kind(head) == PictureKind::heif) return with_alpha_track(std::move(clip), file);
    return clip;
}

}  // namespace

Result<std::unique_ptr<Clip>> open_video(const std::shared_ptr<const MediaFile>& file, bool keeps_compressed) {
    auto clip = LIMN_TRY(open_by_content(file, keeps_compressed));
    for (const Size size : {clip->format.size, clip->format.shown_size()})
        LIMN_TRY(check_size(size.width, size.height));
    return clip;
}

}  // namespace limn::media
