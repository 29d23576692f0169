#include "control/preview_streams.hpp"

#include <algorithm>

namespace limn::control {

void PreviewStreams::set(std::uint64_t client, std::optional<Settings> settings) {
    streams_.erase(client);
    if (settings) streams_[client] = std::make_shared<Stream>(*std::move(settings));
}

void PreviewStreams::acknowledge(std::uint64_t client) {
    if (const auto found = streams_.find(client); found != streams_.end())
        found->second->unanswered = std::max(found->second->unanswered - 1, 0);
}

void PreviewStreams::tick(Instant now) {
    constexpr int max_unanswered = 2;
    for (const auto& [client, stream] : streams_) {
        if (now < stream->due || stream->unanswered >= max_unanswered) continue;
        stream->due = (now - stream->due < stream->settings.period ? stream->due : now) + stream->settings.period;
        ++stream->unanswered;
        playout::FrameCapture::CaptureRequest request = stream->settings.request;
        request.is_streamed = true;
        // A picture for a stream that has been replaced would show the wrong leg.
        request.deliver = [weak = std::weak_ptr(stream)](Result<playout::EncodedPicture> photo) {
            const auto living = weak.lock();
            if (living && photo) living->settings.send(std::move(photo->file));
            if (living && !photo) --living->unanswered;
        };
        frame_capture_.capture(std::move(request));
    }
}

}  // namespace limn::control
