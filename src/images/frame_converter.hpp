#pragma once

#include <array>
#include <memory>

#include "render/image_feed.hpp"

namespace limn::images {

/// The texture that takes each plane of a clip's frames. A plane that it lacks has no size.
using PlaneSpecs = std::array<gpu::TextureSpec, 4>;
[[nodiscard]] PlaneSpecs plane_specs(const Clip::Format& format);

/// Turns a clip's frames into light on the GPU: upright, with square pixels, linear and premultiplied.
class FrameConverter {
public:
    /// Otherwise an effect can read the frames as they are.
    [[nodiscard]] static bool is_needed(const Clip::Format& format);
    [[nodiscard]] static Result<FrameConverter> create(const render::FeedContext& context, const Clip::Format& format);

    [[nodiscard]] Result<gpu::Picture> make_target(gpu::Device& device) const;
    /// Copy a frame into these, and then call draw(). All frames share them.
    [[nodiscard]] const gpu::Texture& plane(std::size_t index) const { return planes_[index]; }
    void draw(gpu::Commands& commands, const gpu::Texture& target) const;

private:
    Size shown_size_;
    WGPUTextureFormat target_format_ = WGPUTextureFormat_RGBA8UnormSrgb;
    std::array<gpu::Texture, 4> planes_;
    gpu::Buffer numbers_;
    gpu::BindGroup group_;
    std::shared_ptr<const gpu::Pipeline> pipeline_;
};

}  // namespace limn::images
