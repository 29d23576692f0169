#include "hosts/start/name_labels.hpp"

#include <SDL3/SDL.h>

#include <algorithm>

#include "hosts/window/display_claim.hpp"
#include "text/caption.hpp"

namespace limn::hosts {
namespace {

/// Bright letters in a frame, which show on any surface.
Image draw_label(Size size, std::string_view number, std::string_view name) {
    constexpr text::Ink accent{92, 214, 232};
    Image picture = Image::blank(size, 3);
    const int border = std::max(size.height / 60, 1);
    const Rect inside = Rect::covering(size).grown({-border, -border});
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            if (x < inside.x0 || x >= inside.x1 || y < inside.y0 || y >= inside.y1)
                std::ranges::copy(accent, picture.at(x, y));
        }
    }
    const Rect box = inside.grown({-3 * border, -3 * border});
    const int split = box.y0 + (box.size().height * 2 / 3);
    text::draw_line(picture, {box.x0, box.y0, box.x1, split}, number, accent, text::Align::center);
    text::draw_line(picture, {box.x0, split, box.x1, box.y1}, name, {255, 255, 255}, text::Align::center);
    return picture;
}

/// The browser is where the pointer is, so there a label keeps to the edge. Those of mirrored displays are stacked.
Rect label_bounds(const Display& display, int index, bool has_pointer) {
    const Rect& all = display.bounds;
    const auto [width, height] = all.size();
    if (!has_pointer) return all.grown({-width / 4, -height / 4});
    const int bottom = all.y1 - (index % 5 * height / 6);
    return {all.x0, bottom - (height / 6), all.x0 + (width / 6), bottom};
}

bool holds_pointer(const Display& display) {
    float x = 0;
    float y = 0;
    SDL_GetGlobalMouseState(&x, &y);
    const Rect pixel{static_cast<int>(x), static_cast<int>(y), static_cast<int>(x) + 1, static_cast<int>(y) + 1};
    return !pixel.clipped(display.bounds).empty();
}

}  // namespace

void NameLabels::show_on(const std::vector<Display>& displays) {
    constexpr std::chrono::seconds fullscreen_for{3};
    const auto is_same = [](const Display& a, const Display& b) { return a.name == b.name && a.bounds == b.bounds; };
    std::vector<bool> has_pointer;
    has_pointer.reserve(displays.size());
    for (const Display& display : displays)
        has_pointer.push_back(desktop_.system().places_windows() && holds_pointer(display));
    if (!std::ranges::equal(displays, displays_, is_same) || has_pointer != has_pointer_) {
        displays_ = displays;
        has_pointer_ = has_pointer;
        labels_.clear();
        for (int index = 0; index < std::ssize(displays); ++index) open(displays[index], index, has_pointer[index]);
        opened_at_ = steady_now();
    }
    if (labels_.empty()) return;
    // Labels that had to be fullscreen hide the browser.
    if (!desktop_.system().places_windows() && steady_now() - opened_at_ > fullscreen_for) labels_.clear();
    for (Label& label : labels_) {
        Size size;
        SDL_GetWindowSizeInPixels(label.window->get(), &size.width, &size.height);
        if (label.picture.size != size) label.picture = draw_label(size, label.number, label.name);
        desktop_.system().paint(label.window->get(), label.picture);
    }
}

void NameLabels::open(const Display& display, int index, bool has_pointer) {
    WindowSystem& system = desktop_.system();
    if (std::string_view(SDL_GetCurrentVideoDriver()) == "x11") {
        // A window manager would move the label, or put it under a fullscreen show. Nor does it need OpenGL.
        SDL_SetHint(SDL_HINT_X11_FORCE_OVERRIDE_REDIRECT, "1");
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    auto window =
        NativeWindow::create(system, NativeWindow::Kind::backdrop, "limn display name",
                             system.places_windows() ? label_bounds(display, index, has_pointer) : display.bounds);
    if (!window) return;
    if (system.places_windows()) {
        SDL_SetWindowAlwaysOnTop((*window)->get(), true);
        SDL_ShowWindow((*window)->get());
    } else {
        system.show_fullscreen((*window)->get(), display, true);
    }
    labels_.push_back({*std::move(window), std::to_string(index + 1), DisplayClaim::name_of(display, displays_).name});
}

}  // namespace limn::hosts
