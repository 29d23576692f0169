#pragma once

#include <initializer_list>
#include <string_view>

#include "gpu/picture.hpp"
#include "gpu/uniform_stream.hpp"

namespace limn::gpu {

/// A `vs_main` that covers the target with one triangle.
[[nodiscard]] std::string_view fullscreen_wgsl();

/// A fragment shader that is run on every pixel of a target. Its group 0 is one uniform, and each group after that is
/// a Picture.
class Filter {
public:
    struct Spec {
        /// Must outlive the filter.
        std::string_view label;
        std::string_view wgsl;
        std::size_t pictures = 1;
        WGPUTextureFormat format = WGPUTextureFormat_RGBA16Float;
    };

    [[nodiscard]] static Result<Filter> create(const Device& device, const Spec& spec);

    template <class Block>
    void draw(Commands& commands, UniformStream& uniforms, const Block& block,
              std::initializer_list<const Picture*> pictures, WGPUTextureView target) const {
        const Pass pass = commands.begin_pass(label_, target);
        uniforms.bind(pass, block);
        draw(pass, pictures);
    }

private:
    void draw(const Pass& pass, std::initializer_list<const Picture*> pictures) const;

    std::string_view label_;
    Pipeline pipeline_;
};

}  // namespace limn::gpu
