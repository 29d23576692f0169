#include "hosts/cli/show_devices.hpp"

#include <algorithm>

#include "input/analyser.hpp"
#include "input/osc.hpp"
#include "media/sound_file.hpp"
#include "platform/log.hpp"
#include "platform/network.hpp"

namespace limn::hosts {
namespace {

bool is_default_claim(const ClaimedDisplay& claim) {
    return claim.choice.empty();
}

}  // namespace

ShowDevices::ShowDevices(const RunFlags& run, bool has_output_file) : run_(run), uses_default_(!has_output_file) {
    if (!run.projector.offscreen)
        desktop_.emplace(run.projector.windowed ? Desktop::Use::no_windows : Desktop::Use::windows);
}

Result<> ShowDevices::open() {
    if (run_.sound && !run_.sound->file.empty())
        LIMN_TRY(media::open_sound(LIMN_TRY(MediaFile::open(run_.sound->file)), input::Analyser::sample_rate));
    read_choices();
    listen();
    return place();
}

bool ShowDevices::poll() {
    if (steady_now() >= next_check_) {
        next_check_ = steady_now() + std::chrono::milliseconds(250);
        if (choices_file_.changed()) read_choices();
        listen();
    }
    if (listener_) listener_->poll();
    return !backdrops_ || backdrops_->poll();
}

void ShowDevices::follow_display_choice() {
    read_choices();
    must_move_ |= follows_chosen_display() &&
                  (choices_.display != placed_by_.display || choices_.is_windowed != placed_by_.is_windowed);
}

void ShowDevices::follow_claims(std::vector<ClaimedDisplay> claims) {
    uses_default_ = std::ranges::any_of(claims, is_default_claim);
    if (is_windowed_) std::erase_if(claims, is_default_claim);
    if (backdrops_) backdrops_->cover(claims);
}

void ShowDevices::prepare(EngineArgs& engine) {
    if (must_move_) {
        if (const Result<> placed = place(); !placed) log::warning(placed.error().message);
    }
    engine.display = display_;
    if (backdrops_) engine.claims = backdrops_->claims();
    engine.is_windowed = is_windowed_;
}

std::vector<std::string> ShowDevices::take_raised() {
    return backdrops_ ? backdrops_->take_raised() : std::vector<std::string>();
}

void ShowDevices::raise_backdrops() {
    if (backdrops_) backdrops_->raise();
}

void ShowDevices::open_page(const std::string& url) const {
    if (desktop_) desktop_->open_page(url);
}

bool ShowDevices::follows_chosen_display() const {
    return !run_.flagged_devices().display && desktop_ && desktop_->is_running();
}

void ShowDevices::read_choices() {
    choices_file_ = {};
    choices_file_.note(DeviceChoices::file());
    const Result<DeviceChoices> read = DeviceChoices::read();
    if (!read) log::warning(read.error().message);
    if (read && path_exists(DeviceChoices::file())) read->keep_as_good_copy();
    choices_ = read ? *read : DeviceChoices::read_or_last_good();
}

/// A show from the start page never covers a display unasked, nor the whole desktop, where the browser must be.
bool ShowDevices::needs_window(std::span<const Display> displays) const {
    if (choices_.is_windowed || !run_.has_start_page) return choices_.is_windowed;
    if (!choices_.display) return true;
    const std::optional<Display> chosen = DisplayClaim(*choices_.display).find(displays);
    return chosen && is_whole_desktop(*chosen, displays);
}

Result<> ShowDevices::place() {
    must_move_ = false;
    placed_by_ = choices_;
    if (!desktop_) return {};
    is_windowed_ = follows_chosen_display() && needs_window(desktop_->displays());
    if (follows_chosen_display() && choices_.display && !is_windowed_) {
        display_ = choices_.display;
        log::info(fmt::format("the display chosen in the app is {}", quote(choices_.display->name)));
    } else if (const auto found = display_for(run_.projector, *desktop_);
               found || uses_default_ || !desktop_->is_running()) {
        display_ = LIMN_TRY(found);
    } else {
        // The other outputs must not wait for this one's display.
        display_.emplace();
    }
    if (!display_ || run_.projector.windowed) return {};
    if (!backdrops_) backdrops_.emplace(*desktop_, run_.output_options().claim_rules());
    std::vector<ClaimedDisplay> claims = backdrops_->claims();
    std::erase_if(claims, is_default_claim);
    if (uses_default_ && !is_windowed_) claims.insert(claims.begin(), {.name = *display_});
    backdrops_->cover(claims);
    return {};
}

void ShowDevices::listen() {
    std::optional<SoundSource> source = run_.sound;
    if (!source && choices_.sound) source = SoundSource{.device = *choices_.sound};
    if (!run_.show.osc || std::exchange(heard_, source) == source) return;
    listener_.reset();
    if (source) {
        listener_.emplace(ListenOptions::argv_for_show(*source, *run_.show.osc));
    } else {
        // The engine would go on showing the last listener's complaint.
        UdpSender(run_.show.osc->on_this_machine()).send(input::osc_text_packet(input::listener_fault_address, ""));
    }
}

}  // namespace limn::hosts
