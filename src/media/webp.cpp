#include "media/webp.hpp"

#include <webp/demux.h>

#include <algorithm>

#include "formats/color_profile.hpp"
#include "formats/exif.hpp"
#include "formats/still.hpp"

namespace limn::media {
namespace {

std::unexpected<Error> damaged_webp() {
    return fail(Code::invalid, "is a WebP that is damaged or cut off");
}

std::string_view text_in(const WebPData& data) {
    return {reinterpret_cast<const char*>(data.bytes), data.size};
}

/// Decodes the frames of a file in order. The file must outlive it.
class WebpReader {
public:
    Result<> open(std::string_view file) {
        const WebPData data{reinterpret_cast<const std::uint8_t*>(file.data()), file.size()};
        demuxer_.reset(WebPDemux(&data));
        if (!demuxer_) return damaged_webp();
        size_ = {static_cast<int>(WebPDemuxGetI(demuxer_.get(), WEBP_FF_CANVAS_WIDTH)),
                 static_cast<int>(WebPDemuxGetI(demuxer_.get(), WEBP_FF_CANVAS_HEIGHT))};
        LIMN_TRY(check_picture_size(size_.width, size_.height));
        decoder_.reset(WebPAnimDecoderNew(&data, nullptr));
        if (!decoder_) return damaged_webp();
        return {};
    }

    [[nodiscard]] Size size() const { return size_; }

    /// RGBA with straight alpha.
    Result<Image> frame(std::size_t index) {
        if (index < next_) {
            WebPAnimDecoderReset(decoder_.get());
            next_ = 0;
        }
        std::uint8_t* canvas = nullptr;
        for (int end_ms = 0; next_ <= index; ++next_) {
            if (WebPAnimDecoderGetNext(decoder_.get(), &canvas, &end_ms) == 0) return damaged_webp();
        }
        return Image{.size = size_, .channels = 4, .bytes = {canvas, canvas + (4 * size_.area())}};
    }

    /// Empty if the file has none.
    [[nodiscard]] std::string_view chunk(const char* name) const {
        WebPChunkIterator found{};
        return WebPDemuxGetChunk(demuxer_.get(), name, 1, &found) != 0 ? text_in(found.chunk) : "";
    }

    [[nodiscard]] bool is_lossy() const {
        WebPIterator first{};
        return WebPDemuxGetFrame(demuxer_.get(), 1, &first) != 0 && !text_in(first.fragment).starts_with("VP8L");
    }

    /// Browsers show a frame of 10 ms or less for 100 ms, and animations are made to look right in them.
    void read_times(Clip::Format& format) const {
        format.starts.clear();
        std::int64_t elapsed_ms = 0;
        WebPIterator each{};
        for (int found = WebPDemuxGetFrame(demuxer_.get(), 1, &each); found != 0; found = WebPDemuxNextFrame(&each)) {
            format.starts.push_back(static_cast<double>(elapsed_ms) / 1000);
            elapsed_ms += each.duration > 10 ? each.duration : 100;
        }
        format.duration = static_cast<double>(elapsed_ms) / 1000;
    }

private:
    std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> demuxer_{nullptr, WebPDemuxDelete};
    std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder_{nullptr, WebPAnimDecoderDelete};
    Size size_;
    std::size_t next_ = 0;
};

class WebpClip final : public Clip {
public:
    explicit WebpClip(std::string file) : file_(std::move(file)) {}

    Result<> start() {
        LIMN_TRY(reader_.open(file_));
        format.size = reader_.size();
        format.orientation = exif_orientation(reader_.chunk("EXIF"));
        if (const std::string_view profile = reader_.chunk("ICCP"); differs_from_srgb(profile)) profile_ = profile;
        reader_.read_times(format);
        if (format.starts.empty()) return damaged_webp();
        return {};
    }

    Result<Planes> frame(std::size_t index) override {
        shown_ = LIMN_TRY(reader_.frame(index));
        if (!profile_.empty()) convert_to_srgb(shown_, profile_);
        premultiply(shown_.bytes);
        return as_planes(shown_);
    }

private:
    std::string file_;
    WebpReader reader_;
    /// Empty for sRGB.
    std::string_view profile_;
    Image shown_;
};

}  // namespace

Result<DecodedPicture> decode_webp(std::string_view file) {
    WebpReader reader;
    LIMN_TRY(reader.open(file));
    Image image = LIMN_TRY(reader.frame(0));
    drop_opaque_alpha(image);
    return DecodedPicture{.image = std::move(image),
                          .is_lossy = reader.is_lossy(),
                          .orientation = exif_orientation(reader.chunk("EXIF")),
                          .profile = std::string(reader.chunk("ICCP"))};
}

Result<std::unique_ptr<Clip>> open_animated_webp(const MediaFile& file) {
    std::string bytes = LIMN_TRY(read_picture_bytes(file, 0, file.bytes()));
    auto clip = std::make_unique<WebpClip>(std::move(bytes));
    LIMN_TRY(clip->start());
    return clip;
}

}  // namespace limn::media
