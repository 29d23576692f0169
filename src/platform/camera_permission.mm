#import <AVFoundation/AVFoundation.h>

#include "platform/camera_access.hpp"

namespace limn {

CameraPermission system_camera_permission() {
    using Status = CameraPermission::Status;
    // The answer is taken by value, since a block would keep only a reference to a reference's target.
    const auto ask = [](CameraPermission::Answer answer) {
        [AVCaptureDevice requestAccessForMediaType:AVMediaTypeVideo
                                 completionHandler:^(BOOL granted) {
                                   answer(granted);
                                 }];
    };
    switch ([AVCaptureDevice authorizationStatusForMediaType:AVMediaTypeVideo]) {
        case AVAuthorizationStatusAuthorized: return {.status = Status::granted};
        case AVAuthorizationStatusDenied: return {.status = Status::denied};
        case AVAuthorizationStatusRestricted: return {.status = Status::restricted};
        default: return {.status = Status::undecided, .ask = ask};
    }
}

}  // namespace limn
