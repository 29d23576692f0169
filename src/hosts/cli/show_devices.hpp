#pragma once

#include "hosts/cli/commands.hpp"
#include "hosts/start/device_choices.hpp"
#include "hosts/supervisor/respawning_child.hpp"
#include "hosts/window/backdrop.hpp"
#include "platform/file_stamps.hpp"

namespace limn::hosts {

/// What a supervisor keeps beside its engine: the display with its backdrop, and the listener. They follow the user's
/// choices wherever no flag has decided.
class ShowDevices {
public:
    explicit ShowDevices(const RunFlags& run);

    [[nodiscard]] Result<> open();
    /// False once the user has asked to quit.
    [[nodiscard]] bool poll();

    /// Call it only for a choice that was made in this show's own app, which has asked. A move darkens the wall.
    void follow_display_choice();
    [[nodiscard]] bool must_move() const { return must_move_; }
    /// Tells a new engine where to draw.
    void prepare(EngineArgs& engine);

    [[nodiscard]] bool has_display() const { return display_.has_value(); }
    [[nodiscard]] bool was_backdrop_raised() { return backdrop_ && backdrop_->take_was_raised(); }
    [[nodiscard]] bool is_display_server_gone() const { return backdrop_ && desktop_ && !desktop_->is_running(); }
    void raise_backdrop();
    void open_page(const std::string& url) const;

private:
    [[nodiscard]] bool follows_chosen_display() const;
    [[nodiscard]] bool needs_window(std::span<const Display> displays) const;
    void read_choices();
    [[nodiscard]] Result<> place();
    void listen();

    const RunFlags& run_;
    FileStamps choices_file_;
    Instant next_check_{};
    DeviceChoices choices_;
    /// The choices when the show was last placed.
    DeviceChoices placed_by_;
    std::optional<Desktop> desktop_;
    std::optional<DisplayName> display_;
    bool is_windowed_ = false;
    bool must_move_ = false;
    std::optional<Backdrop> backdrop_;
    std::optional<SoundSource> heard_;
    std::optional<RespawningChild> listener_;
};

}  // namespace limn::hosts
