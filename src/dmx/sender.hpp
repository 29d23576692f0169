#pragma once

#include <memory>
#include <string>
#include <vector>

#include "dmx/network.hpp"
#include "dmx/own_ports.hpp"

namespace limn::dmx {

/// Sends the latest levels at a steady rate, on a thread of its own. It starts no thread and opens no socket until it
/// has a destination. Any thread may call it, and only `stop` waits.
///
/// A universe that no longer goes to a destination is sent dark there, and its sACN stream is then terminated.
class Sender {
public:
    /// The same `show_folder` on the same machine is the same sACN source, so that receivers know it after a restart.
    explicit Sender(const std::string& show_folder);
    /// Calls `stop`.
    ~Sender();

    /// Replaces the destinations and all the levels at once, so that no universe goes where it was never meant to. They
    /// are repeated until the next call. A universe that is left out is ended. Levels that are urgent do not wait for
    /// the rate's next packet.
    void put(std::vector<Destination> destinations, double rate_hz, Universes levels, bool is_urgent = false);
    /// Ends every stream for good, which takes about 0.1 s.
    void stop();

    /// Why a destination gets nothing now, one sentence for each. Each is also logged once, and is tried again.
    [[nodiscard]] std::vector<std::string> problems() const;
    /// For the Receiver.
    [[nodiscard]] std::shared_ptr<const OwnPorts> ports() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace limn::dmx
