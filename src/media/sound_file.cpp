#include "media/sound_file.hpp"

extern "C" {
#include <libswresample/swresample.h>
}

#include "media/container.hpp"

namespace limn::media {

struct SoundFile::State {
    using Samples = std::span<const float>;

    Result<> start(std::shared_ptr<const MediaFile> file) {
        container = LIMN_TRY(Container::open(std::move(file), AVMEDIA_TYPE_AUDIO));
        codec = LIMN_TRY(open_decoder(container->stream()));
        return {};
    }

    [[nodiscard]] Result<std::span<const float>> read() {
        // Far more than a tag with a cover picture makes. A disk that has gone would fail for ever.
        constexpr int max_failures_in_a_row = 10000;
        for (int failures = 0;;) {
            const Result<bool> has_frame = convert_next();
            if (has_frame && *has_frame && stereo->nb_samples == 0) continue;
            if (has_frame && *has_frame) break;
            if (has_frame) return damage && !has_sound ? Result<Samples>(std::unexpected(*damage)) : Samples();
            if (++failures > max_failures_in_a_row) return std::unexpected(has_frame.error());
            if (!damage) damage = has_frame.error();
        }
        has_sound = true;
        return std::span(reinterpret_cast<const float*>(stereo->data[0]), 2 * stereo->nb_samples);
    }

    /// Decodes a frame into `stereo`. False at the end.
    [[nodiscard]] Result<bool> convert_next() const {
        if (!LIMN_TRY(container->decode(*codec, *decoded))) return false;
        // A WAV file need not say which channel is which.
        if (AVChannelLayout& layout = decoded->ch_layout; layout.order == AV_CHANNEL_ORDER_UNSPEC)
            av_channel_layout_default(&layout, layout.nb_channels);
        av_frame_unref(stereo.get());
        av_channel_layout_default(&stereo->ch_layout, 2);
        stereo->format = AV_SAMPLE_FMT_FLT;
        stereo->sample_rate = sample_rate;
        int status = swr_convert_frame(resampler.get(), stereo.get(), decoded.get());
        // Files that were joined may differ in rate and channels. A closed resampler sets itself up from the frames.
        if (status == AVERROR_INPUT_CHANGED) {
            swr_close(resampler.get());
            status = swr_convert_frame(resampler.get(), stereo.get(), decoded.get());
        }
        LIMN_TRY(checked(status, "cannot be converted"));
        return true;
    }

    Path path;
    int sample_rate = 0;
    std::unique_ptr<Container> container;
    Codec codec;
    Frame decoded{av_frame_alloc()};
    Frame stereo{av_frame_alloc()};
    Owned<SwrContext, swr_free> resampler{swr_alloc()};
    std::optional<Error> damage;
    bool has_sound = false;
};

SoundFile::SoundFile(std::unique_ptr<State> state) : state_(std::move(state)) {}

SoundFile::~SoundFile() = default;

Result<std::unique_ptr<SoundFile>> SoundFile::open(const Path& path, int sample_rate) {
    auto state = std::make_unique<State>(path, sample_rate);
    if (const auto started = state->start(LIMN_TRY(MediaFile::open(path))); !started)
        return std::unexpected(started.error().within(path.string()));
    return std::unique_ptr<SoundFile>(new SoundFile(std::move(state)));
}

Result<std::span<const float>> SoundFile::read() {
    return state_->read().transform_error([&](const Error& error) { return error.within(state_->path.string()); });
}

std::optional<Error> SoundFile::damage() const {
    return state_->damage.transform([&](const Error& error) { return error.within(state_->path.string()); });
}

}  // namespace limn::media
