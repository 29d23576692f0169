#pragma once

#include <array>
#include <atomic>
#include <memory>

#include "playout/render_state.hpp"
#include "render/final_pass.hpp"

namespace limn::playout {

/// Where each output's frames go, by its slot. For the render thread, but for connect().
class Screens {
public:
    struct Screen {
        gpu::Output* output = nullptr;
        render::FinalPass final_pass;
        /// Each output moves in its own way, so each has a limit of its own.
        render::FlashLimit flash_limit;
        /// Set from acquire() to present(), if the output takes this frame.
        std::optional<gpu::Target> target;
        /// Why its last frame could not be drawn, or empty.
        std::string failure;
    };

    /// A display that is slower than the others misses single frames, and is not away.
    static constexpr std::chrono::milliseconds away_after{250};

    Screens(gpu::Device& device, std::shared_ptr<const render::FlashLimit::Shaders> flash_shaders)
        : device_(device), flash_shaders_(std::move(flash_shaders)) {}

    /// For one other thread, since it compiles shaders. A slot keeps the output that it was first given, which must
    /// outlive this.
    [[nodiscard]] Result<> connect(std::size_t slot, gpu::Output& output);

    /// Asks each output for somewhere to draw, and notes the answers in `statuses`. One that fails holds up no other:
    /// the error is returned only if none has a target.
    [[nodiscard]] Result<> acquire(std::span<const warp::PlacedOutput> outputs, Size canvas, Instant now,
                                   OutputStatuses& statuses);
    /// Takes note of whether an output could be drawn. One that cannot is away, and its error is logged once.
    void note_drawn(const warp::PlacedOutput& output, const Result<>& drawn);
    /// Call it once the frame's commands have been submitted, or dropped. True if a flash limit has acted.
    [[nodiscard]] bool end_frame(bool was_submitted);
    void present();

    /// Null until that slot is connected.
    [[nodiscard]] Screen* at(std::size_t slot) const { return connected_[slot].load(); }
    [[nodiscard]] bool has_target(std::size_t slot) const { return at(slot) != nullptr && at(slot)->target; }
    [[nodiscard]] bool has_any_target() const;

private:
    gpu::Device& device_;
    std::shared_ptr<const render::FlashLimit::Shaders> flash_shaders_;
    std::array<std::unique_ptr<Screen>, limits::outputs> owned_;
    std::array<std::atomic<Screen*>, limits::outputs> connected_{};
    std::array<std::optional<Instant>, limits::outputs> missed_since_;
};

}  // namespace limn::playout
