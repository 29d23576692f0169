#pragma once

#include "gpu/resources.hpp"

namespace limn::playout {

/// What an output shows on the wall so that it can be found.
struct NameCard {
    std::string id;
    /// Such as "2 of 3". It tells outputs apart whose ids the font cannot write.
    std::string place;
    /// The pixels that the card is spread over.
    Size shape;
    bool is_stacked = false;
};

/// White on black. Not for the render thread.
[[nodiscard]] Result<gpu::Texture> make_name_card(gpu::Device& device, const NameCard& content);

}  // namespace limn::playout
