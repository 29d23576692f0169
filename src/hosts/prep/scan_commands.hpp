#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hosts/cli/remote_flags.hpp"

namespace limn::hosts {

struct ScanFlags {
    RemoteFlags remote;
    /// A video or a folder of photos. With none, the patterns are shown to `camera`.
    std::optional<Path> source;
    std::string camera;
    /// How long each pattern is shown.
    double hold_s = 0.5;
    /// Shows each pattern until Enter is pressed instead.
    bool steps = false;
    std::optional<Path> out;
    bool flips_depth = false;
    /// The outputs that keep their view and alignment, and so say where the canvas is.
    std::vector<std::string> kept;
    bool has_camera_view = false;
    /// The one output to put back.
    std::optional<std::string> output;
    bool is_same_camera = false;
    bool applies = false;
    bool prints_json = false;
};

[[nodiscard]] Result<> project_scan(const ScanFlags& flags);
[[nodiscard]] Result<> scan_surface(const ScanFlags& flags);
[[nodiscard]] Result<> align_by_scan(const ScanFlags& flags);
[[nodiscard]] Result<> undo_scan(const ScanFlags& flags);

}  // namespace limn::hosts
