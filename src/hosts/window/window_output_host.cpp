#include "hosts/window/window_output_host.hpp"

#include <SDL3/SDL.h>

#include "formats/image.hpp"
#include "hosts/desktop/window.hpp"
#include "hosts/window/app_nap.hpp"
#include "hosts/window/display_claim.hpp"
#include "platform/log.hpp"

namespace limn::hosts {
namespace {

using Pace = gpu::SurfaceOutput::Pace;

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
    WindowOutputHost(OutputOptions options, const std::optional<DisplayName>& display)
        : OffscreenHost(std::move(options)) {
        if (display) claim_.emplace(*display, options_.display);
    }

    const gpu::SurfaceSource* sample_window() override { return desktop_.sample_window(); }

    Result<> open(gpu::Device& device, Size content) override {
        constexpr int widest_preview = 960;
        // The supervisor's backdrop is meant to open first, or it would cover the show until that was opened again.
        constexpr std::chrono::milliseconds backdrops_lead{300};
        gpu_name_ = device.adapter().name;
        if (claim_) {
            const auto size = options_.windowed ? std::optional(window_size(content)) : std::nullopt;
            main_.emplace(desktop_, WindowSpec{.title = "limn",
                                               .windowed = size,
                                               .hides_pointer = !options_.windowed && !options_.preview_window,
                                               .delay = backdrops_lead});
            output_ = &main_->make_output(device, Pace::wait_for_refresh);
        } else {
            LIMN_TRY(OffscreenHost::open(device, content));
        }
        if (options_.preview_window && desktop_.is_running()) {
            preview_.emplace(desktop_,
                             WindowSpec{.title = "limn preview", .windowed = narrowed_to(content, widest_preview)});
            preview_output_ = &preview_->make_output(device, Pace::never_wait);
        } else if (options_.preview_window) {
            log::warning("there is no display, so there is no preview window");
        }
        return follow_displays();
    }

    gpu::Output& output() override { return output_ != nullptr ? *output_ : OutputHost::output(); }
    gpu::Output* preview() override { return preview_output_; }
    std::optional<double> refresh_hz() const override { return main_ ? std::optional(refresh_hz_) : std::nullopt; }

    void raise() override {
        if (main_) main_->reopen();
    }

    Result<bool> poll(std::chrono::milliseconds timeout, show::Side previewed) override {
        if (!main_ && !preview_) return OutputHost::poll(timeout, previewed);
        bool is_quitting = false;
        SDL_Event event;
        for (bool has_event = SDL_WaitEventTimeout(&event, static_cast<Sint32>(timeout.count())); has_event;
             has_event = SDL_PollEvent(&event)) {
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
    Size window_size(Size content) {
        const auto primary = choose_display(desktop_.displays(), "");
        return options_.size.value_or(
            options_.is_small && primary ? narrowed_to(content, primary->bounds.size().width / 2) : content);
    }

    /// F11 makes a resizable window fill its display, and F11 or Escape ends that. True if the event did either.
    bool toggles_fullscreen(const SDL_Event& event) {
        if (event.type != SDL_EVENT_KEY_DOWN || event.key.repeat || !options_.windowed || !main_ ||
            event.key.windowID != main_->id())
            return false;
        SDL_Window* window = SDL_GetWindowFromID(event.key.windowID);
        const bool is_fullscreen = (SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) != 0;
        return (event.key.key == SDLK_F11 || (event.key.key == SDLK_ESCAPE && is_fullscreen)) &&
               SDL_SetWindowFullscreen(window, !is_fullscreen);
    }

    bool asks_to_quit(const SDL_Event& event) {
        if (event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED) {
            if (main_ && event.window.windowID == main_->id()) return true;
            is_preview_closed_ |= preview_ && event.window.windowID == preview_->id();
        }
        return is_quit(event, options_.escape_quits);
    }

    Result<> follow_displays() {
        const std::vector<Display> displays = desktop_.displays();
        std::optional<Display> primary;
        if (const auto chosen = choose_display(displays, "")) primary = *chosen;
        if (main_ && claim_) {
            std::optional<Display> display = claim_->find(displays);
            if (!display && options_.windowed) display = primary;
            LIMN_TRY(main_->keep_on(display));
            if (display && display->refresh_hz > 0) refresh_hz_ = display->refresh_hz;
            log_display_change(display);
        }
        if (preview_) LIMN_TRY(preview_->keep_on(is_preview_closed_ ? std::nullopt : primary));
        return {};
    }

    /// Logs each change of display once.
    void log_display_change(const std::optional<Display>& display) {
        const std::string description = display ? describe(*display) : "";
        if (std::exchange(told_display_, description) == description) return;
        if (!display) {
            log::warning("the display is off or unplugged; the show goes on offscreen until it is there");
            return;
        }
        log::info(fmt::format("on display {}, with {}; {} quits", description, gpu_name_,
                              options_.escape_quits ? "Escape" : "Ctrl+Q"));
    }

    Desktop desktop_{Desktop::Use::windows};
    std::optional<DisplayClaim> claim_;
    std::optional<std::string> told_display_;
    std::string gpu_name_;
    double refresh_hz_ = usual_hz;
    std::optional<Window> main_;
    std::optional<Window> preview_;
    bool is_preview_closed_ = false;
    gpu::Output* output_ = nullptr;
    gpu::Output* preview_output_ = nullptr;
};

}  // namespace

Result<std::optional<DisplayName>> display_for(const OutputOptions& options, Desktop& desktop) {
    if (options.offscreen || (!desktop.is_running() && options.display.empty())) return std::nullopt;
    const std::vector<Display> displays = desktop.displays();
    if (displays.empty() && desktop.is_running()) return DisplayName{};
    return DisplayClaim::name_of(LIMN_TRY(choose_display(displays, options.display)), displays);
}

std::unique_ptr<OutputHost> make_output_host(const OutputOptions& options, const std::optional<DisplayName>& display) {
    opt_out_of_app_nap();
    if (!display && !options.preview_window) return std::make_unique<OffscreenHost>(options);
    return std::make_unique<WindowOutputHost>(options, display);
}

}  // namespace limn::hosts
