#pragma once

#include <cstdint>
#include <mutex>
#include <set>

namespace limn::dmx {

/// The UDP ports that a Sender sends from, by which a Receiver knows this program's own packets. Any thread may use it.
class OwnPorts {
public:
    void add(std::uint16_t port) {
        const std::scoped_lock lock(mutex_);
        ports_.insert(port);
    }

    [[nodiscard]] bool contains(std::uint16_t port) const {
        const std::scoped_lock lock(mutex_);
        return ports_.contains(port);
    }

private:
    mutable std::mutex mutex_;
    std::set<std::uint16_t> ports_;
};

}  // namespace limn::dmx
