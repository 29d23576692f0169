#pragma once

#include <memory>
#include <optional>
#include <string>

#include "hosts/desktop/desktop.hpp"
#include "hosts/show/output_host.hpp"
#include "hosts/supervisor/engine_args.hpp"

namespace limn::hosts {

struct OutputOptions {
    /// An index, a name or a connector. Empty for the primary.
    std::string display;
    bool windowed = false;
    /// The window is no wider than half of the primary display, so that it does not hide the browser.
    bool is_small = false;
    bool offscreen = false;
    bool preview_window = false;
    /// Of a window or the offscreen output. By default, the pack's.
    std::optional<Size> size;
    /// Ctrl+Q and closing always quit. Escape is too easy to hit for a show before a crowd.
    bool escape_quits = false;
};

/// The display that the options ask for, which is yet to be seen if all are off. Nothing means offscreen.
[[nodiscard]] Result<std::optional<DisplayName>> display_for(const OutputOptions& options, Desktop& desktop);

/// A host with the windows that the options ask for. While its `display` is off or unplugged, it waits for that one.
[[nodiscard]] std::unique_ptr<OutputHost> make_output_host(const OutputOptions& options,
                                                           const std::optional<DisplayName>& display);

}  // namespace limn::hosts
