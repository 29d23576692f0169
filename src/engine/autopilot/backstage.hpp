#pragma once

#include <functional>

#include "base/work_queue.hpp"
#include "engine/design/workshop.hpp"
#include "engine/desk/desk.hpp"
#include "engine/event_loop.hpp"
#include "engine/store/disk.hpp"
#include "engine/watch/telemetry.hpp"

namespace limn::engine {

/// What the autopilot and the prompter work with. For the control thread.
struct Backstage {
    /// Runs `work` with the workshop on the loader thread, and then `finish` with its result on this one.
    void prepare(auto work, auto finish) const {
        loader.post([&workshop = workshop, &control = control, work = std::move(work), finish = std::move(finish)] {
            control.post([finish, result = work(workshop)] { finish(result); });
        });
    }

    ShowFolder show;
    Workshop& workshop;
    WorkQueue& loader;
    EventLoop& control;
    Disk& disk;
    Desk& desk;
    Telemetry& telemetry;
    Editions& editions;
    /// For a look whose own `pack` is none of the show's.
    std::function<Path()> pack_in_use;
};

}  // namespace limn::engine
