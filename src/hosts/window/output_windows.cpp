#include "hosts/window/output_windows.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formats/image.hpp"
#include "platform/log.hpp"

namespace limn::hosts {
namespace {

/// Whether it is the one output of a show that has no outputs.json.
bool is_plain_output(std::string_view id) {
    return id == warp::OutputSpec{}.id;
}

}  // namespace

OutputWindows::Pane::Pane(Desktop& desktop, gpu::Device& device, SharedPace& pace, std::size_t slot)
    : window(desktop, {}),
      output(device, window.make_output(device, gpu::SurfaceOutput::Pace::wait_for_refresh), pace, slot) {
    output.set_refresh_hz(OutputHost::usual_hz);
}

OutputWindows::OutputWindows(Desktop& desktop, gpu::Device& device, const OutputOptions& options, DisplayName home,
                             std::vector<ClaimedDisplay> claims, Size canvas)
    : desktop_(desktop),
      device_(device),
      options_(options),
      home_(std::move(home)),
      windows_display_(home_, options.display),
      backdrops_at_start_(std::move(claims)),
      canvas_(canvas),
      claims_(options.claim_rules()) {
    claims_.restore(backdrops_at_start_);
}

OutputWindows::Pane& OutputWindows::pane_at(std::size_t slot) {
    if (!panes_.at(slot)) panes_[slot] = std::make_unique<Pane>(desktop_, device_, pace_, slot);
    return *panes_[slot];
}

WindowSpec OutputWindows::spec_for(const warp::PlacedOutput& output, bool is_first) const {
    // The supervisor's backdrop is meant to open first, or it would cover the show until that was opened again.
    constexpr std::chrono::milliseconds backdrops_lead{300};
    const bool is_plain = is_plain_output(output.spec.id);
    WindowSpec spec{.title = is_plain ? "limn" : "limn: " + output.spec.id, .delay = backdrops_lead};
    if (!options_.is_in_window(output.spec, is_first)) {
        spec.hides_pointer = !options_.preview_window;
        return spec;
    }
    // At half of the display's width, windows that lie as their views do have room between them.
    const auto primary = choose_display(desktop_.displays(), "");
    const bool is_small = primary && (options_.is_default_windowed || !is_plain);
    spec.windowed = options_.size.value_or(
        output.view.pixels(is_small ? narrowed_to(canvas_, primary->bounds.size().width / 2) : canvas_));
    spec.centre = output.view.to_canvas({0.5, 0.5});
    return spec;
}

void OutputWindows::set(std::span<const warp::PlacedOutput> outputs) {
    const std::vector<DisplayClaims::Wish> wishes = display_wishes(warp::specs_of(outputs), options_, home_);
    for (const auto& pane : panes_) {
        if (pane) pane->id.clear();
    }
    for (const warp::PlacedOutput& output : outputs) {
        Pane& pane = pane_at(output.slot);
        pane.id = output.spec.id;
        pane.window.change(spec_for(output, &output == outputs.data()));
        const auto wish = std::ranges::find(wishes, pane.id, &DisplayClaims::Wish::output);
        pane.claim = wish != wishes.end() ? std::optional<std::size_t>(wish - wishes.begin()) : std::nullopt;
        const bool has_backdrop =
            std::ranges::contains(backdrops_at_start_, output.spec.display, &ClaimedDisplay::choice);
        if (pane.claim && !pane.display && !has_backdrop) pane.window.leave_display();
    }
    backdrops_at_start_.clear();
    output_count_ = outputs.size();
    uses_home_ = outputs.front().spec.display.empty();
    const std::scoped_lock lock(claims_mutex_);
    claims_.set(wishes);
}

Result<> OutputWindows::check(std::span<const warp::OutputSpec> outputs) const {
    const std::scoped_lock lock(claims_mutex_);
    return claims_.check(display_wishes(outputs, options_, home_), displays_);
}

Result<> OutputWindows::follow(std::span<const Display> displays) {
    std::unique_lock lock(claims_mutex_);
    displays_.assign(displays.begin(), displays.end());
    const std::vector<DisplayClaims::Placement> placements = claims_.place(displays);
    lock.unlock();

    for (const auto& pane : panes_) {
        if (!pane) continue;
        DisplayClaims::Placement placement;
        if (pane->id.empty()) {
            pane->last_logged.reset();
        } else if (pane->claim) {
            placement = placements[*pane->claim];
        } else if (!pane->window.is_windowed()) {
            placement.problem = no_display_chosen;
        } else if (placement.display = windows_display_.find(displays); !placement.display) {
            const Result<Display> primary = choose_display(displays, "");
            placement = {primary ? std::optional(*primary) : std::nullopt, "there is no display"};
        }
        LIMN_TRY(keep_on(*pane, placement, displays));
        if (!pane->id.empty()) log_change(*pane);
    }
    return {};
}

Result<> OutputWindows::keep_on(Pane& pane, const DisplayClaims::Placement& placement,
                                std::span<const Display> displays) {
    pane.display = placement.display;
    if (pane.display && pane.display->refresh_hz > 0) pane.output.set_refresh_hz(pane.display->refresh_hz);
    const Result<bool> opened = pane.window.keep_on(pane.display);
    if (!opened && output_count_ == 1) return std::unexpected(opened.error());
    if (!opened) pane.failure = opened.error().message;
    if (opened.value_or(false) || !pane.display) pane.failure.reset();

    pane.place = {.problem = pane.display ? pane.failure : placement.problem};
    if (pane.display && !pane.failure && !pane.window.is_windowed())
        pane.place.display = DisplayClaim::name_of(*pane.display, displays);
    return {};
}

void OutputWindows::log_change(Pane& pane) const {
    const std::string news = pane.place.problem.value_or(pane.display ? describe(*pane.display) : "");
    const bool is_alone = output_count_ == 1 && uses_home_;
    const std::string key = is_alone && pane.place.problem ? "" : news;
    if (std::exchange(pane.last_logged, key) == key) return;
    if (!pane.place.problem) {
        log::info(fmt::format("{}on display {}, with {}; {} quits", is_alone ? "" : quote(pane.id) + " is ", news,
                              device_.adapter().name, options_.escape_quits ? "Escape" : "Ctrl+Q"));
    } else if (is_alone) {
        log::warning("the display is off or unplugged; the show goes on offscreen until it is there");
    } else {
        log::warning(fmt::format("the output {} waits for a display: {}", quote(pane.id), news));
    }
}

void OutputWindows::raise(std::string_view connector, std::span<const Display> displays) {
    const auto covered = std::ranges::find(displays, connector, &Display::connector);
    for (const auto& pane : panes_) {
        if (!pane || !pane->claim || !pane->display) continue;
        if (connector.empty() || (covered != displays.end() && share_pixels(*covered, *pane->display)))
            pane->window.reopen();
    }
}

double OutputWindows::refresh_hz() const {
    if (const auto period = pace_.period.load(); period.count() > 0) return 1 / in_seconds(period);
    double fastest = 0;
    for (const auto& pane : panes_) {
        if (pane && pane->display) fastest = std::max(fastest, pane->display->refresh_hz);
    }
    return fastest > 0 ? fastest : OutputHost::usual_hz;
}

const Window* OutputWindows::find(std::uint32_t window_id) const {
    const auto found = std::ranges::find_if(
        panes_, [&](const auto& pane) { return pane && window_id != 0 && pane->window.id() == window_id; });
    return found != panes_.end() ? &(*found)->window : nullptr;
}

std::vector<ClaimedDisplay> OutputWindows::claims() const {
    const std::scoped_lock lock(claims_mutex_);
    std::vector<ClaimedDisplay> claims = claims_.saved();
    if (uses_home_ && options_.is_default_windowed) claims.push_back({.name = home_});
    return claims;
}

engine::OutputPlaces OutputWindows::places() const {
    engine::OutputPlaces places;
    for (std::size_t slot = 0; slot < places.size(); ++slot) {
        if (panes_[slot] && !panes_[slot]->id.empty()) places[slot] = panes_[slot]->place;
    }
    return places;
}

}  // namespace limn::hosts
