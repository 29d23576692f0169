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

class WindowOutputHost final : public OutputHost {
public:
    WindowOutputHost(gpu::Device& device, OutputOptions options)
        : OutputHost(device, options.size), options_(std::move(options)) {}

    Result<> open_main(const DisplayName& name, gpu::Device& device, Size content) {
        const auto size = options_.windowed ? std::optional(options_.size.value_or(content)) : std::nullopt;
        main_ = LIMN_TRY(Window::open({.title = "limn", .windowed = size}));
        output_ = LIMN_TRY(main_->make_output(device, Pace::wait_for_refresh));
        SDL_DisableScreenSaver();
        if (!options_.windowed && !options_.preview_window) SDL_HideCursor();

        auto display = claim_.emplace(name).find(desktop_.displays());
        if (options_.windowed) {
            claim_.reset();
            if (!display) display = LIMN_TRY(choose_display(desktop_.displays(), ""));
        }
        if (display) {
            show_on(*display);
        } else {
            log::warning(fmt::format("display {} is unplugged; the show goes on offscreen", quote(name.name)));
        }
        log::info(fmt::format("on display {}, with {}; {} quits", quote(name.name), device.adapter().name,
                              options_.escape_quits ? "Escape" : "Ctrl+Q"));
        return {};
    }

    Result<> open_preview(gpu::Device& device, Size content) {
        constexpr int widest = 960;
        const auto primary = choose_display(desktop_.displays(), "");
        if (!primary) {
            log::warning("there is no display, so there is no preview window");
            return {};
        }
        preview_ = LIMN_TRY(Window::open({.title = "limn preview", .windowed = narrowed_to(content, widest)}));
        preview_output_ = LIMN_TRY(preview_->make_output(device, Pace::never_wait));
        preview_->show_on(*primary);
        return {};
    }

    gpu::Output& output() override { return output_ != nullptr ? *output_ : OutputHost::output(); }
    gpu::Output* preview() override { return preview_output_; }
    std::optional<double> refresh_hz() const override { return main_ ? std::optional(refresh_hz_) : std::nullopt; }

    bool poll(std::chrono::milliseconds timeout, show::Side previewed) override {
        if (!main_ && !preview_) return OutputHost::poll(timeout, previewed);
        SDL_Event event;
        for (bool has_event = SDL_WaitEventTimeout(&event, static_cast<Sint32>(timeout.count())); has_event;
             has_event = SDL_PollEvent(&event)) {
            if (asks_to_quit(event)) return false;
        }
        if (claim_) follow_display(claim_->find(desktop_.displays()));
        if (main_) main_->update_output();
        if (preview_) {
            preview_->set_title(previewed == show::Side::live ? "limn preview: LIVE" : "limn preview: DESIGN");
            preview_->update_output();
        }
        return true;
    }

private:
    bool asks_to_quit(const SDL_Event& event) {
        if (event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED) {
            if (!preview_ || event.window.windowID != preview_->id()) return true;
            preview_->hide();
        }
        return is_quit(event, options_.escape_quits);
    }

    void show_on(const Display& display) {
        main_->show_on(display);
        main_->update_output();
        shown_on_ = display.id;
        if (display.refresh_hz > 0) refresh_hz_ = display.refresh_hz;
    }

    void follow_display(const std::optional<Display>& display) {
        // The supervisor's backdrop goes up first, or it would cover the show.
        constexpr std::chrono::milliseconds backdrops_lead{500};
        if (shown_on_ != 0 && (!display || display->id != shown_on_)) {
            main_->hide();
            shown_on_ = 0;
            last_missing_ = steady_now();
            log::warning("the display is unplugged; the show goes on offscreen until it is back");
        }
        if (!display) last_missing_ = steady_now();
        if (shown_on_ != 0 || !display || steady_now() - last_missing_ < backdrops_lead) return;
        show_on(*display);
        log::info(fmt::format("display {} is back", quote(display->name)));
    }

    OutputOptions options_;
    Desktop desktop_;
    std::optional<DisplayClaim> claim_;
    std::uint32_t shown_on_ = 0;
    Instant last_missing_{};
    double refresh_hz_ = usual_hz;
    std::unique_ptr<Window> main_;
    std::unique_ptr<Window> preview_;
    gpu::Output* output_ = nullptr;
    gpu::Output* preview_output_ = nullptr;
};

}  // namespace

Result<std::optional<DisplayName>> display_for(const OutputOptions& options, const Desktop& desktop) {
    const std::vector<Display> displays = desktop.displays();
    if (options.offscreen || (displays.empty() && options.display.empty())) return std::nullopt;
    return DisplayClaim::name_of(LIMN_TRY(choose_display(displays, options.display)), displays);
}

Result<std::unique_ptr<OutputHost>> open_output_host(const OutputOptions& options,
                                                     const std::optional<DisplayName>& display, gpu::Device& device,
                                                     Size content) {
    opt_out_of_app_nap();
    if (!display) {
        log::write(options.windowed && !options.offscreen ? log::Level::warning : log::Level::info,
                   fmt::format("{}offscreen, with {}; Ctrl+C quits",
                               options.offscreen ? "" : "there is no display, so ", device.adapter().name));
        if (!options.preview_window) return std::make_unique<OutputHost>(device, options.size);
    }
    auto projector = std::make_unique<WindowOutputHost>(device, options);
    if (display) LIMN_TRY(projector->open_main(*display, device, content));
    if (options.preview_window) LIMN_TRY(projector->open_preview(device, content));
    return projector;
}

}  // namespace limn::hosts
