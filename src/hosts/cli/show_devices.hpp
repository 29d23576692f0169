#pragma once

#include "hosts/cli/commands.hpp"
#include "hosts/start/device_choices.hpp"
#include "hosts/supervisor/respawning_child.hpp"
#include "hosts/window/backdrops.hpp"
#include "platform/file_stamps.hpp"

namespace limn::hosts {

/// What a supervisor keeps beside its engine: the displays with their backdrops, and the listener. They follow the
/// user's choices wherever no flag has decided.
class ShowDevices {
public:
    /// With `has_output_file`, no display is covered until the engine has said where its outputs go.
    ShowDevices(const RunFlags& run, bool has_output_file);

    [[nodiscard]] Result<> open();
    /// False once the user has asked to quit.
    [[nodiscard]] bool poll();

    /// Call it only for a choice that was made in this show's own app, which has asked. A move darkens the wall.
    void follow_display_choice();
    [[nodiscard]] bool must_move() const { return must_move_ && uses_default_; }
    /// Puts the backdrops where the engine says that its outputs are.
    void follow_claims(std::vector<ClaimedDisplay> claims);
    /// Tells a new engine where to draw.
    void prepare(EngineArgs& engine);

    [[nodiscard]] bool has_display() const { return display_.has_value(); }
    [[nodiscard]] std::vector<std::string> take_raised();
    [[nodiscard]] bool is_display_server_gone() const { return backdrops_ && desktop_ && !desktop_->is_running(); }
    void raise_backdrops();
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
    /// Where the first output goes if it names no display, and whether it does go there.
    std::optional<DisplayName> display_;
    bool uses_default_;
    bool is_windowed_ = false;
    bool must_move_ = false;
    std::optional<Backdrops> backdrops_;
    std::optional<SoundSource> heard_;
    std::optional<RespawningChild> listener_;
};

}  // namespace limn::hosts
