#include "hosts/window/output_windows.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formats/image.hpp"
#include "platform/log.hpp"

namespace limn::hosts {

OutputWindows::Slot::Slot(Desktop& desktop, gpu::Device& device, SharedPace& pace, std::size_t index)
    : window(desktop, {}),
      output(device, window.make_output(device, gpu::SurfaceOutput::Pace::wait_for_refresh), pace, index) {
    output.set_refresh_hz(OutputHost::usual_hz);
}

OutputWindows::OutputWindows(Desktop& desktop, gpu::Device& device, const OutputOptions& options,
                             DisplayName default_display, std::vector<ClaimedDisplay> claims, Size canvas)
    : desktop_(desktop),
      device_(device),
      options_(options),
      default_display_(std::move(default_display)),
      windows_display_(default_display_, options.display),
      backdrops_at_start_(std::move(claims)),
      canvas_(canvas),
      claims_(options.claim_rules()) {
    claims_.restore(backdrops_at_start_);
}

OutputWindows::Slot& OutputWindows::slot_at(std::size_t index) {
    if (!slots_.at(index)) slots_[index] = std::make_unique<Slot>(desktop_, device_, pace_, index);
    return *slots_[index];
}

WindowSpec OutputWindows::spec_for(const warp::PlacedOutput& output, bool is_first, bool is_alone) const {
    // The supervisor's backdrop is meant to open first, or it would cover the show until that was opened again.
    constexpr std::chrono::milliseconds backdrops_lead{300};
    // A show with no outputs.json has just this output.
    const bool is_plain = is_alone && output.spec.id == warp::OutputSpec{}.id;
    WindowSpec spec{.title = is_plain ? "limn" : "limn: " + output.spec.id, .delay = backdrops_lead};
    if (!options_.is_in_window(output.spec, is_first)) {
        spec.hides_pointer = !options_.preview_window;
        // An output that names no display may be on the operator's own, where other windows must be able to cover it.
        if (!is_alone) spec.unmanaged = output.spec.display.empty() ? Unmanaged::except_on_primary : Unmanaged::always;
        return spec;
    }
    // The canvas gets three quarters of the display's width, so that windows which lie as their views do have room
    // between them. A plain output gets half, where it must not hide the browser.
    const int quarters = is_plain ? 2 : 3;
    const auto primary = choose_display(desktop_.displays(), "");
    const bool is_small = primary && (options_.is_default_windowed || !is_plain);
    spec.windowed = options_.size.value_or(
        output.view.pixels(is_small ? narrowed_to(canvas_, primary->bounds.size().width * quarters / 4) : canvas_));
    spec.centre = output.view.to_canvas({0.5, 0.5});
    return spec;
}

void OutputWindows::set(std::span<const warp::PlacedOutput> outputs) {
    const std::vector<DisplayClaims::Request> requests =
        display_requests(warp::specs_of(outputs), options_, default_display_);
    for (const auto& slot : slots_) {
        if (slot) slot->id.clear();
    }
    for (const warp::PlacedOutput& output : outputs) {
        Slot& slot = slot_at(output.slot);
        slot.id = output.spec.id;
        slot.window.change(spec_for(output, &output == outputs.data(), outputs.size() == 1));
        const auto request = std::ranges::find(requests, slot.id, &DisplayClaims::Request::output);
        slot.claim = request != requests.end() ? std::optional<std::size_t>(request - requests.begin()) : std::nullopt;
        const bool has_backdrop =
            std::ranges::contains(backdrops_at_start_, output.spec.display, &ClaimedDisplay::choice);
        // A window's first opening has no delay. This gives it one, so that its new backdrop opens first.
        if (slot.claim && !slot.display && !has_backdrop) slot.window.leave_display();
    }
    backdrops_at_start_.clear();
    output_count_ = outputs.size();
    uses_default_display_ = outputs.front().spec.display.empty();
    const std::scoped_lock lock(claims_mutex_);
    claims_.set(requests);
}

Result<> OutputWindows::check(std::span<const warp::OutputSpec> outputs) const {
    const std::scoped_lock lock(claims_mutex_);
    return claims_.check(display_requests(outputs, options_, default_display_), displays_);
}

Result<> OutputWindows::follow(std::span<const Display> displays) {
    std::unique_lock lock(claims_mutex_);
    displays_.assign(displays.begin(), displays.end());
    const std::vector<DisplayClaims::Placement> placements = claims_.place(displays);
    lock.unlock();

    for (const auto& slot : slots_) {
        if (!slot) continue;
        DisplayClaims::Placement placement;
        if (slot->id.empty()) {
            slot->last_logged.reset();
        } else if (slot->claim) {
            placement = placements[*slot->claim];
        } else if (!slot->window.is_windowed()) {
            placement.problem = no_display_chosen;
        } else if (placement.display = windows_display_.find(displays); !placement.display) {
            const Result<Display> primary = choose_display(displays, "");
            placement = {primary ? std::optional(*primary) : std::nullopt, "there is no display"};
        }
        LIMN_TRY(keep_on(*slot, placement, displays));
        if (!slot->id.empty()) log_change(*slot);
    }
    return {};
}

Result<> OutputWindows::keep_on(Slot& slot, const DisplayClaims::Placement& placement,
                                std::span<const Display> displays) const {
    if (slot.display && placement.display.transform([](const Display& each) { return each.id; }) != slot.display->id)
        slot.output.forget_display();
    slot.display = placement.display;
    if (slot.display && slot.display->refresh_hz > 0) slot.output.set_refresh_hz(slot.display->refresh_hz);
    // A window that gets no frames would stay lit through a blackout, so it closes, and its backdrop shows.
    const bool is_left_out = slot.display && slot.output.is_left_out();
    const Result<bool> opened = slot.window.keep_on(is_left_out ? std::nullopt : slot.display);
    if (is_left_out) slot.failure = describe(*slot.display) + " held up the other displays, and is black for a while";
    if (!opened && output_count_ == 1) return std::unexpected(opened.error());
    if (!opened) slot.failure = opened.error().message;
    if (opened.value_or(false) || !slot.display) slot.failure.reset();

    slot.place = {.problem = slot.display ? slot.failure : placement.problem};
    if (slot.display && !slot.failure && !slot.window.is_windowed())
        slot.place.display = DisplayClaim::name_of(*slot.display, displays);
    return {};
}

void OutputWindows::log_change(Slot& slot) const {
    const std::string news = slot.place.problem.value_or(slot.display ? describe(*slot.display) : "");
    const bool is_alone = output_count_ == 1 && uses_default_display_;
    const std::string key = is_alone && slot.place.problem ? "" : news;
    if (std::exchange(slot.last_logged, key) == key) return;
    if (!slot.place.problem) {
        log::info(fmt::format("{}on display {}, with {}; {} quits", is_alone ? "" : quote(slot.id) + " is ", news,
                              device_.adapter().name, options_.escape_quits ? "Escape" : "Ctrl+Q"));
    } else if (is_alone) {
        log::warning("the display is off or unplugged; the show goes on offscreen until it is there");
    } else {
        log::warning(fmt::format("the output {} waits for a display: {}", quote(slot.id), news));
    }
}

void OutputWindows::raise(std::string_view connector, std::span<const Display> displays) {
    const auto covered = std::ranges::find(displays, connector, &Display::connector);
    for (const auto& slot : slots_) {
        if (!slot || !slot->claim || !slot->display) continue;
        if (connector.empty() || (covered != displays.end() && share_pixels(*covered, *slot->display)))
            slot->window.raise();
    }
}

double OutputWindows::refresh_hz() const {
    if (const auto period = pace_.period.load(); period.count() > 0) return 1 / in_seconds(period);
    double fastest = 0;
    for (const auto& slot : slots_) {
        if (slot && slot->display) fastest = std::max(fastest, slot->display->refresh_hz);
    }
    return fastest > 0 ? fastest : OutputHost::usual_hz;
}

const Window* OutputWindows::find(std::uint32_t window_id) const {
    const auto found = std::ranges::find_if(
        slots_, [&](const auto& slot) { return slot && window_id != 0 && slot->window.id() == window_id; });
    return found != slots_.end() ? &(*found)->window : nullptr;
}

std::vector<ClaimedDisplay> OutputWindows::claims() const {
    const std::scoped_lock lock(claims_mutex_);
    std::vector<ClaimedDisplay> claims = claims_.saved();
    if (uses_default_display_ && options_.is_default_windowed) claims.push_back({.name = default_display_});
    return claims;
}

engine::OutputPlaces OutputWindows::places() const {
    engine::OutputPlaces places;
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (slots_[index] && !slots_[index]->id.empty()) places[index] = slots_[index]->place;
    }
    return places;
}

}  // namespace limn::hosts
