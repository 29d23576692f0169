#include "hosts/desktop/window.hpp"

#include <SDL3/SDL.h>

#include <utility>

#include "platform/log.hpp"

namespace limn::hosts {
namespace {

Rect centred_at(Uv centre, const Rect& bounds, Size size) {
    const int x = bounds.x0 + static_cast<int>((centre.u * bounds.size().width) - (size.width / 2.0));
    const int y = bounds.y0 + static_cast<int>((centre.v * bounds.size().height) - (size.height / 2.0));
    return {x, y, x + size.width, y + size.height};
}

}  // namespace

bool is_quit(const SDL_Event& event, bool escape_quits) {
    if (event.type != SDL_EVENT_KEY_DOWN) return event.type == SDL_EVENT_QUIT;
    return (event.key.key == SDLK_Q && (event.key.mod & SDL_KMOD_CTRL) != 0) ||
           (event.key.key == SDLK_ESCAPE && escape_quits);
}

gpu::SurfaceOutput& Window::make_output(gpu::Device& device, gpu::SurfaceOutput::Pace pace) {
    // A driver may stall on a window that is covered. The window that sets the pace is drawn all the same, since a
    // show that is covered by the operator's app must still count as playing.
    skips_when_covered_ = pace == gpu::SurfaceOutput::Pace::never_wait;
    output_ = std::make_unique<gpu::SurfaceOutput>(device, desktop_.sample_window(), pace);
    return *output_;
}

Result<bool> Window::keep_on(const std::optional<Display>& display) {
    if (!display) {
        leave_display();
        return false;
    }
    // A change of size counts too, since older compositors do not tell an open window of a new scale.
    const bool is_another =
        !display_ || display_->id != display->id || display_->bounds.size() != display->bounds.size();
    const bool has_changed = spec_.windowed ? !display_ : is_another || display_->bounds != display->bounds;
    if (has_changed && !is_another && native_ && is_unmanaged_)
        SDL_SetWindowPosition(native_->get(), display->bounds.x0, display->bounds.y0);
    if (has_changed && (is_another || !native_ || !is_in_place(*display))) {
        // A backdrop stays until the next one is up.
        if (!spec_.is_backdrop) close();
        if (display_ || !due_) due_ = steady_now() + spec_.delay;
        retry_after_ = first_retry;
    }
    display_ = display;
    if (!due_) check_on(*display);
    const bool opens = due_ && steady_now() >= *due_;
    if (opens) LIMN_TRY(open_on(*display));
    if (output_) output_->set_visible_size(visible_size());
    return opens;
}

void Window::leave_display() {
    close();
    display_.reset();
    due_.reset();
}

void Window::change(const WindowSpec& spec) {
    if (display_ && spec.windowed.has_value() != is_windowed()) leave_display();
    if (native_ && spec.windowed && spec.windowed != spec_.windowed)
        SDL_SetWindowSize(native_->get(), spec.windowed->width, spec.windowed->height);
    set_title(spec.title);
    spec_ = spec;
}

void Window::raise() {
    if (native_ && is_unmanaged_) {
        SDL_RaiseWindow(native_->get());
    } else {
        due_ = steady_now();
    }
}

void Window::take_keyboard() const {
    if (native_ && is_unmanaged_) desktop_.system().focus_unmanaged(native_->get());
}

void Window::check_on(const Display& display) {
    constexpr std::chrono::seconds proven_after{10};
    const Instant now = steady_now();
    const bool is_lost = !native_ || desktop_.system().is_destroyed(native_->get()) || (output_ && output_->is_lost());
    const bool was_minimised = std::exchange(is_minimised_, !is_lost && desktop_.system().is_minimised(native_->get()));
    // The window of a display that has gone may land on this one's, and SDL then minimises this one.
    if (is_minimised_ && !was_minimised && !spec_.windowed && now - desktop_.displays_changed_at() < first_retry) {
        due_ = now;
        return;
    }
    // Wayland does not place a window before its first frame.
    const bool is_blank = output_ && !output_->has_presented();
    if (!is_lost && (is_blank || is_in_place(display))) {
        wrong_since_.reset();
        if (now - opened_at_ > proven_after) retry_after_ = first_retry;
        return;
    }
    if (is_lost) close();
    // A window manager may still be moving it. A lost window has nothing to wait for.
    if (!wrong_since_) wrong_since_ = is_lost ? opened_at_ : now;
    if (now - *wrong_since_ < retry_after_) return;
    log::warning(
        fmt::format("the window \"{}\" {}; opening it again", spec_.title, is_lost ? "was lost" : "left its display"));
    retry_after_ *= 2;
    due_ = now;
}

Result<> Window::open_on(const Display& display) {
    using enum NativeWindow::Kind;
    due_.reset();
    wrong_since_.reset();
    is_minimised_ = false;
    opened_at_ = steady_now();
    WindowSystem& system = desktop_.system();
    const NativeWindow::Kind cover = spec_.is_backdrop ? backdrop : fullscreen;
    auto next = LIMN_TRY(NativeWindow::create(
        system, spec_.windowed ? windowed : cover, spec_.title,
        spec_.windowed ? centred_at(spec_.centre, display.bounds, *spec_.windowed) : display.bounds));
    if (!spec_.is_backdrop) close();
    if (spec_.hides_pointer) SDL_HideCursor();
    if (skips_when_covered_) system.watch_visibility(next->get());
    const bool may_bypass = spec_.unmanaged == Unmanaged::always ||
                            (spec_.unmanaged == Unmanaged::except_on_primary && !display.is_primary);
    is_unmanaged_ = may_bypass && system.bypass_window_manager(next->get());
    if (spec_.windowed || is_unmanaged_) {
        SDL_ShowWindow(next->get());
    } else {
        system.show_fullscreen(next->get(), display, spec_.is_backdrop);
    }
    if (spec_.is_backdrop) {
        system.paint_black(next->get());
    } else {
        SDL_RaiseWindow(next->get());
        LIMN_TRY(output_->attach(*next->surface_source(), system.frame_callback(next->get())));
    }
    native_ = std::move(next);
    take_keyboard();
    return {};
}

void Window::close() {
    if (output_ && native_) {
        // Detaching waits for the GPU, and a window whose display has gone may be lying over another's meanwhile.
        output_->set_visible_size({});
        desktop_.system().withdraw(native_->get());
        output_->detach();
    }
    native_.reset();
}

bool Window::is_in_place(const Display& display) const {
    // A window that is minimised, or on another workspace, is where the user wants it.
    return spec_.windowed || is_minimised_ || desktop_.system().is_in_place(native_->get(), display, spec_.is_backdrop);
}

Size Window::visible_size() const {
    constexpr SDL_WindowFlags unseen = SDL_WINDOW_HIDDEN | SDL_WINDOW_OCCLUDED;
    if (!native_ || is_minimised_ || (SDL_GetWindowFlags(native_->get()) & unseen) != 0) return {};
    if (skips_when_covered_ && desktop_.system().is_covered(native_->get())) return {};
    Size pixels;
    SDL_GetWindowSizeInPixels(native_->get(), &pixels.width, &pixels.height);
    return pixels;
}

std::uint32_t Window::id() const {
    return native_ ? SDL_GetWindowID(native_->get()) : 0;
}

void Window::set_title(const std::string& title) {
    if (std::exchange(spec_.title, title) != title && native_) SDL_SetWindowTitle(native_->get(), title.c_str());
}

void Window::paint_black() {
    if (native_) desktop_.system().paint_black(native_->get());
}

}  // namespace limn::hosts
