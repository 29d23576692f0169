#pragma once

#include <functional>

#include "engine/design/scene_loader.hpp"
#include "engine/desk/show_state.hpp"
#include "engine/store/async_writer.hpp"
#include "engine/watch/telemetry.hpp"
#include "platform/event_loop.hpp"
#include "platform/work_queue.hpp"

namespace limn::engine {

/// What the autopilot and the prompter work with. For the control thread.
struct Backstage {
    /// Runs `work` with the workshop on the loader thread, and then `finish` with its result on this one.
    void prepare(auto work, auto finish) const {
        loader.post(
            [&scene_loader = scene_loader, &control = control, work = std::move(work), finish = std::move(finish)] {
                control.post([finish, result = work(scene_loader)] { finish(result); });
            });
    }

    ShowFolder show;
    SceneLoader& scene_loader;
    WorkQueue& loader;
    EventLoop& control;
    AsyncWriter& disk;
    ShowState& desk;
    Telemetry& telemetry;
    Revisions& revisions;
    /// For a look whose own `pack` is none of the show's.
    std::function<Path()> pack_in_use;
};

}  // namespace limn::engine
