#pragma once

#include <memory>
#include <optional>

#include "base/clock.hpp"
#include "gpu/commands.hpp"
#include "gpu/pipeline.hpp"
#include "gpu/readable_buffer.hpp"

namespace limn::render {

/// Keeps one moving picture within three flashes a second. It judges a frame on the GPU, in the submission that draws
/// it, so it adds no delay. Every final pass that is given the same limit in a frame shows the same result.
class FlashLimit {
public:
    /// What any number of limits can share.
    struct Shaders;

    /// GPU memory for each pixel of the picture.
    static constexpr std::size_t bytes_a_pixel = 8;

    /// `light_layout` is that of bind group 0 in output_light.wgsl.
    [[nodiscard]] static Result<std::shared_ptr<const Shaders>> compile(const gpu::Device& device,
                                                                        const gpu::BindGroupLayout& light_layout);
    /// The layout of result().
    [[nodiscard]] static gpu::BindGroupLayout result_layout(const gpu::Device& device);
    /// A result that lets every frame pass.
    [[nodiscard]] static Result<gpu::BindGroup> passing_result(gpu::Device& device);

    /// It takes no GPU memory until it is first used.
    FlashLimit(gpu::Device& device, std::shared_ptr<const Shaders> shaders)
        : device_(&device), shaders_(std::move(shaders)) {}

    /// Judges the light of the frame that will be shown at `shown_at`, unless it has done so since the last call of
    /// end_frame(). A new `size` makes it forget the flashes so far.
    [[nodiscard]] Result<> judge(gpu::Commands& commands, const gpu::BindGroup& light, Size size, Instant shown_at);
    /// Bind group 1 of final_pass.wgsl. Valid after judge().
    [[nodiscard]] const gpu::BindGroup& result() const { return parts_.result_group; }
    /// Call it once the frame's commands have been submitted, or dropped.
    void end_frame();

    /// Whether it has flattened a frame since this was last asked. The news is a few frames old, since it never waits.
    [[nodiscard]] bool take_has_acted() { return std::exchange(has_acted_, false); }

private:
    struct Parts {
        gpu::Buffer frame;
        gpu::Buffer verdict;
        gpu::Buffer flattened_cells;
        gpu::Buffer state;
        gpu::Texture history;
        gpu::BindGroup count_group;
        gpu::BindGroup hold_group;
        gpu::BindGroup result_group;
        gpu::ReadableBuffer verdict_copy;
        std::uint32_t flattened_frames = 0;
    };

    [[nodiscard]] Result<Parts> make_parts(Size size) const;
    void read_verdict(gpu::Commands& commands);

    gpu::Device* device_;
    std::shared_ptr<const Shaders> shaders_;
    Parts parts_;
    std::optional<Instant> last_shown_at_;
    bool has_judged_ = false;
    bool has_copied_verdict_ = false;
    bool has_acted_ = false;
};

}  // namespace limn::render
