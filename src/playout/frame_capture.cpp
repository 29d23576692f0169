#include "playout/frame_capture.hpp"

#include "surface/on_surface.hpp"

namespace limn::playout {
namespace {

Result<EncodedPicture> encoded(const Image& picture, EncodedPicture::Encoding encoding) {
    return EncodedPicture{
        encoding, picture.size,
        LIMN_TRY(encoding == EncodedPicture::Encoding::jpeg ? encode_jpeg(picture) : encode_png(picture))};
}

/// A small picture is drawn at twice its width, so that shrinking it smooths fine detail.
int drawn_width(const FrameCapture::CaptureRequest& request) {
    constexpr int small = 480;
    if (request.encoding == EncodedPicture::Encoding::png) return limits::canvas_side_px;
    return request.width <= small ? 2 * request.width : request.width;
}

}  // namespace

Result<EncodedPicture> EncodedPicture::small_jpeg(Image picture) {
    constexpr std::size_t max_bytes = 700'000;
    EncodedPicture encoded_picture = LIMN_TRY(encoded(picture, Encoding::jpeg));
    if (encoded_picture.file.size() <= max_bytes) return encoded_picture;
    return small_jpeg(
        resized(std::move(picture), narrowed_to(encoded_picture.size, encoded_picture.size.width * 3 / 4)));
}

void FrameCapture::post_result(const std::function<void(Result<EncodedPicture>)>& deliver,
                               Result<EncodedPicture> encoded_picture) {
    control_.post([deliver, encoded_picture = std::move(encoded_picture)] { deliver(encoded_picture); });
}

void FrameCapture::capture(CaptureRequest request) {
    const auto on_picture = [this, encoding = request.encoding, deliver = request.deliver](const Result<Image>& picture,
                                                                                           Instant shown_at) {
        Result<EncodedPicture> file = picture.and_then([&](const Image& image) { return encoded(image, encoding); });
        if (file) file->shown_at = shown_at;
        post_result(deliver, std::move(file));
    };
    pending_.emplace(++last_serial_, Pending{std::move(request), on_picture});
    on_request_();
}

void FrameCapture::capture_series(std::vector<CaptureRequest> requests,
                                  std::function<Result<EncodedPicture>(const std::vector<Image>&)> join,
                                  std::function<void(Result<EncodedPicture>)> deliver) {
    const auto on_picture = [this, taken = std::make_shared<std::vector<Result<Image>>>(), count = requests.size(),
                             join = std::move(join), deliver = std::move(deliver)](Result<Image> picture, Instant) {
        taken->push_back(std::move(picture));
        if (taken->size() < count) return;
        post_result(deliver, [&]() -> Result<EncodedPicture> {
            std::vector<Image> pictures;
            for (Result<Image>& each : *taken) {
                Image image = LIMN_TRY(std::move(each));
                pictures.push_back(std::move(image));
            }
            return join(pictures);
        }());
    };
    for (CaptureRequest& request : requests) pending_.emplace(++last_serial_, Pending{std::move(request), on_picture});
    on_request_();
}

std::vector<CaptureOrder> FrameCapture::requests() const {
    std::vector<CaptureOrder> list;
    list.reserve(pending_.size());
    for (const auto& [serial, awaited] : pending_) {
        const CaptureRequest& request = awaited.request;
        list.push_back({serial, request.view, drawn_width(request), request.has_masters, request.offline_frame,
                        request.is_streamed, request.output});
    }
    return list;
}

void FrameCapture::encode(const PlayReport::Capture& capture) {
    const auto entry = pending_.extract(capture.serial);
    if (!entry) return;
    // Otherwise the render state would keep the offline frame's plan alive.
    if (entry.mapped().request.offline_frame) on_request_();
    encode_thread_.post([this, capture, width = entry.mapped().request.width, ambient = entry.mapped().request.ambient,
                         on_picture = entry.mapped().on_picture] {
        on_picture(capture.picture.and_then([&](const auto& readback) { return readback->rgb(device_); })
                       .transform([&](Image picture) {
                           const Size size = narrowed_to(picture.size, width);
                           picture = resized(std::move(picture), size);
                           if (!ambient || !capture.pack) return picture;
                           return surface::on_surface(*capture.pack, std::move(picture), *ambient);
                       }),
                   capture.shown_at);
    });
}

}  // namespace limn::playout
