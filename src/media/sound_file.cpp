#include "media/sound_file.hpp"

extern "C" {
#include <libswresample/swresample.h>
}

#include <array>

#include "base/bytes.hpp"
#include "media/container.hpp"

namespace limn::media {
namespace {

/// The size of the samples by a WAV file's own header. FFmpeg drops that when the file is cut short.
std::optional<std::size_t> stated_wav_bytes(const MediaFile& file) {
    // A program that writes to a pipe cannot know the size, and states about 2 or 4 GB.
    constexpr std::size_t unknown = 0x7FFF0000;
    constexpr int max_chunks = 64;
    std::array<char, 8> bytes{};
    const std::string_view header(bytes.data(), bytes.size());
    if (file.read_at(0, bytes) != bytes.size() || !header.starts_with("RIFF")) return std::nullopt;
    std::uint64_t offset = 12;
    for (int chunk = 0; chunk < max_chunks && file.read_at(offset, bytes) == bytes.size(); ++chunk) {
        const std::size_t size = number_at(header, 4, 4, false);
        if (header.starts_with("data")) return size < unknown ? std::optional(size) : std::nullopt;
        offset += bytes.size() + size + (size % 2);
    }
    return std::nullopt;
}

/// An Ogg file states no length, but its last page is flagged (RFC 3533). FFmpeg does not say if that is missing.
bool is_unfinished_ogg(const MediaFile& file) {
    constexpr std::string_view page_start{"OggS\0", 5};
    constexpr std::size_t flags_at = 5;
    constexpr std::size_t header_bytes = 27;
    constexpr std::uint64_t max_page_bytes = 65307;
    constexpr unsigned end_of_stream = 4;
    std::string tail(page_start.size(), ' ');
    if (!file.read_at(0, tail) || tail != page_start) return false;
    tail.resize(std::min(file.bytes(), 2 * max_page_bytes));
    if (file.read_at(file.bytes() - tail.size(), tail) != tail.size()) return false;
    const std::size_t last = tail.rfind(page_start);
    if (last == std::string::npos || last + header_bytes > tail.size()) return true;

    const std::string_view page = std::string_view(tail).substr(last);
    const std::size_t segments = static_cast<unsigned char>(page[header_bytes - 1]);
    std::size_t size = header_bytes + segments;
    for (const char length : page.substr(header_bytes, segments)) size += static_cast<unsigned char>(length);
    return size > page.size() || (static_cast<unsigned char>(page[flags_at]) & end_of_stream) == 0;
}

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
        const AVFormatContext& format = container_->format();
        // A guess from the bit rate can be far out, and says nothing of what the file has lost.
        if (format.duration_estimation_method == AVFMT_DURATION_FROM_BITRATE) {
            const auto bytes = stated_wav_bytes(*container_->file());
            if (!bytes || stream.codecpar->bit_rate <= 0) return std::nullopt;
            return 8 * static_cast<double>(*bytes) / static_cast<double>(stream.codecpar->bit_rate);
        }
        if (stream.duration > 0) return static_cast<double>(stream.duration) * av_q2d(stream.time_base);
        // Matroska states only the whole file's length, and a picture may outlast its sound.
        if (format.nb_streams > 1 || format.duration <= 0) return std::nullopt;
        return static_cast<double>(format.duration) / AV_TIME_BASE;
    }

private:
    [[nodiscard]] Result<Samples> next_samples() {
        // Far more than a tag with a cover picture makes. A disk that has gone would fail for ever.
        constexpr int max_failures_in_a_row = 10000;
        for (int failures = 0;;) {
            const Result<bool> has_frame = convert_next();
            if (has_frame && *has_frame && stereo_->nb_samples == 0) continue;
            if (has_frame && *has_frame) break;
            if (has_frame && !damage_ && is_unfinished_ogg(*container_->file()))
                damage_ = Error{.message = "is cut short"};
            if (has_frame) return damage_ && !has_sound_ ? Result<Samples>(std::unexpected(*damage_)) : Samples();
            if (++failures > max_failures_in_a_row) return std::unexpected(has_frame.error());
            if (!damage_) damage_ = has_frame.error();
        }
        has_sound_ = true;
        return std::span(reinterpret_cast<const float*>(stereo_->data[0]), 2 * stereo_->nb_samples);
    }

    /// Decodes a frame into `stereo_`. False at the end.
    [[nodiscard]] Result<bool> convert_next() const {
        const bool has_frame = LIMN_TRY(container_->decode(*codec_, *decoded_));
        av_frame_unref(stereo_.get());
        av_channel_layout_default(&stereo_->ch_layout, 2);
        stereo_->format = AV_SAMPLE_FMT_FLT;
        stereo_->sample_rate = sample_rate_;
        // At the end the resampler still holds the last few samples.
        if (!has_frame)
            return has_sound_ && swr_convert_frame(resampler_.get(), stereo_.get(), nullptr) == 0 &&
                   stereo_->nb_samples > 0;
        // A WAV file need not say which channel is which.
        if (AVChannelLayout& layout = decoded_->ch_layout; layout.order == AV_CHANNEL_ORDER_UNSPEC)
            av_channel_layout_default(&layout, layout.nb_channels);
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
