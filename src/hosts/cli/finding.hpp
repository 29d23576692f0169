#pragma once

#include <cstdint>
#include <string>

namespace limn::hosts {

/// One line of `limn doctor`.
struct Finding {
    /// With a warning, a show plays but lacks something.
    enum class Grade : std::uint8_t { ok, warning, error };
    Grade grade = Grade::ok;
    std::string fact;
    std::string remedy;
};

}  // namespace limn::hosts
