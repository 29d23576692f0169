#include "engine/watch/camera.hpp"

namespace limn::engine {
namespace {

Result<nlohmann::json> encoded(Image picture, bool as_jpeg, std::optional<int> width) {
    const Size size = narrowed_to(picture.size, width.value_or(picture.size.width));
    picture = resized(std::move(picture), size);
    const std::string file = LIMN_TRY(as_jpeg ? encode_jpeg(picture) : encode_png(picture));
    return nlohmann::json{{"encoding", as_jpeg ? "jpeg" : "png"},
                          {"width", size.width},
                          {"height", size.height},
                          {"data_b64", base64(file)}};
}

}  // namespace

void Camera::shoot(View view, std::optional<int> width, Reply reply) {
    awaited_.emplace(++last_serial_, Shot{view, width, std::move(reply)});
    on_request_();
}

std::vector<CaptureRequest> Camera::requests() const {
    std::vector<CaptureRequest> list;
    list.reserve(awaited_.size());
    for (const auto& [serial, shot] : awaited_) list.push_back({serial, shot.view});
    return list;
}

void Camera::develop(const PlayReport::Capture& capture) {
    const auto entry = awaited_.extract(capture.serial);
    if (!entry) return;
    darkroom_.post([this, capture, shot = entry.mapped()] {
        auto answer = capture.picture.and_then([&](const auto& readback) { return readback->rgb(device_); })
                          .and_then([&](Image picture) {
                              return encoded(std::move(picture), shot.view == View::preview, shot.width);
                          });
        control_.post([reply = shot.reply, answer = std::move(answer)] { reply(answer); });
    });
}

}  // namespace limn::engine
