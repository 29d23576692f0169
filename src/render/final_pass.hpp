#pragma once

#include <array>
#include <memory>

#include "base/knobs.hpp"
#include "gpu/output.hpp"
#include "render/blend_map.hpp"
#include "render/flash_limit.hpp"
#include "render/keep_out.hpp"
#include "render/warp_lookup.hpp"
#include "scene/color_rules.hpp"
#include "warp/scan_pattern.hpp"

namespace limn::render {

/// From the composite to the projector's pixels: warp, fit, masters, highlights, fade, test pattern, dimmer, flash
/// limit, keep-out, blend, colour match and dither.
class FinalPass {
public:
    /// A flash limit, and the picture that it watches. A pass may draw that picture at another size.
    struct Limited {
        FlashLimit* limit = nullptr;
        Size size;
        Instant shown_at{};
    };

    struct Inputs {
        const std::shared_ptr<const gpu::Texture>& composite;
        const Masters& masters;
        const warp::PlacedOutput& output;
        scene::Highlights highlights = scene::Highlights::roll_off;
        /// All of the show's, for the grid that they have in common.
        std::span<const warp::PlacedOutput> outputs;
        /// Shown in place of the picture or the pattern.
        const std::shared_ptr<const gpu::Texture>* name_card = nullptr;
        /// Scales all light, the background and patterns too.
        double dimmer = 1;
        /// During a fade, the picture that is coming in, and its share.
        const std::shared_ptr<const gpu::Texture>* incoming = nullptr;
        double mix = 0;
        /// Each picture is graded with its own masters, so that they fade with it.
        Masters incoming_masters;
        scene::Highlights incoming_highlights = scene::Highlights::roll_off;
        /// In place of all else. Only a blackout dims it.
        warp::ScanPattern scan;
        Limited flashes;
        const KeepOut* keep_out = nullptr;
    };

    [[nodiscard]] static Result<FinalPass> create(gpu::Device& device, WGPUTextureFormat target_format);

    [[nodiscard]] Result<std::shared_ptr<const FlashLimit::Shaders>> compile_flash_limit() const {
        return FlashLimit::compile(*device_, light_layout_);
    }

    /// Once in each submission at most.
    [[nodiscard]] Result<> draw(gpu::Commands& commands, const Inputs& inputs, const gpu::Target& target);
    /// Call it if commands that it drew into were dropped, since they may have held a bake.
    void forget_bakes() { lookup_.forget(); }

private:
    struct Pipelines {
        gpu::Pipeline general;
        /// Without the patterns, the scan, the fade and the keep-out, which slow a shader down even while they are off.
        gpu::Pipeline steady;
    };

    gpu::Device* device_ = nullptr;
    WarpLookup lookup_;
    BlendMap blend_;
    gpu::BindGroupLayout light_layout_;
    std::shared_ptr<const Pipelines> pipelines_;
    gpu::BindGroup light_group_;
    gpu::BindGroup no_flash_limit_;
    KeepOut no_keep_out_;
    gpu::Buffer settings_;
    gpu::Sampler sampler_;
    std::array<std::shared_ptr<const gpu::Texture>, 4> bound_;
};

}  // namespace limn::render
