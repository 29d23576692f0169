#pragma once

#include "prep/things/likeness.hpp"
#include "prep/things/sam_photo.hpp"

// The three ways to find things. They work on SAM's grid of cells, and fine_mask() outlines what they find.
namespace limn::prep {

/// The thing that a user points at. None if the model sees nothing there.
[[nodiscard]] std::optional<Candidate> find_prompted(const SamPhoto& photo, const Prompt& prompt);

/// The other things that are like `example`. `reach` is from 0, for near copies only, to 1.
[[nodiscard]] std::vector<Candidate> find_alike(const SamPhoto& photo, const Appearance& appearance, Candidate example,
                                                double reach);

struct Thing {
    Candidate shape;
    /// Things that are repeated share a number, from 0. One that stands alone has none.
    std::optional<int> kind;
};

/// At most `max` things. Where two overlap, the earlier is in front. `dark` has the cells that light does not reach.
[[nodiscard]] std::vector<Thing> find_things(const SamPhoto& photo, const Appearance& appearance, const cv::Mat1b& dark,
                                             int max);

}  // namespace limn::prep
