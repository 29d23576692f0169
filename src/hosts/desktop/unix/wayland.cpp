#include <SDL3/SDL.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wayland-client.h>

#include <algorithm>
#include <cstdlib>
#include <list>
#include <map>

#include "hosts/desktop/unix/window_systems.hpp"
#include "platform/files.hpp"

namespace limn::hosts {
namespace {

/// Sends an object's requests so that their events come to a queue of our own, which SDL does not dispatch.
template <class Object>
class OwnQueue {
public:
    OwnQueue(wl_display* connection, Object* object)
        : queue_(wl_display_create_queue(connection)), proxy_(static_cast<Object*>(wl_proxy_create_wrapper(object))) {
        wl_proxy_set_queue(reinterpret_cast<wl_proxy*>(proxy_.get()), queue_.get());
    }

    [[nodiscard]] wl_event_queue* queue() const { return queue_.get(); }
    [[nodiscard]] Object* proxy() const { return proxy_.get(); }

private:
    gpu::Handle<wl_event_queue*, wl_event_queue_destroy> queue_;
    gpu::Handle<Object*, wl_proxy_wrapper_destroy> proxy_;
};

/// The objects that a compositor offers now.
class Globals {
public:
    explicit Globals(wl_display* connection)
        : connection_(connection), own_(connection, connection), registry_(wl_display_get_registry(own_.proxy())) {
        static constexpr wl_registry_listener listener{
            .global = [](void* offers, wl_registry*, std::uint32_t id, const char* interface,
                         std::uint32_t version) { static_cast<Offers*>(offers)->push_back({id, interface, version}); },
            .global_remove = [](void*, wl_registry*, std::uint32_t) {}};
        wl_registry_add_listener(registry_.get(), &listener, &offers_);
        roundtrip();
    }

    /// The caller destroys them, before it destroys this.
    template <class Object>
    [[nodiscard]] std::vector<Object*> bind_all(const wl_interface& interface, std::uint32_t max_version) const {
        std::vector<Object*> objects;
        for (const Offer& offer : offers_) {
            if (offer.interface != interface.name) continue;
            objects.push_back(static_cast<Object*>(
                wl_registry_bind(registry_.get(), offer.id, &interface, std::min(offer.version, max_version))));
        }
        return objects;
    }

    void roundtrip() const { wl_display_roundtrip_queue(connection_, own_.queue()); }

private:
    struct Offer {
        std::uint32_t id;
        std::string interface;
        std::uint32_t version;
    };
    using Offers = std::vector<Offer>;

    wl_display* connection_;
    OwnQueue<wl_display> own_;
    gpu::Handle<wl_registry*, wl_registry_destroy> registry_;
    Offers offers_;
};

struct WaylandOutput {
    std::string connector;
    std::string description;
    int x = 0;
    int y = 0;
};

/// Asks on a connection of its own. Nothing if there is no compositor.
std::optional<std::list<WaylandOutput>> read_wayland_outputs() {
    if (std::getenv("WAYLAND_DISPLAY") == nullptr) return std::nullopt;
    const gpu::Handle<wl_display*, wl_display_disconnect> connection(wl_display_connect(nullptr));
    if (!connection) return std::nullopt;
    static constexpr wl_output_listener listener{
        .geometry =
            [](void* output, wl_output*, int x, int y, int, int, int, const char*, const char*, int) {
                static_cast<WaylandOutput*>(output)->x = x;
                static_cast<WaylandOutput*>(output)->y = y;
            },
        .mode = [](void*, wl_output*, std::uint32_t, int, int, int) {},
        .done = [](void*, wl_output*) {},
        .scale = [](void*, wl_output*, int) {},
        .name = [](void* output, wl_output*,
                   const char* text) { static_cast<WaylandOutput*>(output)->connector = text; },
        .description = [](void* output, wl_output*,
                          const char* text) { static_cast<WaylandOutput*>(output)->description = text; }};
    const Globals globals(connection.get());
    std::list<WaylandOutput> outputs;
    const auto proxies = globals.bind_all<wl_output>(wl_output_interface, WL_OUTPUT_NAME_SINCE_VERSION);
    for (wl_output* proxy : proxies) wl_output_add_listener(proxy, &listener, &outputs.emplace_back());
    globals.roundtrip();
    for (wl_output* proxy : proxies) wl_output_destroy(proxy);
    return outputs;
}

/// SDL names a display by its description. Displays that share one are told apart by their places.
std::string connector_of(const Display& display) {
    auto outputs = read_wayland_outputs().value_or(std::list<WaylandOutput>());
    outputs.remove_if([&](const WaylandOutput& each) { return each.description != display.name; });
    if (outputs.size() > 1) {
        outputs.remove_if(
            [&](const WaylandOutput& each) { return each.x != display.bounds.x0 || each.y != display.bounds.y0; });
    }
    return outputs.size() == 1 ? outputs.front().connector : "";
}

wl_display* connection_of(SDL_Window* window) {
    return static_cast<wl_display*>(
        SDL_GetPointerProperty(SDL_GetWindowProperties(window), SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER, nullptr));
}

wl_surface* surface_of(SDL_Window* window) {
    return static_cast<wl_surface*>(
        SDL_GetPointerProperty(SDL_GetWindowProperties(window), SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER, nullptr));
}

class WaylandFrameCallback final : public gpu::FrameCallback {
public:
    explicit WaylandFrameCallback(SDL_Window* window)
        : connection_(connection_of(window)), surface_(connection_, surface_of(window)) {}

