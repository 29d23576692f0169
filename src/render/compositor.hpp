#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "render/plan.hpp"
#include "render/uniforms.hpp"

namespace limn::render {

/// Makes a leg's picture in linear half floats, at the pack's size: its images, then its bindings' light added up, then
/// its post stages. The cost of the bindings follows the lit area.
class Compositor {
public:
    /// When a frame is split, each effect has passes of its own, tagged with its Scene::entry, so that it can be timed.
    enum class Split : std::uint8_t { no, by_effect };

    [[nodiscard]] static Result<Compositor> create(gpu::Device& device);

    /// It has one set of uniforms, so all its draws in one submission get the last values given.
    [[nodiscard]] Result<> draw(gpu::Commands& commands, const Plan& plan, const scene::FrameValues& values,
                                Split split = Split::no);

    /// Keeps a leg's clips decoded while it is not drawn. True if each has the frame that a draw would show.
    bool follow_clips(const Plan& plan, const scene::FrameValues& values);
    /// Waits until follow_clips() is true. The render thread must not call it.
    void await_clips(const Plan& plan, const scene::FrameValues& values);

    /// The composite is black until the first draw. Any draw may replace it with another texture.
    [[nodiscard]] const std::shared_ptr<const gpu::Texture>& composite() const { return composite_; }

private:
    using SharedPicture = std::shared_ptr<const gpu::Picture>;

    struct Frame {
        gpu::Commands& commands;
        const Plan& plan;
        const scene::FrameValues& values;
        Split split;
        std::span<BindingBlock> blocks;
    };

    /// One position in one feed. Bindings in the same lane show the same picture.
    struct Lane {
        const ImageFeed* feed = nullptr;
        /// As BindingValues::playheads has it. Clips that wait for different starts differ here, and keep their lanes.
        double position = 0;
        bool is_waiting = false;
        ImageFeed::Playhead playhead;
        /// Set once the feed has drawn it.
        std::optional<ImageFeed::Frame> image;
    };

    Compositor() = default;

    Result<> fit(SharedPicture& picture, Size size);
    /// Adds the lane if it is new in this frame.
    Lane& lane_of(const Draw& draw, std::size_t slot, const Plan& plan, const scene::FrameValues& values);
    void draw_images(const Frame& frame);
    void draw_image(const Frame& frame, const Draw& draw, std::size_t slot);
    void draw_layer_targets(const Frame& frame);
    void draw_bindings(const Frame& frame);
    void draw_in_one_pass(const Frame& frame, std::span<const Draw> draws, const gpu::Picture& target,
                          gpu::Commands::Start start);
    void draw_post(const Frame& frame);
    /// Draws a stage's regions into the post chain's scratch texture, and returns their bounding box.
    Rect draw_selection(const Frame& frame, std::size_t stage);

    gpu::Device* device_ = nullptr;
    Uniforms uniforms_;
    gpu::UniformStream stream_;
    /// These two describe the current frame. The second holds each binding's images.
    std::vector<Lane> lanes_;
    std::vector<Pictures> images_;
    SharedPicture sum_;
    /// Post stages go back and forth between the sum and this.
    SharedPicture spare_;
    std::shared_ptr<const gpu::Texture> composite_;
};

}  // namespace limn::render
