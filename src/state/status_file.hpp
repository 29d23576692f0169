#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "project/show_folder.hpp"

namespace limn::state {

/// Something that holds the wall dark.
struct DarkCause {
    bool operator==(const DarkCause&) const = default;

    /// A name that never changes, such as "blackout".
    std::string reason;
    std::string message;
};

/// How the last load went, for an author who has only the files.
struct Status {
    bool ok = false;
    std::string message;
    std::int64_t rev = 0;
    std::vector<DarkCause> dark;
};

[[nodiscard]] Result<> write_status(const project::ShowFolder& show, const Status& status);

}  // namespace limn::state
