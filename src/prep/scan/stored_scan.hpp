#pragma once

#include <variant>

#include "prep/scan/canvas_layout.hpp"
#include "prep/scan/decoder.hpp"
#include "prep/scan/markings.hpp"
#include "warp/alignment.hpp"

namespace limn::prep {

/// A scan of one output from when the light was right, and the alignment that it was right with. It is version 1.
struct StoredScan {
    [[nodiscard]] std::string bytes() const;

    Scan scan;
    warp::Warp warp;
    /// The picture that `warp` places.
    warp::View view;
};

/// What a scan of several outputs leaves: the surface, and where the canvas lies on it. It is version 2.
struct StoredCanvas {
    [[nodiscard]] std::string bytes() const;

    LitPhoto seen;
    ScannedCanvas canvas;
};

[[nodiscard]] Result<std::variant<StoredScan, StoredCanvas>> read_stored_scan(const Path& file);

}  // namespace limn::prep
