#pragma once

#include "engine/engine.hpp"
#include "tests/support/rig.hpp"

namespace limn::test {

/// The real engine on a show's files, with its frames drawn by hand on a clock that the test moves.
struct LiveShow {
    struct Status {
        bool ok = false;
        std::string message;
        int rev = -1;
    };

    void start(engine::EngineOptions options = {}, std::function<void(Result<>)> on_ready = {});

    /// Moves the clock on, and draws one frame.
    Image frame(std::chrono::nanoseconds later = {});
    /// The middle of the left square.
    Rgb left(std::chrono::nanoseconds later = {}) { return undithered_pixel(frame(later), 16, 16); }
    [[nodiscard]] bool turns(Rgb color) {
        return eventually([&] { return left() == color; });
    }

    [[nodiscard]] Status status() const;

    Rig rig;
    Show show;
    std::atomic<Instant> now{std::chrono::seconds(1000)};
    gpu::OffscreenOutput output{*rig.device, Show::size};
    std::unique_ptr<playout::Player> player = must(playout::Player::create(*rig.device, output));
    std::optional<engine::Engine> engine;
};

}  // namespace limn::test
