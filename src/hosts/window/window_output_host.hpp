#pragma once

#include <memory>
#include <optional>
#include <string>

#include "hosts/desktop/displays.hpp"
#include "hosts/show/output_host.hpp"
#include "hosts/supervisor/engine_args.hpp"

namespace limn::hosts {

struct OutputOptions {
    /// An index or a name. Empty for the primary.
    std::string display;
    bool windowed = false;
    bool offscreen = false;
    bool preview_window = false;
    /// Of a window or the offscreen output. By default, the pack's.
    std::optional<Size> size;
    /// Ctrl+Q and closing always quit. Escape is too easy to hit for a show before a crowd.
    bool escape_quits = false;
};

/// The display that the options ask for. Nothing means offscreen.
[[nodiscard]] Result<std::optional<DisplayName>> display_for(const OutputOptions& options, const Desktop& desktop);

/// A projector with the windows that the options ask for. If its `display` is unplugged, it waits for that one.
[[nodiscard]] Result<std::unique_ptr<OutputHost>> open_output_host(const OutputOptions& options,
                                                                   const std::optional<DisplayName>& display,
                                                                   gpu::Device& device, Size content);

}  // namespace limn::hosts
