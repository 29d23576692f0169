#include "media/picture_tiff.hpp"

#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <memory>
#include <span>
#include <vector>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/color_profile.hpp"

namespace limn::media {
namespace {

class TiffReader {
public:
    explicit TiffReader(std::string_view file) : file_(file) {
        const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                       TIFFOpenOptionsFree);
        // A small picture may still claim huge tiles.
        TIFFOpenOptionsSetMaxCumulatedMemAlloc(options.get(), 2 * limits::image_file_bytes);
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), on_warning, this);
        tiff_.reset(TIFFClientOpenExt(
            "", "rm", this, on_read, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; }, on_seek,
            [](thandle_t) { return 0; }, [](thandle_t self) -> toff_t { return of(self).file_.size(); }, nullptr,
            nullptr, options.get()));
    }
    TiffReader(const TiffReader&) = delete;
    TiffReader& operator=(const TiffReader&) = delete;

    Result<DecodedPicture> read(PictureUse use) {
        if (!tiff_) return damaged();
        const auto width = field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
        const auto height = field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
        LIMN_TRY(check_picture_size(width, height));
        const Size size{static_cast<int>(width), static_cast<int>(height)};
        DecodedPicture picture = LIMN_TRY(read_pixels(size, use));
        picture.is_lossy = field(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG;
        picture.orientation = std::clamp<int>(field(TIFFTAG_ORIENTATION), 1, 8);
        return picture;
    }

private:
    template <class T = std::uint16_t>
    [[nodiscard]] T field(std::uint32_t tag) const {
        T value = 0;
        TIFFGetFieldDefaulted(tiff_.get(), tag, &value);
        return value;
    }

    [[nodiscard]] std::string_view profile() const {
        std::uint32_t bytes = 0;
        const char* data = nullptr;
        return TIFFGetField(tiff_.get(), TIFFTAG_ICCPROFILE, &bytes, &data) != 0 ? std::string_view(data, bytes) : "";
    }

    /// What each sample after the colours is.
    [[nodiscard]] std::span<const std::uint16_t> extra_samples() const {
        std::uint16_t count = 0;
        const std::uint16_t* kinds = nullptr;
        TIFFGetFieldDefaulted(tiff_.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
        return {kinds, count};
    }

    [[nodiscard]] bool has_alpha(std::uint16_t kind) const {
        return !extra_samples().empty() && extra_samples()[0] == kind;
    }

    Result<DecodedPicture> read_pixels(Size size, PictureUse use) {
        const int model = field(TIFFTAG_PHOTOMETRIC);
        const int bits = field(TIFFTAG_BITSPERSAMPLE);
        if (bits > 16 || field(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP)
            return fail(Code::invalid, "is a {}-bit TIFF; save it with whole numbers of 8 or 16 bits", bits);
        // libtiff's own conversions ignore a press's profile, and give Lab another white and gamma than sRGB's.
        if (model == PHOTOMETRIC_SEPARATED || model == PHOTOMETRIC_CIELAB || model == PHOTOMETRIC_ICCLAB)
            return read_cmyk_or_lab(size, use);
        if (use == PictureUse::labels && bits == 16 && field(TIFFTAG_SAMPLESPERPIXEL) == 1 &&
            model == PHOTOMETRIC_MINISBLACK)
            return from_grey16(LIMN_TRY(read_samples(size)));
        DecodedPicture picture = LIMN_TRY(read_rgba(size));
        picture.profile = profile();
        return picture;
    }

    Result<DecodedPicture> read_cmyk_or_lab(Size size, PictureUse use) {
        constexpr int max_samples = 8;
        const bool is_cmyk = field(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_SEPARATED;
        const int colors = is_cmyk ? 4 : 3;
        const int count = field(TIFFTAG_SAMPLESPERPIXEL);
        const int bits = field(TIFFTAG_BITSPERSAMPLE);
        const auto refusal = [&](std::string_view cause) {
            return fail(Code::invalid, "is a {} TIFF with {}; save it as RGB", is_cmyk ? "CMYK" : "Lab", cause);
        };
        if (bits != 8 && bits != 16) return refusal(fmt::format("{} bits", bits));
        if (count - std::ssize(extra_samples()) != colors || count > max_samples)
            return refusal(fmt::format("{} channels", count));
        if (is_cmyk && field(TIFFTAG_INKSET) != INKSET_CMYK) return refusal("other inks");
        if (has_alpha(EXTRASAMPLE_ASSOCALPHA)) return refusal("premultiplied alpha");

        const Image samples = LIMN_TRY(read_samples(size));
        const int bytes = bits / 8;
        const auto high_byte = [&](std::size_t pixel, int c) {
            return samples.bytes[(pixel * samples.channels) + (c * bytes) + bytes - 1];
        };
        const int sign = field(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_CIELAB ? 128 : 0;
        Image stored = Image::blank(size, colors);
        for (std::size_t pixel = 0; pixel < size.area(); ++pixel) {
            for (int c = 0; c < colors; ++c)
                stored.bytes[(pixel * colors) + c] = high_byte(pixel, c) ^ (c > 0 ? sign : 0);
        }
        Image rgb =
            is_cmyk ? cmyk_to_srgb(stored, use == PictureUse::photo ? profile() : "") : lab_to_srgb(std::move(stored));
        if (!has_alpha(EXTRASAMPLE_UNASSALPHA)) return DecodedPicture{.image = std::move(rgb)};
        DecodedPicture picture{.image = Image::blank(size, 4)};
        for (std::size_t pixel = 0; pixel < size.area(); ++pixel)
            *std::copy_n(&rgb.bytes[3 * pixel], 3, &picture.image.bytes[4 * pixel]) = high_byte(pixel, colors);
        return picture;
    }

    Result<DecodedPicture> read_rgba(Size size) {
        const bool is_premultiplied = has_alpha(EXTRASAMPLE_ASSOCALPHA);
        if (has_alpha(EXTRASAMPLE_UNASSALPHA)) {
            // libtiff would premultiply straight alpha, so it is told that this has been done.
            const std::vector<std::uint16_t> associated(extra_samples().size(), EXTRASAMPLE_ASSOCALPHA);
            TIFFSetField(tiff_.get(), TIFFTAG_EXTRASAMPLES, static_cast<int>(associated.size()), associated.data());
        }
        if (std::array<char, 1024> cause{}; TIFFRGBAImageOK(tiff_.get(), cause.data()) == 0) {
            cause_ = cause.data();
            return damaged();
        }
        DecodedPicture picture{.image = Image::blank(size, 4)};
        // Asking for the file's own orientation leaves the rows as they are stored.
        if (TIFFReadRGBAImageOriented(tiff_.get(), size.width, size.height,
                                      reinterpret_cast<std::uint32_t*>(picture.image.bytes.data()),
                                      field(TIFFTAG_ORIENTATION), 1) == 0)
            return damaged();
        std::vector<std::uint8_t>& bytes = picture.image.bytes;
        for (std::size_t at = 0; is_premultiplied && at < bytes.size(); ++at) {
            const int alpha = bytes[at | 3];
            if (at % 4 != 3 && alpha > 0) bytes[at] = std::min(((255 * bytes[at]) + (alpha / 2)) / alpha, 255);
        }
        drop_opaque_alpha(picture.image);
        return picture;
    }

    /// Samples of 8 or 16 bits as they are stored, with a channel for each byte, low byte first.
    Result<Image> read_samples(Size size) {
        const int count = field(TIFFTAG_SAMPLESPERPIXEL);
        const int planes = field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? count : 1;
        const bool is_tiled = TIFFIsTiled(tiff_.get()) != 0;
        const std::uint32_t width = is_tiled ? field<std::uint32_t>(TIFFTAG_TILEWIDTH) : size.width;
        const std::uint32_t height = is_tiled ? field<std::uint32_t>(TIFFTAG_TILELENGTH) : 1;
        LIMN_TRY(check_picture_size(width, height));
        Image whole = Image::blank(size, count * field(TIFFTAG_BITSPERSAMPLE) / 8);
        Image part = Image::blank({static_cast<int>(width), static_cast<int>(height)}, whole.channels / planes);
        for (int plane = 0; plane < planes; ++plane) {
            for (int y = 0; y < size.height; y += part.size.height) {
                for (int x = 0; x < size.width; x += part.size.width) {
                    const tmsize_t status = is_tiled ? TIFFReadTile(tiff_.get(), part.bytes.data(), x, y, 0, plane)
                                                     : TIFFReadScanline(tiff_.get(), part.bytes.data(), y, plane);
                    if (status < 0) return damaged();
                    paste_plane(part, x, y, plane, whole);
                }
            }
        }
        return whole;
    }

    static void paste_plane(const Image& part, int left, int top, int plane, Image& whole) {
        for (int y = 0; y < std::min(part.size.height, whole.size.height - top); ++y) {
            for (int x = 0; x < std::min(part.size.width, whole.size.width - left); ++x)
                std::copy_n(part.at(x, y), part.channels, whole.at(left + x, top + y) + (plane * part.channels));
        }
    }

    [[nodiscard]] std::unexpected<Error> damaged() const {
        return fail(Code::invalid, "is a TIFF that cannot be read: {}", printable(cause_, 200));
    }

    static TiffReader& of(thandle_t self) { return *static_cast<TiffReader*>(self); }

    static tmsize_t on_read(thandle_t handle, void* out, tmsize_t count) {
        TiffReader& self = of(handle);
        if (self.offset_ >= self.file_.size()) return 0;
        const std::size_t copied = self.file_.copy(static_cast<char*>(out), count, self.offset_);
        self.offset_ += copied;
        return static_cast<tmsize_t>(copied);
    }

    static toff_t on_seek(thandle_t handle, toff_t offset, int whence) {
        TiffReader& self = of(handle);
        if (whence == SEEK_CUR) offset += self.offset_;
        if (whence == SEEK_END) offset += self.file_.size();
        return self.offset_ = offset;
    }

    static int on_error(TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format, std::va_list values) {
        std::array<char, 256> text{};
        std::vsnprintf(text.data(), text.size(), format, values);
        of(self).cause_ = text.data();
        return 1;
    }

    static int on_warning(TIFF* /*tiff*/, void* /*self*/, const char* /*module*/, const char* /*format*/,
                          std::va_list /*values*/) {
        return 1;
    }

    std::string_view file_;
    toff_t offset_ = 0;
    std::string cause_;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

}  // namespace

Result<DecodedPicture> decode_tiff(std::string_view file, PictureUse use) {
    return TiffReader(file).read(use);
}

}  // namespace limn::media
