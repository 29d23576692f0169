#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <semaphore>
#include <string>
#include <thread>
#include <vector>

#include "base/clock.hpp"
#include "base/limits.hpp"
#include "formats/clip.hpp"
#include "gpu/picture.hpp"
#include "gpu/upload.hpp"

namespace limn::render {

/// A clip on the GPU: the few frames just ahead of each of its playheads. A thread of its own decodes them, and
/// playheads that want the same frame share it. But for its making and its end, it is for the thread that draws.
class VideoTexture {
public:
    struct Playhead {
        /// These two tell it from the others, frame after frame.
        const void* viewer = nullptr;
        std::size_t lane = 0;
        double seconds = 0;
        bool runs_backwards = false;
    };

    /// Decodes the first frame, so that a clip that cannot play is known at once. `name` leads its warnings.
    [[nodiscard]] static Result<std::shared_ptr<VideoTexture>> open(gpu::Device& device, std::unique_ptr<Clip> clip,
                                                                    std::string name);
    ~VideoTexture();

    [[nodiscard]] const Clip::Format& format() const { return clip_->format; }

    /// Has the frames from here on decoded. True once the frame at the playhead has been. It never waits.
    bool follow(const Playhead& playhead);
    /// The same, and gives that frame. While it is late, the nearest before it stands in. Null if there is none.
    [[nodiscard]] const gpu::Picture* show(gpu::Commands& commands, const Playhead& playhead);

    /// For any thread.
    [[nodiscard]] std::size_t frames_decoded() const { return frames_decoded_; }
    /// How often a frame was shown in place of a late one.
    [[nodiscard]] std::size_t stand_ins() const { return stand_ins_; }

private:
    static constexpr std::size_t max_ahead = 6;
    /// Live, design, a look that is fading in, and a rehearsal.
    static constexpr std::size_t max_cursors = 4 * limits::clip_rates;

    /// Room for one frame. It is the decoder's from `wanted` to `staged` or `damaged`.
    struct Slot {
        enum class State : std::uint8_t { free, wanted, busy, staged, on_gpu, damaged };

        std::atomic<State> state = State::free;
        std::size_t frame = 0;
        /// The decoder takes them in the order that they were asked for.
        std::atomic<std::uint64_t> ticket = 0;
        gpu::Picture picture;
        std::unique_ptr<gpu::Upload> upload;
    };

    /// What one playhead needs.
    struct Cursor {
        Playhead playhead;
        Instant moved{};
        /// How many frames it passes between two pictures.
        std::size_t stride = 1;
        std::array<std::size_t, max_ahead + 1> frames{};
        Slot* shown = nullptr;
    };

    VideoTexture(gpu::Device& device, std::unique_ptr<Clip> clip, std::string name);

    const Cursor& advance(const Playhead& playhead);
    Cursor& move_cursor(const Playhead& playhead);
    [[nodiscard]] Slot* nearest_ready(const Cursor& cursor);
    [[nodiscard]] Slot* slot_of(std::size_t frame);
    void free_unneeded();
    void ask_for(std::size_t frame);

    void decode_what_is_wanted();
    Result<> decode(Slot& slot);

    gpu::Device& device_;
    std::unique_ptr<Clip> clip_;
    std::string name_;
    /// The frame at the playhead, and those ahead.
    std::size_t window_;
    std::vector<Cursor> cursors_;
    std::array<Slot, max_cursors * 4> slots_;
    /// Those after them have never been used.
    std::atomic<std::size_t> slots_in_use_ = 1;
    std::uint64_t last_ticket_ = 0;
    std::atomic<std::size_t> frames_decoded_ = 0;
    std::atomic<std::size_t> stand_ins_ = 0;

    std::counting_semaphore<> asked_{0};
    std::atomic<bool> is_closing_ = false;
    std::thread decoder_;
};

}  // namespace limn::render
