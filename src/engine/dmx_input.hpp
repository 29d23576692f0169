#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include "base/controls.hpp"
#include "dmx/receiver.hpp"
#include "platform/event_loop.hpp"

namespace limn::engine {

/// Brings a lighting desk's changes to the control thread. For the control thread.
class DmxInput {
public:
    struct Parts {
        EventLoop& control;
        /// Is asked about each channel that has moved. One that it refuses is taken out of the change.
        std::function<bool(const ControlEvent&)> admits;
        /// Whether a channel that was refused must still wait.
        std::function<bool(const Control&)> withholds;
        std::function<void(const DmxChange&)> on_levels;
        /// Called after each batch of changes.
        std::function<void()> on_change;
    };

    explicit DmxInput(Parts parts);

    /// Takes the `receive` of fixtures.json, or nothing, and the `ports()` of the show's sender.
    void set(std::optional<dmx::Reception> reception, std::shared_ptr<const dmx::OwnPorts> own);
    /// No port is opened until this is called, since a desk's first levels must find the cues in force.
    void start();
    /// Passes on the levels that were refused and need wait no longer. They press nothing.
    void tick();
    [[nodiscard]] dmx::Receiver::Status status() const { return receiver_.status(); }

private:
    /// On the receiver's thread.
    void enqueue(const DmxChange& change);
    void deliver();

    Parts parts_;
    std::optional<dmx::Reception> reception_;
    std::shared_ptr<const dmx::OwnPorts> own_;
    bool has_started_ = false;
    /// By universe. A desk sends only where a fader stands, so no later change would make up for these.
    std::map<int, DmxChange> refused_;
    std::mutex mutex_;
    std::vector<DmxChange> waiting_;
    /// Last, so that its thread ends first.
    dmx::Receiver receiver_;
};

}  // namespace limn::engine
