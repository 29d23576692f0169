#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <optional>
#include <semaphore>
#include <string>
#include <thread>
#include <vector>

#include "base/clock.hpp"
#include "base/limits.hpp"
#include "gpu/upload.hpp"
#include "images/frame_converter.hpp"

namespace limn::images {

/// A video on the GPU: the few frames just ahead of each of its playheads. A thread of its own decodes them, and
/// playheads that want the same frame share it.
class VideoFeed final : public render::ImageFeed {
public:
    /// Takes the GPU memory that one playhead needs.
    [[nodiscard]] static Result<std::shared_ptr<VideoFeed>> create(const render::FeedContext& context,
                                                                   std::unique_ptr<Clip> clip);
    ~VideoFeed() override;

    /// Decodes the first frame, so that a clip that cannot play is known at once, and starts the decoder's thread.
    [[nodiscard]] Result<> start();

    /// While the frame at the playhead is late, it gives the nearest one before it.
    Frame draw(gpu::Commands& commands, gpu::UniformStream& uniforms, const Playhead& playhead) override;
    bool prefetch(const Playhead& playhead) override;
    [[nodiscard]] Motion motion() const override { return format().starts.size() > 1 ? Motion::stream : Motion::none; }
    [[nodiscard]] std::optional<double> length_s() const override { return format().duration; }

    /// Any thread may read these two counts. The second is how often an earlier frame was shown in place of a late one.
    [[nodiscard]] std::size_t frames_decoded() const { return frames_decoded_; }
    [[nodiscard]] std::size_t late_frames() const { return late_frames_; }

private:
    static constexpr std::size_t min_ahead = 2;
    static constexpr std::size_t max_ahead = 6;
    /// Live, design, the incoming look and an offline frame may each show the clip at every rate and start.
    static constexpr std::size_t max_cursors = 4 * limits::clip_rates;
    /// A playhead cannot move with fewer: one holds the frame that is shown while the next is decoded into the other.
    static constexpr std::size_t min_slots_a_cursor = 2;

    /// The GPU memory for one frame. The decoder owns it from `wanted` until `staged` or `damaged`.
    struct Slot {
        enum class State : std::uint8_t { free, wanted, busy, staged, on_gpu, damaged };

        std::atomic<State> state = State::free;
        std::size_t frame = 0;
        /// The decoder takes slots in the order of their tickets.
        std::atomic<std::uint64_t> ticket = 0;
        gpu::Picture picture;
        /// One for each plane that the clip has.
        std::array<std::unique_ptr<gpu::Upload>, 4> uploads;
    };

    /// What one playhead needs.
    struct Cursor {
        Playhead playhead;
        Instant moved{};
        /// How many frames the playhead passes between two draws.
        std::size_t stride = 1;
        std::array<std::size_t, max_ahead + 1> frames{};
        Slot* shown = nullptr;
    };

    VideoFeed(gpu::Device& device, std::unique_ptr<Clip> clip, std::string name);

    [[nodiscard]] const Clip::Format& format() const { return clip_->format; }

    const Cursor& advance(const Playhead& playhead);
    Cursor& move_cursor(const Playhead& playhead);
    void fit_window();
    [[nodiscard]] Slot* nearest_ready(const Cursor& cursor);
    [[nodiscard]] Slot* slot_of(std::size_t frame);
    void free_unneeded();
    void ask_for(std::size_t frame);
    void record_upload(gpu::Commands& commands, Slot& slot) const;

    void decode_what_is_wanted();
    Result<> allocate(Slot& slot);
    bool allocate_if_budget_allows(Slot& slot);
    Result<> decode(Slot& slot);

    gpu::Device& device_;
    std::unique_ptr<Clip> clip_;
    /// Leads its warnings.
    std::string name_;
    std::optional<FrameConverter> converter_;
    /// How many frames each playhead wants decoded, its own included, and how many the GPU memory budget allows it.
    std::size_t full_window_;
    std::size_t window_;
    std::vector<Cursor> cursors_;
    std::array<Slot, max_cursors * 4> slots_;
    /// The slots after these have never been used.
    std::atomic<std::size_t> slots_in_use_ = 1;
    /// How many slots the playheads cannot do without.
    std::atomic<std::size_t> essential_slots_ = 0;
    /// How many slots there were when the budget last refused one more.
    std::atomic<std::size_t> affordable_slots_ = SIZE_MAX;
    std::uint64_t last_ticket_ = 0;
    std::atomic<std::size_t> frames_decoded_ = 0;
    std::atomic<std::size_t> late_frames_ = 0;

    std::counting_semaphore<> asked_{0};
    std::atomic<bool> is_closing_ = false;
    std::thread decoder_;
};

}  // namespace limn::images
