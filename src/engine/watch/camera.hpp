#pragma once

#include <functional>
#include <map>
#include <optional>

#include "base/work_queue.hpp"
#include "engine/event_loop.hpp"
#include "engine/play/stage.hpp"
#include "engine/watch/telemetry.hpp"

namespace limn::engine {

/// Gets pictures from the render thread, and encodes them on a thread of its own. For the control thread.
class Camera {
public:
    /// `on_request` must send a new stage, with requests() in it.
    Camera(const gpu::Device& device, EventLoop& control, std::function<void()> on_request)
        : device_(device), control_(control), on_request_(std::move(on_request)) {}

    /// View::preview gives a JPEG, and the others a PNG. A picture is never made wider than it is.
    void shoot(View view, std::optional<int> width, Reply reply);

    [[nodiscard]] std::vector<CaptureRequest> requests() const;
    void develop(const PlayReport::Capture& capture);

private:
    struct Shot {
        View view;
        std::optional<int> width;
        Reply reply;
    };

    const gpu::Device& device_;
    EventLoop& control_;
    std::function<void()> on_request_;
    std::uint64_t last_serial_ = 0;
    std::map<std::uint64_t, Shot> awaited_;
    WorkQueue darkroom_;
};

}  // namespace limn::engine
