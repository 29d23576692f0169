#pragma once

#include <array>
#include <mutex>

#include "hosts/desktop/window.hpp"
#include "hosts/window/display_claims.hpp"
#include "hosts/window/paced_output.hpp"
#include "hosts/window/window_output_host.hpp"

namespace limn::hosts {

/// A window for each of a show's outputs, on its own display. For the main thread, but for check() and the outputs.
class OutputWindows {
public:
    /// `default_display` is where the first output goes if it names no display. The supervisor has a backdrop under
    /// each of `claims` already. `canvas` is the size of the picture.
    OutputWindows(Desktop& desktop, gpu::Device& device, const OutputOptions& options, DisplayName default_display,
                  std::vector<ClaimedDisplay> claims, Size canvas);

    /// The windows follow at the next call of follow(). Those of outputs that have not changed stay as they are.
    void set(std::span<const warp::PlacedOutput> outputs);
    /// Fails if two of these would come to be on one display.
    [[nodiscard]] Result<> check(std::span<const warp::OutputSpec> outputs) const;
    /// Call it many times a second. A window that cannot open is an error only if it is the show's only one.
    [[nodiscard]] Result<> follow(std::span<const Display> displays);
    /// See OutputHost::raise.
    void raise(std::string_view connector, std::span<const Display> displays);

    [[nodiscard]] gpu::Output& output(std::size_t slot) { return slot_at(slot).output; }
    /// That of the displays that set the pace.
    [[nodiscard]] double refresh_hz() const;
    /// By SDL's id. Null if it is none of these.
    [[nodiscard]] const Window* find(std::uint32_t window_id) const;

    /// See OutputHost for these two.
    [[nodiscard]] std::vector<ClaimedDisplay> claims() const;
    [[nodiscard]] engine::OutputPlaces places() const;

private:
    /// The window of one output, at its PlacedOutput::slot. It lives on when its output is removed, since the render
    /// thread may still be drawing to it.
    struct Slot {
        Slot(Desktop& desktop, gpu::Device& device, SharedPace& pace, std::size_t index);

        Window window;
        PacedOutput output;
        /// Empty while the slot has no output.
        std::string id;
        /// Its index in `claims_`, if it is fullscreen and knows where.
        std::optional<std::size_t> claim;
        std::optional<Display> display;
        engine::OutputPlace place;
        /// Why its window is closed although it has a display.
        std::optional<std::string> failure;
        std::optional<std::string> last_logged;
    };

    [[nodiscard]] Slot& slot_at(std::size_t index);
    [[nodiscard]] WindowSpec spec_for(const warp::PlacedOutput& output, bool is_first, bool is_alone) const;
    [[nodiscard]] Result<> keep_on(Slot& slot, const DisplayClaims::Placement& placement,
                                   std::span<const Display> displays) const;
    void log_change(Slot& slot) const;

    Desktop& desktop_;
    gpu::Device& device_;
    const OutputOptions& options_;
    const DisplayName default_display_;
    /// The display on which windows that are not fullscreen open.
    DisplayClaim windows_display_;
    /// Emptied once the first outputs are set.
    std::vector<ClaimedDisplay> backdrops_at_start_;
    Size canvas_;
    SharedPace pace_;
    std::array<std::unique_ptr<Slot>, limits::outputs> slots_;
    std::size_t output_count_ = 0;
    bool uses_default_display_ = false;

    /// Guards the two members below it.
    mutable std::mutex claims_mutex_;
    DisplayClaims claims_;
    std::vector<Display> displays_;
};

}  // namespace limn::hosts
