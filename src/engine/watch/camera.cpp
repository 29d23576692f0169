#include "engine/watch/camera.hpp"

namespace limn::engine {
namespace {

Result<Photo> encoded(Image picture, const Camera::Shot& shot) {
    const Size size = narrowed_to(picture.size, shot.width);
    picture = resized(std::move(picture), size);
    return Photo{shot.encoding, size,
                 LIMN_TRY(shot.encoding == Photo::Encoding::jpeg ? encode_jpeg(picture) : encode_png(picture))};
}

/// A small picture is drawn at twice its width, so that shrinking it smooths fine detail.
int drawn_width(const Camera::Shot& shot) {
    constexpr int small = 480;
    if (shot.encoding == Photo::Encoding::png) return limits::side_px;
    return shot.width <= small ? 2 * shot.width : shot.width;
}

}  // namespace

nlohmann::json Photo::to_json() const {
    return {{"encoding", encoding == Encoding::jpeg ? "jpeg" : "png"},
            {"width", size.width},
            {"height", size.height},
            {"data_b64", base64(file)}};
}

void Camera::shoot(Shot shot) {
    awaited_.emplace(++last_serial_, std::move(shot));
    on_request_();
}

std::vector<CaptureRequest> Camera::requests() const {
    std::vector<CaptureRequest> list;
    list.reserve(awaited_.size());
    for (const auto& [serial, shot] : awaited_)
        list.push_back({serial, shot.view, drawn_width(shot), shot.has_masters});
    return list;
}

void Camera::develop(const PlayReport::Capture& capture) {
    const auto entry = awaited_.extract(capture.serial);
    if (!entry) return;
    darkroom_.post([this, capture, shot = entry.mapped()] {
        auto answer = capture.picture.and_then([&](const auto& readback) { return readback->rgb(device_); })
                          .and_then([&](Image picture) { return encoded(std::move(picture), shot); });
        control_.post([deliver = shot.deliver, answer = std::move(answer)] { deliver(answer); });
    });
}

}  // namespace limn::engine
