#include "media/picture_tiff.hpp"

#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <memory>
#include <vector>

#include "base/limits.hpp"
#include "base/text.hpp"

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
        const bool keeps_16_bits = use == PictureUse::labels && field(TIFFTAG_BITSPERSAMPLE) == 16 &&
                                   field(TIFFTAG_SAMPLESPERPIXEL) == 1 &&
                                   field(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_MINISBLACK;
        DecodedPicture picture = LIMN_TRY(keeps_16_bits ? read_grey16(size) : read_rgba(size));
        picture.is_lossy = field(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG;
        picture.orientation = std::clamp<int>(field(TIFFTAG_ORIENTATION), 1, 8);
        std::uint32_t profile_bytes = 0;
        const char* profile = nullptr;
        if (TIFFGetField(tiff_.get(), TIFFTAG_ICCPROFILE, &profile_bytes, &profile) != 0)
            picture.profile.assign(profile, profile_bytes);
        return picture;
    }

private:
    template <class T = std::uint16_t>
    [[nodiscard]] T field(std::uint32_t tag) const {
        T value = 0;
        TIFFGetFieldDefaulted(tiff_.get(), tag, &value);
        return value;
    }

    Result<DecodedPicture> read_rgba(Size size) {
        std::uint16_t extra_count = 0;
        const std::uint16_t* extras = nullptr;
        TIFFGetFieldDefaulted(tiff_.get(), TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
        const bool is_premultiplied = extra_count > 0 && extras[0] == EXTRASAMPLE_ASSOCALPHA;
        if (extra_count > 0 && extras[0] == EXTRASAMPLE_UNASSALPHA) {
            // libtiff would premultiply straight alpha, so it is told that this has been done.
            const std::vector<std::uint16_t> associated(extra_count, EXTRASAMPLE_ASSOCALPHA);
            TIFFSetField(tiff_.get(), TIFFTAG_EXTRASAMPLES, extra_count, associated.data());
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

    Result<DecodedPicture> read_grey16(Size size) {
        Image wide = Image::blank(size, 2);
        if (TIFFIsTiled(tiff_.get()) != 0) {
            LIMN_TRY(read_tiles(wide));
            return from_grey16(std::move(wide));
        }
        for (int y = 0; y < size.height; ++y) {
            if (TIFFReadScanline(tiff_.get(), wide.at(0, y), y, 0) < 0) return damaged();
        }
        return from_grey16(std::move(wide));
    }

    Result<> read_tiles(Image& wide) {
        const auto width = field<std::uint32_t>(TIFFTAG_TILEWIDTH);
        const auto height = field<std::uint32_t>(TIFFTAG_TILELENGTH);
        LIMN_TRY(check_picture_size(width, height));
        Image tile = Image::blank({static_cast<int>(width), static_cast<int>(height)}, 2);
        for (int y = 0; y < wide.size.height; y += tile.size.height) {
            for (int x = 0; x < wide.size.width; x += tile.size.width) {
                if (TIFFReadTile(tiff_.get(), tile.bytes.data(), x, y, 0, 0) < 0) return damaged();
                for (int row = 0; row < std::min(tile.size.height, wide.size.height - y); ++row)
                    std::copy_n(tile.at(0, row), 2 * std::min(tile.size.width, wide.size.width - x),
                                wide.at(x, y + row));
            }
        }
        return {};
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
