#pragma once

#include <map>
#include <memory>

#include "platform/file_stamps.hpp"
#include "render/video_texture.hpp"

namespace limn::render {

/// Opens clips, off the render thread, unless a living plan holds the same file as it is now.
class VideoTextureCache {
public:
    explicit VideoTextureCache(OpenVideo open_video) : open_video_(std::move(open_video)) {}

    /// An error begins with the file's path.
    [[nodiscard]] Result<std::shared_ptr<VideoTexture>> of(gpu::Device& device, const Path& file);

private:
    struct Entry {
        FileStamps stamp;
        std::weak_ptr<VideoTexture> video;
    };

    OpenVideo open_video_;
    std::map<Path, Entry> entries_;
};

}  // namespace limn::render
