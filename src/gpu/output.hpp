#pragma once

#include <optional>

#include "base/geometry.hpp"
#include "gpu/resources.hpp"

namespace limn::gpu {

struct Target {
    WGPUTextureView view = nullptr;
    Size size;
};

/// Where finished frames go. One thread draws to it.
class Output {
public:
    virtual ~Output() = default;

    [[nodiscard]] virtual WGPUTextureFormat format() const = 0;

    /// Somewhere to draw the next frame, or nothing while no one could see it. `content` is the size of the
    /// picture, for an output with none of its own.
    [[nodiscard]] virtual Result<std::optional<Target>> acquire(Size content) = 0;
    /// Follows each acquire that gave a target.
    virtual void present() = 0;
};

class OffscreenOutput final : public Output {
public:
    /// With no size, it follows the picture's.
    OffscreenOutput(Device& device, std::optional<Size> size) : device_(device), size_(size) {}

    [[nodiscard]] WGPUTextureFormat format() const override { return WGPUTextureFormat_RGBA8Unorm; }
    [[nodiscard]] Result<std::optional<Target>> acquire(Size content) override;
    void present() override {}

    /// The last frame.
    [[nodiscard]] const Texture& texture() const { return texture_; }

private:
    Device& device_;
    std::optional<Size> size_;
    Texture texture_;
};

}  // namespace limn::gpu
