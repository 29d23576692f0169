#pragma once

#include <optional>

#include "media/frame_index.hpp"

namespace limn::media {

/// Gives HAP frames as the GPU's own blocks.
class HapClip final : public Clip {
public:
    /// Nothing unless the stream is HAP, HAP Alpha, HAP Q or HAP R.
    [[nodiscard]] static std::optional<Texels> texels_of(const AVStream& stream);

    HapClip(std::unique_ptr<Container> container, FrameIndex frame_index, Texels texels);

    Result<Planes> frame(std::size_t index) override;

private:
    std::unique_ptr<Container> container_;
    FrameIndex frame_index_;
    /// The frame that the container would read next, if that is known.
    std::optional<std::size_t> next_;
    std::vector<std::uint8_t> blocks_;
};

}  // namespace limn::media
