#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/player.hpp"
#include "hosts/window/window.hpp"

namespace limn::hosts {

struct ProjectorOptions {
    /// An index or a name. Empty for the primary.
    std::string display;
    bool windowed = false;
    bool offscreen = false;
    /// Of a window or the offscreen output. By default, the pack's.
    std::optional<Size> size;
    double frame_cap_hz = 240;
    std::optional<double> exit_after_s;
    bool escape_quits = false;
};

/// A GPU and a player, with a window or, where there is no display, none. For the main thread.
class Projector {
public:
    /// `content` is the size of the picture.
    [[nodiscard]] static Result<std::unique_ptr<Projector>> open(const ProjectorOptions& options, Size content);

    [[nodiscard]] gpu::Device& device() { return *device_; }
    [[nodiscard]] engine::Player& player() { return *player_; }
    [[nodiscard]] bool is_offscreen() const { return !window_; }

    /// Draws frames until a signal, the user or the time limit ends it.
    void play();

private:
    explicit Projector(ProjectorOptions options) : options_(std::move(options)) {}

    ProjectorOptions options_;
    std::optional<Desktop> desktop_;
    std::unique_ptr<gpu::Device> device_;
    std::unique_ptr<Window> window_;
    std::unique_ptr<gpu::Output> offscreen_;
    std::unique_ptr<engine::Player> player_;
};

}  // namespace limn::hosts
