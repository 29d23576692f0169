#pragma once

#include <cstdint>
#include <string>

#include "platform/files.hpp"

namespace limn::engine {

/// How the last load went, for an author who has only the files.
struct Status {
    bool ok = false;
    std::string message;
    std::int64_t rev = 0;
};

[[nodiscard]] Result<> write_status(const Path& file, const Status& status);

}  // namespace limn::engine
