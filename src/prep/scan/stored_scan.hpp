#pragma once

#include "prep/scan/decoder.hpp"
#include "warp/alignment.hpp"

namespace limn::prep {

/// A scan from when the light was right, and the alignment that it was right with.
struct StoredScan {
    [[nodiscard]] static Result<StoredScan> read(const Path& file);
    [[nodiscard]] std::string bytes() const;

    Scan scan;
    warp::Warp warp;
};

}  // namespace limn::prep
