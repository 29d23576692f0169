#include "media/sound_file.hpp"

extern "C" {
#include <libswresample/swresample.h>
}

#include "media/container.hpp"

namespace limn::media {

struct SoundFile::State {
    Result<> start(std::shared_ptr<const MediaFile> file) {
        container = LIMN_TRY(Container::open(std::move(file), AVMEDIA_TYPE_AUDIO));
        codec = LIMN_TRY(open_decoder(container->stream()));
        return {};
    }

    [[nodiscard]] Result<std::span<const float>> read() const {
        do {
            if (!LIMN_TRY(container->decode(*codec, *decoded))) return {};
            // A WAV file need not say which channel is which.
            if (AVChannelLayout& layout = decoded->ch_layout; layout.order == AV_CHANNEL_ORDER_UNSPEC)
                av_channel_layout_default(&layout, layout.nb_channels);
            av_frame_unref(stereo.get());
            av_channel_layout_default(&stereo->ch_layout, 2);
            stereo->format = AV_SAMPLE_FMT_FLT;
            stereo->sample_rate = sample_rate;
            LIMN_TRY(checked(swr_convert_frame(resampler.get(), stereo.get(), decoded.get()), "cannot be converted"));
        } while (stereo->nb_samples == 0);
        return std::span(reinterpret_cast<const float*>(stereo->data[0]), 2 * stereo->nb_samples);
    }

    Path path;
    int sample_rate = 0;
    std::unique_ptr<Container> container;
    Codec codec;
    Frame decoded{av_frame_alloc()};
    Frame stereo{av_frame_alloc()};
    Owned<SwrContext, swr_free> resampler{swr_alloc()};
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

}  // namespace limn::media
