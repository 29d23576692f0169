#include "render/video_texture_cache.hpp"

namespace limn::render {

Result<std::shared_ptr<VideoTexture>> VideoTextureCache::of(gpu::Device& device, const Path& file) {
    std::erase_if(entries_, [](const auto& entry) { return entry.second.video.expired(); });
    Entry& entry = entries_[file];
    if (auto living = entry.video.lock(); living && !entry.stamp.changed()) return living;

    entry = {};
    entry.stamp.note(file);
    auto video =
        VideoTexture::open(device, LIMN_TRY(open_clip(file, device.adapter().has_bc_textures, open_video_)), file);
    if (!video) return std::unexpected(video.error().within(file.string()));
    entry.video = *video;
    return video;
}

}  // namespace limn::render
