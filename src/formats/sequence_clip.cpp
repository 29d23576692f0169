#include "formats/sequence_clip.hpp"

#include <algorithm>
#include <future>
#include <map>
#include <thread>

#include "base/text.hpp"
#include "formats/picture_folder.hpp"
#include "formats/still.hpp"

namespace limn {
namespace {

class SequenceClip final : public Clip {
public:
    SequenceClip(std::shared_ptr<const MediaFile> folder, std::vector<PictureFolder::Entry> pictures)
        : folder_(std::move(folder)), pictures_(std::move(pictures)) {}

    Result<> start(double fps) {
        shown_ = LIMN_TRY(decode(0));
        format.size = shown_.size;
        format.starts.resize(pictures_.size());
        for (std::size_t index = 0; index < pictures_.size(); ++index)
            format.starts[index] = static_cast<double>(index) / fps;
        format.duration = static_cast<double>(pictures_.size()) / fps;
        return {};
    }

    Result<Planes> frame(std::size_t index) override {
        if (index != shown_index_) {
            auto begun = ahead_.extract(index);
            decode_ahead_of(index);
            shown_ = resized(LIMN_TRY(begun ? begun.mapped().get() : decode(index)), format.size);
            shown_index_ = index;
        }
        return as_planes(shown_);
    }

private:
    [[nodiscard]] Result<Image> decode(std::size_t index) const {
        const auto& [name, offset, bytes] = pictures_[index];
        return decode_still(LIMN_TRY(read_picture_bytes(*folder_, offset, bytes)))
            .transform_error([&](const Error& error) { return error.within(printable(name)); });
    }

    /// One core cannot decode 1080p PNGs at 30 a second. So while the requests keep to one step, other threads decode
    /// the frames that will be asked for next.
    void decode_ahead_of(std::size_t index) {
        constexpr std::size_t max_pixels_ahead = std::size_t{32} << 20;
        const std::size_t count = pictures_.size();
        const std::size_t step = (index + count - std::exchange(last_asked_, index)) % count;
        if (std::exchange(last_step_, step) != step) return;
        const std::size_t threads = std::min<std::size_t>(std::clamp(std::thread::hardware_concurrency(), 2U, 5U) - 1,
                                                          max_pixels_ahead / format.size.area());
        std::map<std::size_t, std::future<Result<Image>>> wanted;
        for (std::size_t ahead = 1; ahead <= threads; ++ahead) {
            const std::size_t next = (index + (ahead * step)) % count;
            if (next == index || wanted.contains(next)) break;
            auto begun = ahead_.extract(next);
            wanted[next] =
                begun ? std::move(begun.mapped()) : std::async(std::launch::async, &SequenceClip::decode, this, next);
        }
        ahead_ = std::move(wanted);
    }

    std::shared_ptr<const MediaFile> folder_;
    std::vector<PictureFolder::Entry> pictures_;
    Image shown_;
    std::size_t shown_index_ = 0;
    std::size_t last_asked_ = 0;
    std::size_t last_step_ = 1;
    /// Last, so that its threads end before what they read.
    std::map<std::size_t, std::future<Result<Image>>> ahead_;
};

}  // namespace

Result<std::unique_ptr<Clip>> open_sequence(std::shared_ptr<const MediaFile> folder, double fps) {
    auto pictures = LIMN_TRY(PictureFolder::read_index(*folder));
    auto clip = std::make_unique<SequenceClip>(std::move(folder), std::move(pictures));
    LIMN_TRY(clip->start(fps));
    return clip;
}

}  // namespace limn
