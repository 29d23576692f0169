#pragma once

#include <memory>
#include <optional>

#include "base/work_queue.hpp"
#include "engine/event_loop.hpp"
#include "engine/osc_receiver.hpp"
#include "engine/plan_loader.hpp"
#include "engine/player.hpp"

namespace limn::engine {

struct EngineOptions {
    std::optional<Address> osc;
    bool idle_beat = false;
    warp::Pattern pattern = warp::Pattern::none;
    /// False for a read-only show folder.
    bool may_write = true;
    VetOptions vetting;
    Clock clock = steady_now;
};

/// Keeps a player showing the last good version of a show's files. It has a control thread, which owns the state,
/// and a loader thread for all that is slow. The host draws the frames.
class Engine {
public:
    /// `first` is what `reader` has already read.
    Engine(gpu::Device& device, Player& player, ShowReader reader, Reading first, EngineOptions options);
    ~Engine();

private:
    // On the loader thread.
    void reload_if_changed();
    void load(Reading reading, Vetter::Retry retry);

    // On the control thread.
    void watch();
    void adopt(std::shared_ptr<const render::Plan> plan, const Report& report);

    Player& player_;
    EngineOptions options_;

    ShowReader reader_;
    PlanLoader plans_;
    FileStamps watched_;

    Stage stage_;
    std::uint64_t rev_ = 0;
    bool is_watching_ = false;
    OscReceiver osc_;

    EventLoop control_;
    WorkQueue disk_;
    WorkQueue loader_;
};

}  // namespace limn::engine
