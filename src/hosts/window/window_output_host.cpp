#include "hosts/window/window_output_host.hpp"

#include <SDL3/SDL.h>

#include "formats/image.hpp"
#include "hosts/desktop/window.hpp"
#include "hosts/window/app_nap.hpp"
#include "hosts/window/output_windows.hpp"
#include "platform/log.hpp"

namespace limn::hosts {
namespace {

class OffscreenHost : public OutputHost {
public:
    explicit OffscreenHost(OutputOptions options) : OutputHost(options.size), options_(std::move(options)) {}

    Result<> open(gpu::Device& device, Size content) override {
        log::write(options_.windowed && !options_.offscreen ? log::Level::warning : log::Level::info,
                   fmt::format("{}offscreen, with {}; Ctrl+C quits",
                               options_.offscreen ? "" : "there is no display, so ", device.adapter().name));
        return OutputHost::open(device, content);
    }

protected:
    OutputOptions options_;
};

class WindowOutputHost final : public OffscreenHost {
public:
    WindowOutputHost(OutputOptions options, std::optional<DisplayName> display, std::vector<ClaimedDisplay> claims)
        : OffscreenHost(std::move(options)), default_display_(std::move(display)), first_claims_(std::move(claims)) {}

    const gpu::SurfaceSource* sample_window() override { return desktop_.sample_window(); }

    Result<> open(gpu::Device& device, Size content) override {
        constexpr int widest_preview = 960;
        if (default_display_) {
            windows_.emplace(desktop_, device, options_, *default_display_, first_claims_, content);
        } else {
            LIMN_TRY(OffscreenHost::open(device, content));
        }
        if (options_.preview_window && desktop_.is_running()) {
            preview_.emplace(desktop_,
                             WindowSpec{.title = "limn preview", .windowed = narrowed_to(content, widest_preview)});
            preview_output_ = &preview_->make_output(device, gpu::SurfaceOutput::Pace::never_wait);
        } else if (options_.preview_window) {
            log::warning("there is no display, so there is no preview window");
        }
        return {};
    }

    Result<> set_outputs(std::span<const warp::PlacedOutput> outputs) override {
        if (windows_) windows_->set(outputs);
        return follow_displays();
    }

    Result<> check_outputs(std::span<const warp::OutputSpec> outputs) const override {
        return windows_ ? windows_->check(outputs) : Result<>();
    }

    gpu::Output& output(std::size_t slot) override {
        return windows_ ? windows_->output(slot) : OutputHost::output(slot);
    }

    gpu::Output* preview() override { return preview_output_; }
    std::optional<double> refresh_hz() const override { return windows_.transform(&OutputWindows::refresh_hz); }

    std::optional<std::vector<ClaimedDisplay>> claims() const override {
        return windows_.transform(&OutputWindows::claims);
    }

    engine::OutputPlaces places() const override { return windows_ ? windows_->places() : OutputHost::places(); }

    void raise(std::string_view connector) override {
        if (windows_) windows_->raise(connector, desktop_.displays());
    }

    Result<bool> poll(std::chrono::milliseconds timeout, show::Side previewed) override {
        if (!windows_ && !preview_) return OutputHost::poll(timeout, previewed);
        bool is_quitting = false;
        SDL_Event event;
        for (bool has_event = SDL_WaitEventTimeout(&event, static_cast<Sint32>(timeout.count())); has_event;
             has_event = SDL_PollEvent(&event)) {
            if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN) {
                if (const Window* clicked = output_window(event.button.windowID)) clicked->take_keyboard();
            }
            is_quitting |= !toggles_fullscreen(event) && asks_to_quit(event);
        }
        if (!desktop_.is_running()) return fail(Code::disconnected, "the display server is gone");
        if (is_quitting) return false;
        if (preview_)
            preview_->set_title(previewed == show::Side::live ? "limn preview: LIVE" : "limn preview: DESIGN");
        LIMN_TRY(follow_displays());
        return true;
    }

private:
    const Window* output_window(std::uint32_t id) const { return windows_ ? windows_->find(id) : nullptr; }

    /// F11 makes a resizable window fill its display, and F11 or Escape ends that. True if the event did either.
    bool toggles_fullscreen(const SDL_Event& event) {
        if (event.type != SDL_EVENT_KEY_DOWN || event.key.repeat) return false;
        if (const Window* pressed = output_window(event.key.windowID); pressed == nullptr || !pressed->is_windowed())
            return false;
        SDL_Window* window = SDL_GetWindowFromID(event.key.windowID);
        const bool is_fullscreen = (SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) != 0;
        return (event.key.key == SDLK_F11 || (event.key.key == SDLK_ESCAPE && is_fullscreen)) &&
               SDL_SetWindowFullscreen(window, !is_fullscreen);
    }

    bool asks_to_quit(const SDL_Event& event) {
        if (event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED) {
            if (output_window(event.window.windowID) != nullptr) return true;
            is_preview_closed_ |= preview_ && event.window.windowID == preview_->id();
        }
        return is_quit(event, options_.escape_quits);
    }

    Result<> follow_displays() {
        const std::vector<Display> displays = desktop_.displays();
        std::optional<Display> primary;
        if (const auto chosen = choose_display(displays, "")) primary = *chosen;
        if (windows_) LIMN_TRY(windows_->follow(displays));
        if (preview_) LIMN_TRY(preview_->keep_on(is_preview_closed_ ? std::nullopt : primary));
        return {};
    }

    Desktop desktop_{Desktop::Use::windows};
    std::optional<DisplayName> default_display_;
    std::vector<ClaimedDisplay> first_claims_;
    std::optional<OutputWindows> windows_;
    std::optional<Window> preview_;
    bool is_preview_closed_ = false;
    gpu::Output* preview_output_ = nullptr;
};

}  // namespace

std::vector<DisplayClaims::Request> display_requests(std::span<const warp::OutputSpec> outputs,
                                                     const OutputOptions& options, const DisplayName& default_display) {
    std::vector<DisplayClaims::Request> requests;
    for (const warp::OutputSpec& output : outputs) {
        const bool is_first = &output == outputs.data();
        if (options.is_in_window(output, is_first) || (output.display.empty() && !is_first)) continue;
        requests.push_back({output.id, {output.display, output.display.empty() ? default_display : DisplayName{}}});
    }
    return requests;
}

Result<std::optional<DisplayName>> display_for(const OutputOptions& options, Desktop& desktop) {
    if (options.offscreen || (!desktop.is_running() && options.display.empty())) return std::nullopt;
    const std::vector<Display> displays = desktop.displays();
    if (displays.empty() && desktop.is_running()) return DisplayName{};
    return DisplayClaim::name_of(LIMN_TRY(choose_display(displays, options.display)), displays);
}

std::unique_ptr<OutputHost> make_output_host(const OutputOptions& options, const std::optional<DisplayName>& display,
                                             const std::vector<ClaimedDisplay>& claims) {
    opt_out_of_app_nap();
    if (!display && !options.preview_window) return std::make_unique<OffscreenHost>(options);
    return std::make_unique<WindowOutputHost>(options, display, claims);
}

}  // namespace limn::hosts
