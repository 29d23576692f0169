#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

#include "base/error.hpp"

namespace limn {

/// Whether the system lets this program use cameras, and the way to ask the user.
struct CameraPermission {
    enum class Status : std::uint8_t { granted, undecided, denied, restricted };
    using Answer = std::function<void(bool is_granted)>;

    Status status = Status::granted;
    /// Returns at once. The answer comes on any thread, or never.
    std::function<void(Answer)> ask;
};

#ifdef __APPLE__
[[nodiscard]] CameraPermission system_camera_permission();
#else
[[nodiscard]] inline CameraPermission system_camera_permission() {
    return {};
}
#endif

/// Asks if the user has not yet decided, and waits for the answer. OpenCV would ask too, but fail without waiting.
[[nodiscard]] Result<> wait_for_camera_access(const CameraPermission& permission,
                                              std::chrono::milliseconds timeout = std::chrono::minutes(2));

}  // namespace limn
