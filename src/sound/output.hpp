#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "sound/card_clock.hpp"

namespace limn::sound {

struct Device {
    bool operator==(const Device&) const = default;

    /// What the system calls it, and what people do.
    std::string id;
    std::string name;
    bool is_default = false;
};

/// Where a show's sound goes. A name may be a part of a device's, in any case, and an empty one is the default device.
struct Routing {
    static constexpr int max_offset_ms = 1000;

    bool operator==(const Routing&) const = default;

    std::optional<std::string> live = "";
    std::optional<std::string> design;
    /// How much longer live's sound takes to reach the audience than its device says.
    int offset_ms = 0;
};

struct DeviceChoice {
    bool operator==(const DeviceChoice&) const = default;

    /// As in Routing.
    std::string name;
    /// In design's choice, the name of live's device, which it may never be.
    std::optional<std::string> live;
};

/// Fails with Code::not_found, or with Code::invalid if it is design's choice of live's device.
[[nodiscard]] Result<Device> choose_device(std::span<const Device> devices, const DeviceChoice& choice);

/// A connection to the system's sound, which can play on one device. It is for one thread, and no call hangs.
class Output {
public:
    /// A device is kept about this far ahead, which is how long a busy machine may leave its thread waiting.
    static constexpr Frames buffer_frames = 24 * block_frames;

    struct Writable {
        Frames frames = 0;
        /// Set if a new report has come. Frames count from the first that was written.
        std::optional<Timing> timing;
    };

    virtual ~Output() = default;

    /// wait() keeps the list up to date.
    [[nodiscard]] virtual const std::vector<Device>& devices() const = 0;
    /// Call it once. The sound never moves to another device.
    [[nodiscard]] virtual Result<> start(const Device& device) = 0;
    /// Waits for a few milliseconds at most, and says how much may be written.
    [[nodiscard]] virtual Result<Writable> wait() = 0;
    [[nodiscard]] virtual Result<> write(std::span<const float> samples) = 0;
};

using Connect = std::function<Result<std::unique_ptr<Output>>()>;

}  // namespace limn::sound