    void request() override {
        static constexpr wl_callback_listener listener{.done = [](void* self, wl_callback*, std::uint32_t) {
            static_cast<WaylandFrameCallback*>(self)->pending_.reset();
        }};
        pending_.reset(wl_surface_frame(surface_.proxy()));
        wl_callback_add_listener(pending_.get(), &listener, this);
    }

    bool wait(std::chrono::milliseconds timeout) override {
        const auto seconds = std::chrono::floor<std::chrono::seconds>(timeout);
        const timespec limit{.tv_sec = seconds.count(), .tv_nsec = std::chrono::nanoseconds(timeout - seconds).count()};
        if (pending_) wl_display_dispatch_queue_timeout(connection_, surface_.queue(), &limit);
        return !pending_;
    }

private:
    wl_display* connection_;
    OwnQueue<wl_surface> surface_;
    gpu::Handle<wl_callback*, wl_callback_destroy> pending_;
};

/// The pixels that `xrgb` lacks are black.
void commit_pixels(SDL_Window* window, Size size, std::string_view xrgb) {
    const int stride = size.width * 4;
    const FileDescriptor pixels(::memfd_create("limn pixels", MFD_CLOEXEC));
    if (!pixels.write(xrgb) || ::ftruncate(pixels.get(), stride * size.height) != 0) return;
    const Globals globals(connection_of(window));
    for (wl_shm* bound : globals.bind_all<wl_shm>(wl_shm_interface, 1)) {
        const gpu::Handle<wl_shm*, wl_shm_destroy> shm(bound);
        const gpu::Handle<wl_shm_pool*, wl_shm_pool_destroy> pool(
            wl_shm_create_pool(shm.get(), pixels.get(), stride * size.height));
        const gpu::Handle<wl_buffer*, wl_buffer_destroy> buffer(
            wl_shm_pool_create_buffer(pool.get(), 0, size.width, size.height, stride, WL_SHM_FORMAT_XRGB8888));
        wl_surface_attach(surface_of(window), buffer.get(), 0, 0);
        wl_surface_damage(surface_of(window), 0, 0, INT32_MAX, INT32_MAX);
        wl_surface_commit(surface_of(window));
        globals.roundtrip();
    }
}

/// Adds what SDL lacks on Wayland: connectors, frame callbacks, and pixels that need no GPU.
class Wayland final : public WindowSystem {
public:
    std::vector<Display> displays() override {
        std::vector<Display> displays = WindowSystem::displays();
        std::erase_if(connectors_,
                      [&](const auto& known) { return !std::ranges::contains(displays, known.first, &Display::id); });
        for (Display& display : displays) {
            if (!connectors_.contains(display.id)) connectors_[display.id] = connector_of(display);
            display.connector = connectors_[display.id];
        }
        return displays;
    }

    bool is_disconnected() const override {
        void* connection = SDL_GetPointerProperty(SDL_GetGlobalProperties(),
                                                  SDL_PROP_GLOBAL_VIDEO_WAYLAND_WL_DISPLAY_POINTER, nullptr);
        return wl_display_get_error(static_cast<wl_display*>(connection)) != 0;
    }

    bool is_in_place(SDL_Window* window, const Display& display, bool is_backdrop) override {
        // Some compositors have one fullscreen window on each display, and then it must be the show's.
        return is_backdrop || ((SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) != 0 &&
                               SDL_GetDisplayForWindow(window) == display.id);
    }

    void paint_black(SDL_Window* window) override {
        Size size;
        SDL_GetWindowSizeInPixels(window, &size.width, &size.height);
        commit_pixels(window, size, "");
    }

    void paint(SDL_Window* window, const Image& picture) override {
        const auto [width, height] = picture.size;
        std::string xrgb(4 * picture.size.area(), '\0');
        if (SDL_ConvertPixels(width, height, SDL_PIXELFORMAT_RGB24, picture.bytes.data(), 3 * width,
                              SDL_PIXELFORMAT_XRGB8888, xrgb.data(), 4 * width))
            commit_pixels(window, picture.size, xrgb);
    }

    bool places_windows() const override { return false; }

    std::unique_ptr<gpu::FrameCallback> frame_callback(SDL_Window* window) override {
        return std::make_unique<WaylandFrameCallback>(window);
    }

private:
    std::map<std::uint32_t, std::string> connectors_;
};

}  // namespace

std::unique_ptr<WindowSystem> open_wayland() {
    return std::make_unique<Wayland>();
}

std::optional<std::size_t> count_wayland_outputs() {
    return read_wayland_outputs().transform([](const auto& outputs) { return outputs.size(); });
}

}  // namespace limn::hosts
