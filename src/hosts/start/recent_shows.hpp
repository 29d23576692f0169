#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "platform/files.hpp"

/// The shows that this user has opened. They are the only ones that the start page can be asked for.
namespace limn::hosts {

struct RecentShow {
    Path scene;
    std::int64_t opened_ms = 0;
};

/// Newest first. A list that does not load is empty.
[[nodiscard]] std::vector<RecentShow> recent_shows();
/// A failure of these two is only logged, since the show does not need the list.
void remember_show(const Path& scene);
void forget_show(const Path& scene);

/// What stands for a show in a request, in place of its path.
[[nodiscard]] std::string show_id(const Path& scene);
/// Its folder's name, with the scene's if that is not the usual one.
[[nodiscard]] std::string show_name(const Path& scene);

}  // namespace limn::hosts
