#include "engine/watch/frame_capture.hpp"

namespace limn::engine {
namespace {

Result<EncodedPicture> encoded(const Image& picture, EncodedPicture::Encoding encoding) {
    return EncodedPicture{
        encoding, picture.size,
        LIMN_TRY(encoding == EncodedPicture::Encoding::jpeg ? encode_jpeg(picture) : encode_png(picture))};
}

/// A small picture is drawn at twice its width, so that shrinking it smooths fine detail.
int drawn_width(const FrameCapture::CaptureRequest& request) {
    constexpr int small = 480;
    if (request.encoding == EncodedPicture::Encoding::png) return limits::side_px;
    return request.width <= small ? 2 * request.width : request.width;
}

}  // namespace

Result<EncodedPicture> EncodedPicture::small_jpeg(Image picture) {
    constexpr std::size_t max_bytes = 700'000;
    EncodedPicture photo = LIMN_TRY(encoded(picture, Encoding::jpeg));
    if (photo.file.size() <= max_bytes) return photo;
    return small_jpeg(resized(std::move(picture), narrowed_to(photo.size, photo.size.width * 3 / 4)));
}

nlohmann::json EncodedPicture::to_json() const {
    return {{"encoding", encoding == Encoding::jpeg ? "jpeg" : "png"},
            {"width", size.width},
            {"height", size.height},
            {"data_b64", base64(file)}};
}

void FrameCapture::hand_over(const std::function<void(Result<EncodedPicture>)>& deliver, Result<EncodedPicture> photo) {
    control_.post([deliver, photo = std::move(photo)] { deliver(photo); });
}

void FrameCapture::capture(CaptureRequest request) {
    const auto print = [this, encoding = request.encoding, deliver = request.deliver](const Result<Image>& picture) {
        hand_over(deliver, picture.and_then([&](const Image& image) { return encoded(image, encoding); }));
    };
    awaited_.emplace(++last_serial_, Awaited{std::move(request), print});
    on_request_();
}

void FrameCapture::capture_series(std::vector<CaptureRequest> requests,
                                  std::function<Result<EncodedPicture>(const std::vector<Image>&)> join,
                                  std::function<void(Result<EncodedPicture>)> deliver) {
    const auto print = [this, taken = std::make_shared<std::vector<Result<Image>>>(), count = requests.size(),
                        join = std::move(join), deliver = std::move(deliver)](Result<Image> picture) {
        taken->push_back(std::move(picture));
        if (taken->size() < count) return;
        hand_over(deliver, [&]() -> Result<EncodedPicture> {
            std::vector<Image> pictures;
            for (Result<Image>& each : *taken) {
                Image image = LIMN_TRY(std::move(each));
                pictures.push_back(std::move(image));
            }
            return join(pictures);
        }());
    };
    for (CaptureRequest& request : requests) awaited_.emplace(++last_serial_, Awaited{std::move(request), print});
    on_request_();
}

std::vector<CaptureOrder> FrameCapture::requests() const {
    std::vector<CaptureOrder> list;
    list.reserve(awaited_.size());
    for (const auto& [serial, awaited] : awaited_) {
        const CaptureRequest& request = awaited.request;
        list.push_back({serial, request.view, drawn_width(request), request.has_masters, request.offline_frame});
    }
    return list;
}

void FrameCapture::encode(const PlayReport::Capture& capture) {
    const auto entry = awaited_.extract(capture.serial);
    if (!entry) return;
    // The stage would keep a rehearsal's plan alive.
    if (entry.mapped().request.offline_frame) on_request_();
    encode_thread_.post([this, capture, width = entry.mapped().request.width, print = entry.mapped().print] {
        print(capture.picture.and_then([&](const auto& readback) { return readback->rgb(device_); })
                  .transform([&](Image picture) {
                      const Size size = narrowed_to(picture.size, width);
                      return resized(std::move(picture), size);
                  }));
    });
}

}  // namespace limn::engine
