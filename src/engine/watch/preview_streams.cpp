#include "engine/watch/preview_streams.hpp"

#include <algorithm>

namespace limn::engine {

void PreviewStreams::set(std::uint64_t client, std::optional<Wish> wish) {
    streams_.erase(client);
    if (wish) streams_[client] = std::make_shared<Stream>(*std::move(wish));
}

void PreviewStreams::acknowledge(std::uint64_t client) {
    if (const auto found = streams_.find(client); found != streams_.end())
        found->second->unanswered = std::max(found->second->unanswered - 1, 0);
}

void PreviewStreams::tick(Instant now) {
    constexpr int most_unanswered = 2;
    for (const auto& [client, stream] : streams_) {
        if (now < stream->due || stream->unanswered >= most_unanswered) continue;
        stream->due = (now - stream->due < stream->wish.period ? stream->due : now) + stream->wish.period;
        ++stream->unanswered;
        Camera::Shot shot = stream->wish.shot;
        // A picture for a stream that has been replaced would show the wrong leg.
        shot.deliver = [weak = std::weak_ptr(stream)](Result<Photo> photo) {
            const auto living = weak.lock();
            if (living && photo) living->wish.send(std::move(photo->file));
            if (living && !photo) --living->unanswered;
        };
        camera_.shoot(std::move(shot));
    }
}

}  // namespace limn::engine
