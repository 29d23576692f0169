#include "engine/watch/camera.hpp"

namespace limn::engine {
namespace {

Result<Photo> encoded(const Image& picture, Photo::Encoding encoding) {
    return Photo{encoding, picture.size,
                 LIMN_TRY(encoding == Photo::Encoding::jpeg ? encode_jpeg(picture) : encode_png(picture))};
}

/// A small picture is drawn at twice its width, so that shrinking it smooths fine detail.
int drawn_width(const Camera::Shot& shot) {
    constexpr int small = 480;
    if (shot.encoding == Photo::Encoding::png) return limits::side_px;
    return shot.width <= small ? 2 * shot.width : shot.width;
}

}  // namespace

Result<Photo> Photo::small_jpeg(Image picture) {
    constexpr std::size_t most_bytes = 700'000;
    Photo photo = LIMN_TRY(encoded(picture, Encoding::jpeg));
    if (photo.file.size() <= most_bytes) return photo;
    return small_jpeg(resized(std::move(picture), narrowed_to(photo.size, photo.size.width * 3 / 4)));
}

nlohmann::json Photo::to_json() const {
    return {{"encoding", encoding == Encoding::jpeg ? "jpeg" : "png"},
            {"width", size.width},
            {"height", size.height},
            {"data_b64", base64(file)}};
}

void Camera::hand_over(const std::function<void(Result<Photo>)>& deliver, Result<Photo> photo) {
    control_.post([deliver, photo = std::move(photo)] { deliver(photo); });
}

void Camera::shoot(Shot shot) {
    const auto print = [this, encoding = shot.encoding, deliver = shot.deliver](const Result<Image>& picture) {
        hand_over(deliver, picture.and_then([&](const Image& image) { return encoded(image, encoding); }));
    };
    awaited_.emplace(++last_serial_, Awaited{std::move(shot), print});
    on_request_();
}

void Camera::shoot_series(std::vector<Shot> shots, std::function<Result<Photo>(const std::vector<Image>&)> join,
                          std::function<void(Result<Photo>)> deliver) {
    const auto print = [this, taken = std::make_shared<std::vector<Result<Image>>>(), count = shots.size(),
                        join = std::move(join), deliver = std::move(deliver)](Result<Image> picture) {
        taken->push_back(std::move(picture));
        if (taken->size() < count) return;
        hand_over(deliver, [&]() -> Result<Photo> {
            std::vector<Image> pictures;
            for (Result<Image>& each : *taken) {
                Image image = LIMN_TRY(std::move(each));
                pictures.push_back(std::move(image));
            }
            return join(pictures);
        }());
    };
    for (Shot& shot : shots) awaited_.emplace(++last_serial_, Awaited{std::move(shot), print});
    on_request_();
}

std::vector<CaptureRequest> Camera::requests() const {
    std::vector<CaptureRequest> list;
    list.reserve(awaited_.size());
    for (const auto& [serial, awaited] : awaited_) {
        const Shot& shot = awaited.shot;
        list.push_back({serial, shot.view, drawn_width(shot), shot.has_masters, shot.rehearsal});
    }
    return list;
}

void Camera::develop(const PlayReport::Capture& capture) {
    const auto entry = awaited_.extract(capture.serial);
    if (!entry) return;
    // The stage would keep a rehearsal's plan alive.
    if (entry.mapped().shot.rehearsal) on_request_();
    darkroom_.post([this, capture, width = entry.mapped().shot.width, print = entry.mapped().print] {
        print(capture.picture.and_then([&](const auto& readback) { return readback->rgb(device_); })
                  .transform([&](Image picture) {
                      const Size size = narrowed_to(picture.size, width);
                      return resized(std::move(picture), size);
                  }));
    });
}

}  // namespace limn::engine
