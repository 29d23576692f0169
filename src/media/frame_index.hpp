#pragma once

#include <cstdint>
#include <vector>

#include "formats/clip.hpp"
#include "media/container.hpp"

namespace limn::media {

/// When each frame of a video is shown, and where decoding can begin.
struct FrameIndex {
    struct Keyframe {
        std::size_t frame = 0;
        /// What to give Container::seek.
        std::int64_t seek_time = 0;
    };

    /// For a codec whose frames all stand alone it is read from the file's index, if that is whole. Otherwise the
    /// container is read to its end. A file that is cut off is an error.
    [[nodiscard]] static Result<FrameIndex> of(Container& container);

    [[nodiscard]] std::size_t frame_stamped(std::int64_t stamp) const;
    [[nodiscard]] const Keyframe& keyframe_before(std::size_t frame) const;

    /// Rising, in the stream's units.
    std::vector<std::int64_t> stamps;
    /// AVI and MPEG files may not say when each frame is shown. Then the stamps are the times of decoding.
    bool is_by_dts = false;
    /// The first is frame 0.
    std::vector<Keyframe> keyframes;
    /// With its times and no more.
    Clip::Format format;
};

}  // namespace limn::media
