#include "media/video.hpp"

#include "formats/image.hpp"
#include "media/decoded_clip.hpp"
#include "media/hap_clip.hpp"

namespace limn::media {

Result<std::unique_ptr<Clip>> open_video(std::shared_ptr<const MediaFile> file, bool keeps_compressed) {
    auto container = LIMN_TRY(Container::open(std::move(file), AVMEDIA_TYPE_VIDEO));
    const AVStream& stream = container->stream();
    FrameIndex frame_index = LIMN_TRY(FrameIndex::of(*container));
    const auto texels = keeps_compressed ? HapClip::texels_of(stream) : std::nullopt;
    if (!texels) return decoded_clip(std::move(container), std::move(frame_index));
    LIMN_TRY(check_size(stream.codecpar->width, stream.codecpar->height));
    return std::make_unique<HapClip>(std::move(container), std::move(frame_index), *texels);
}

}  // namespace limn::media
