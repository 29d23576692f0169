#pragma once

#include <memory>
#include <optional>
#include <string>

#include "hosts/desktop/desktop.hpp"
#include "hosts/show/output_host.hpp"
#include "hosts/window/display_claims.hpp"

namespace limn::hosts {

struct OutputOptions {
    /// An index, a name or a connector. Empty for the primary.
    std::string display;
    bool windowed = false;
    /// If the first output names no display, it is in a window that is small enough not to hide the browser.
    bool is_default_windowed = false;
    /// See DisplayClaims::Rules.
    bool spares_desktop = false;
    bool offscreen = false;
    bool preview_window = false;
    /// Of a window or the offscreen output. By default, the pack's.
    std::optional<Size> size;
    /// Ctrl+Q and closing always quit. Escape is too easy to hit for a show before a crowd.
    bool escape_quits = false;

    [[nodiscard]] bool is_in_window(const warp::OutputSpec& output, bool is_first) const {
        return windowed || (is_default_windowed && is_first && output.display.empty());
    }
    [[nodiscard]] DisplayClaims::Rules claim_rules() const { return {display, spares_desktop}; }
};

/// Why an output after the first is not shown if it names no display. A guess might cover the operator's screen.
inline constexpr const char* no_display_chosen = "no display is chosen for it";

/// What the outputs that are to fill a display ask for. `default_display` is for the first, if that names none.
[[nodiscard]] std::vector<DisplayClaims::Request> display_requests(std::span<const warp::OutputSpec> outputs,
                                                                   const OutputOptions& options,
                                                                   const DisplayName& default_display);

/// The display that the options ask for, which is yet to be seen if all are off. Nothing means offscreen.
[[nodiscard]] Result<std::optional<DisplayName>> display_for(const OutputOptions& options, Desktop& desktop);

/// A host with the windows that the options ask for. See EngineArgs for `display` and `claims`.
[[nodiscard]] std::unique_ptr<OutputHost> make_output_host(const OutputOptions& options,
                                                           const std::optional<DisplayName>& display,
                                                           const std::vector<ClaimedDisplay>& claims);

}  // namespace limn::hosts
