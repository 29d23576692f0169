#include "media/sound_file.hpp"

extern "C" {
#include <libswresample/swresample.h>
}

#include "media/container.hpp"

namespace limn::media {
namespace {

class SoundFile final : public SoundReader {
public:
    using Samples = std::span<const float>;

    SoundFile(Path path, int sample_rate) : path_(std::move(path)), sample_rate_(sample_rate) {}

    Result<> start(std::shared_ptr<const MediaFile> file) {
        container_ = LIMN_TRY(Container::open(std::move(file), AVMEDIA_TYPE_AUDIO));
        codec_ = LIMN_TRY(open_decoder(container_->stream()));
        return {};
    }

    [[nodiscard]] Result<Samples> read() override {
        return next_samples().transform_error([&](const Error& error) { return error.within(path_.string()); });
    }

    [[nodiscard]] std::optional<Error> damage() const override {
        return damage_.transform([&](const Error& error) { return error.within(path_.string()); });
    }

    [[nodiscard]] std::optional<double> stated_seconds() const override {
        const AVStream& stream = container_->stream();
        if (stream.duration <= 0) return std::nullopt;
        return static_cast<double>(stream.duration) * av_q2d(stream.time_base);
    }

private:
    [[nodiscard]] Result<Samples> next_samples() {
        // Far more than a tag with a cover picture makes. A disk that has gone would fail for ever.
        constexpr int max_failures_in_a_row = 10000;
        for (int failures = 0;;) {
            const Result<bool> has_frame = convert_next();
            if (has_frame && *has_frame && stereo_->nb_samples == 0) continue;
            if (has_frame && *has_frame) break;
            if (has_frame) return damage_ && !has_sound_ ? Result<Samples>(std::unexpected(*damage_)) : Samples();
            if (++failures > max_failures_in_a_row) return std::unexpected(has_frame.error());
            if (!damage_) damage_ = has_frame.error();
        }
        has_sound_ = true;
        return std::span(reinterpret_cast<const float*>(stereo_->data[0]), 2 * stereo_->nb_samples);
    }

    /// Decodes a frame into `stereo`. False at the end.
    [[nodiscard]] Result<bool> convert_next() const {
        if (!LIMN_TRY(container_->decode(*codec_, *decoded_))) return false;
        // A WAV file need not say which channel is which.
        if (AVChannelLayout& layout = decoded_->ch_layout; layout.order == AV_CHANNEL_ORDER_UNSPEC)
            av_channel_layout_default(&layout, layout.nb_channels);
        av_frame_unref(stereo_.get());
        av_channel_layout_default(&stereo_->ch_layout, 2);
        stereo_->format = AV_SAMPLE_FMT_FLT;
        stereo_->sample_rate = sample_rate_;
        int status = swr_convert_frame(resampler_.get(), stereo_.get(), decoded_.get());
        // Files that were joined may differ in rate and channels. A closed resampler sets itself up from the frames.
        if (status == AVERROR_INPUT_CHANGED) {
            swr_close(resampler_.get());
            status = swr_convert_frame(resampler_.get(), stereo_.get(), decoded_.get());
        }
        LIMN_TRY(checked(status, "cannot be converted"));
        return true;
    }

    Path path_;
    int sample_rate_;
    std::unique_ptr<Container> container_;
    Codec codec_;
    Frame decoded_{av_frame_alloc()};
    Frame stereo_{av_frame_alloc()};
    Owned<SwrContext, swr_free> resampler_{swr_alloc()};
    std::optional<Error> damage_;
    bool has_sound_ = false;
};

}  // namespace

Result<std::unique_ptr<SoundReader>> open_sound(std::shared_ptr<const MediaFile> file, int sample_rate) {
    const Path path = file->path();
    auto sound = std::make_unique<SoundFile>(path, sample_rate);
    if (const auto started = sound->start(std::move(file)); !started)
        return std::unexpected(started.error().within(path.string()));
    return sound;
}

}  // namespace limn::media
