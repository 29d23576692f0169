#include "platform/camera_access.hpp"

#include <future>
#include <memory>

#include "platform/log.hpp"

namespace limn {

Result<> wait_for_camera_access(const CameraPermission& permission, std::chrono::milliseconds timeout) {
    using Status = CameraPermission::Status;
    if (permission.status == Status::granted) return {};
    if (permission.status == Status::restricted)
        return fail(Code::system,
                    "this Mac's restrictions forbid the camera; ask its administrator, or give a stream's URL");
    if (permission.status == Status::undecided) {
        log::info("waiting for you to allow the camera, in the dialog on this Mac's screen");
        // Shared, since the answer may come after the timeout.
        const auto promise = std::make_shared<std::promise<bool>>();
        std::future<bool> answer = promise->get_future();
        permission.ask([promise](bool is_granted) { promise->set_value(is_granted); });
        if (answer.wait_for(timeout) != std::future_status::ready)
            return fail(
                Code::system,
                "nobody answered the request for the camera; scan again from Terminal, at the Mac's own screen");
        if (answer.get()) return {};
    }
    return fail(Code::system,
                "the camera is not allowed; turn it on for the app that runs limn, such as Terminal, in System "
                "Settings > Privacy & Security > Camera");
}

}  // namespace limn
