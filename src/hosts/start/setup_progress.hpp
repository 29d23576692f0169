#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/text.hpp"
#include "project/show_folder.hpp"

namespace limn::hosts {

/// How far a new show has come from its photo to its first light. It is kept with the show, so that any page can go on.
struct SetupProgress {
    enum class Step : std::uint8_t { white, photo, frame, regions, look, promote };
    static constexpr Names<6> step_names{"white", "photo", "frame", "regions", "look", "promote"};

    Step step = Step::white;
    /// Before the step `frame`, the newest photo when another was asked for. From then on, the one in use.
    std::string noted_photo;

    /// Nothing for a show that is not being set up.
    [[nodiscard]] static std::optional<SetupProgress> read(const project::ShowFolder& show);
    /// With no step, the setup is over.
    [[nodiscard]] static Result<> go_to(const project::ShowFolder& show, std::optional<Step> step);

    /// The file in the show's `photos` that has come for the setup, as a path from the show's folder.
    [[nodiscard]] std::optional<std::string> photo(const project::ShowFolder& show) const;
};

}  // namespace limn::hosts
