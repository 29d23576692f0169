#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "dmx/network.hpp"
#include "dmx/own_ports.hpp"

namespace limn::dmx {

/// Listens to lighting desks, on a thread of its own. It starts no thread and opens no port until it is asked to
/// listen. Only its destructor waits, for 50 ms at most.
class Receiver {
public:
    struct Status {
        bool operator==(const Status&) const = default;

        /// The universes that a desk is sending now.
        std::vector<int> heard;
        /// Why a desk may not be heard, such as a busy port, which is tried again. Otherwise empty.
        std::string problem;
    };
    /// Is called on the receiver's thread.
    using OnChange = std::function<void(const DmxChange&)>;

    explicit Receiver(OnChange on_change);
    ~Receiver();

    /// With nothing, it closes its port. Packets from `own`, which may be null, are ignored.
    void listen(std::optional<Reception> reception, std::shared_ptr<const OwnPorts> own);
    [[nodiscard]] Status status() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace limn::dmx
