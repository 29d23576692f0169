#pragma once

#include <array>
#include <memory>

#include "base/knobs.hpp"
#include "gpu/output.hpp"
#include "render/warp_lookup.hpp"
#include "warp/scan_pattern.hpp"

namespace limn::render {

/// From the composite to the projector's pixels: warp, fit, fade, test pattern, masters, dimmer and sRGB.
class FinalPass {
public:
    struct Inputs {
        const std::shared_ptr<const gpu::Texture>& composite;
        const Masters& masters;
        const warp::Warp& warp;
        warp::Pattern pattern = warp::Pattern::none;
        /// Scales all light, the background and patterns too.
        double dimmer = 1;
        /// During a fade, the picture that is coming in, and its share.
        const std::shared_ptr<const gpu::Texture>* incoming = nullptr;
        double mix = 0;
        /// Each picture is graded with its own masters, so that they fade with it.
        Masters incoming_masters;
        /// In place of all else. Only a blackout dims it.
        warp::ScanPattern scan;
    };

    [[nodiscard]] static Result<FinalPass> create(gpu::Device& device, WGPUTextureFormat target_format);

    /// Once in each submission at most.
    [[nodiscard]] Result<> draw(gpu::Commands& commands, const Inputs& inputs, const gpu::Target& target);

private:
    gpu::Device* device_ = nullptr;
    bool target_encodes_srgb_ = false;
    WarpLookup lookup_;
    FullscreenShader shader_;
    gpu::Buffer settings_;
    gpu::Sampler sampler_;
    std::array<std::shared_ptr<const gpu::Texture>, 3> bound_;
};

}  // namespace limn::render
