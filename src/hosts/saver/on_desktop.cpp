#include <SDL3/SDL.h>

#include <algorithm>
#include <map>

#include "hosts/desktop/window.hpp"
#include "hosts/saver/run_modes.hpp"
#include "hosts/saver/saver.hpp"

namespace limn::hosts {
namespace {

using namespace std::chrono_literals;

/// The saver's windows, by the id of their display.
class Panes {
public:
    Panes(Desktop& desktop, gpu::Device& device, const Preferences& preferences, std::optional<Size> windowed)
        : desktop_(desktop), device_(device), preferences_(preferences), windowed_(windowed) {}

    /// Call it after handling events. True if a window has just opened.
    Result<bool> follow(const std::vector<Display>& displays) {
        std::erase_if(panes_,
                      [&](const auto& pane) { return !std::ranges::contains(displays, pane.first, &Display::id); });
        bool has_opened = false;
        for (const Display& display : displays) {
            if (!panes_.contains(display.id)) panes_.emplace(display.id, LIMN_TRY(make_pane()));
            has_opened |= LIMN_TRY(panes_.at(display.id).window->keep_on(display));
        }
        return has_opened;
    }

    /// Gives the time of the next frame.
    Result<Instant> tick() {
        Instant next = steady_now() + 100ms;
        for (auto& [id, pane] : panes_) {
            LIMN_TRY(pane.saver.tick(steady_now()));
            next = std::min(next, pane.saver.due());
        }
        return next;
    }

private:
    struct Pane {
        std::unique_ptr<Window> window;
        Saver saver;
    };

    Result<Pane> make_pane() {
        auto window = std::make_unique<Window>(
            desktop_, WindowSpec{.title = "limn saver", .windowed = windowed_, .hides_pointer = !windowed_});
        gpu::Output& output = window->make_output(device_, gpu::SurfaceOutput::Pace::wait_for_refresh);
        Saver saver = LIMN_TRY(Saver::create(device_, output, preferences_));
        // Each monitor has a landscape of its own.
        ++preferences_.settings.seed;
        return Pane{std::move(window), std::move(saver)};
    }

    Desktop& desktop_;
    gpu::Device& device_;
    Preferences preferences_;
    std::optional<Size> windowed_;
    std::map<std::uint32_t, Pane> panes_;
};

bool closes_a_window(const SDL_Event& event) {
    return is_quit(event, true) || event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED;
}

bool is_input(const SDL_Event& event) {
    constexpr std::array inputs{SDL_EVENT_KEY_DOWN,    SDL_EVENT_MOUSE_MOTION, SDL_EVENT_MOUSE_BUTTON_DOWN,
                                SDL_EVENT_MOUSE_WHEEL, SDL_EVENT_FINGER_DOWN,  SDL_EVENT_PEN_DOWN};
    return std::ranges::contains(inputs, static_cast<SDL_EventType>(event.type));
}

}  // namespace

Result<> save_on_desktop(const Preferences& preferences, std::optional<Size> windowed, Deadline deadline) {
    // A window that opens under the pointer, or under the key that launched it, reports that as input.
    constexpr auto settling_time = 500ms;
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    Desktop desktop(Desktop::Use::windows);
    const auto primary = choose_display(desktop.displays(), "");
    if (!primary) return fail(Code::not_found, "there is no display; --out DIR writes PNG files");
    const auto device = LIMN_TRY(gpu::Device::open({.window = desktop.sample_window()}));
    Panes panes(desktop, *device, preferences, windowed);

    Uint64 settled_ns = 0;
    while (!deadline.has_passed()) {
        if (LIMN_TRY(panes.follow(windowed ? std::vector{*primary} : desktop.displays()))) {
            SDL_PumpEvents();
            settled_ns = SDL_GetTicksNS() + std::chrono::nanoseconds(settling_time).count();
        }
        const auto wait = std::chrono::ceil<std::chrono::milliseconds>(LIMN_TRY(panes.tick()) - steady_now());
        SDL_Event event;
        for (bool has_event = SDL_WaitEventTimeout(&event, static_cast<Sint32>(std::max(wait, 0ms).count())); has_event;
             has_event = SDL_PollEvent(&event)) {
            if (closes_a_window(event) || (!windowed && is_input(event) && event.common.timestamp > settled_ns))
                return {};
        }
    }
    return {};
}

}  // namespace limn::hosts
