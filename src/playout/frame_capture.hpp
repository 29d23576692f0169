#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "playout/render_state.hpp"

#include "platform/event_loop.hpp"
#include "platform/work_queue.hpp"

namespace limn::playout {

/// An encoded picture.
struct EncodedPicture {
    enum class Encoding : std::uint8_t { png, jpeg };

    /// Shrunk as far as it takes to be under 1 MB in base64, which is all that some clients take.
    [[nodiscard]] static Result<EncodedPicture> small_jpeg(Image picture);

    Encoding encoding = Encoding::png;
    Size size;
    std::string file;
    /// In a picture of one frame, when that frame is on the wall.
    Instant shown_at{};
};

/// Gets pictures from the render thread, and encodes them on a thread of its own. For the control thread.
class FrameCapture {
public:
    struct CaptureRequest {
        View view = View::output;
        /// A picture is never made wider than it is.
        int width = limits::canvas_side_px;
        /// A JPEG is for a quick view, and is drawn at little more than its own size.
        EncodedPicture::Encoding encoding = EncodedPicture::Encoding::png;
        bool has_masters = true;
        /// If set, the light is shown on the surface, with this much ambient light. Not for the output, which is
        /// warped.
        std::optional<double> ambient;
        std::shared_ptr<const OfflineFrame> offline_frame;
        std::function<void(Result<EncodedPicture>)> deliver;
        /// Another picture will follow soon, so this one does not wait for the clips of a paused leg.
        bool is_streamed = false;
        /// The id of the output, for that view. Empty for the first.
        std::string output;
    };

    /// `on_request` must send a new render state, with requests() in it.
    FrameCapture(const gpu::Device& device, EventLoop& control, std::function<void()> on_request)
        : device_(device), control_(control), on_request_(std::move(on_request)) {}

    void capture(CaptureRequest request);
    /// `join` makes one picture of theirs, off the control thread. Their own `deliver` is not used.
    void capture_series(std::vector<CaptureRequest> requests,
                        std::function<Result<EncodedPicture>(const std::vector<Image>&)> join,
                        std::function<void(Result<EncodedPicture>)> deliver);

    [[nodiscard]] std::vector<CaptureOrder> requests() const;
    void encode(const PlayReport::Capture& capture);

private:
    struct Pending {
        CaptureRequest request;
        /// Runs on the encode thread, with the picture at the request's width and the time at which it is shown.
        std::function<void(Result<Image>, Instant)> on_picture;
    };

    void post_result(const std::function<void(Result<EncodedPicture>)>& deliver,
                     Result<EncodedPicture> encoded_picture);

    const gpu::Device& device_;
    EventLoop& control_;
    std::function<void()> on_request_;
    std::uint64_t last_serial_ = 0;
    std::map<std::uint64_t, Pending> pending_;
    WorkQueue encode_thread_;
};

}  // namespace limn::playout
