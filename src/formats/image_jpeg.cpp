#include <cstdio>
// jpeglib.h needs FILE, and jerror.h needs jpeglib.h.
#include <jpeglib.h>
//
#include <jerror.h>
#include <turbojpeg.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdlib>
#include <memory>

#include "formats/exif.hpp"
#include "formats/picture_file.hpp"

namespace limn {
namespace {

/// TurboJPEG reports only a file's first warning, which may be harmless and hide a later one, so this uses libjpeg.
class JpegReader {
public:
    JpegReader() {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
        jpeg_create_decompress(&jpeg_);
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

    Result<DecodedPicture> read(std::string_view file) {
        if (!attempt([&] { read_header(file); })) return damaged();
        LIMN_TRY(check_picture_size(jpeg_.image_width, jpeg_.image_height));

        DecodedPicture picture{.is_lossy = true};
        if (!attempt([&] { add_metadata(picture); })) return damaged();
        picture.image = Image::blank({static_cast<int>(jpeg_.image_width), static_cast<int>(jpeg_.image_height)},
                                     jpeg_.num_components);
        if (!attempt([&] { read_rows(picture.image); })) return damaged();
        // Adobe's programs store each ink inverted, and the others follow them.
        if (jpeg_.out_color_space == JCS_CMYK && jpeg_.saw_Adobe_marker != FALSE) {
            for (std::uint8_t& ink : picture.image.bytes) ink = 255 - ink;
        }
        return picture;
    }

private:
    /// libjpeg reports errors by longjmp, so `step` must hold nothing that has a destructor.
    template <class Step>
    bool attempt(const Step& step) {
        if (setjmp(on_failure_) != 0) return false;
        step();
        return true;
    }

    void read_header(std::string_view file) {
        jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(file.data()), file.size());
        for (const int exif_or_profile : {JPEG_APP0 + 1, JPEG_APP0 + 2})
            jpeg_save_markers(&jpeg_, exif_or_profile, 0xFFFF);
        jpeg_read_header(&jpeg_, TRUE);
    }

    void add_metadata(DecodedPicture& picture) {
        for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
            const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
            if (data.starts_with("Exif") && picture.orientation == 1) picture.orientation = exif_orientation(data);
        }
        JOCTET* profile = nullptr;
        unsigned int bytes = 0;
        if (jpeg_read_icc_profile(&jpeg_, &profile, &bytes) == FALSE) return;
        picture.profile.assign(profile, profile + bytes);
        std::free(profile);
    }

    void read_rows(Image& image) {
        jpeg_start_decompress(&jpeg_);
        for (int y = 0; y < image.size.height; ++y) {
            JSAMPROW row = image.at(0, y);
            jpeg_read_scanlines(&jpeg_, &row, 1);
        }
    }

    [[nodiscard]] std::unexpected<Error> damaged() const {
        return fail(Code::invalid, "is a JPEG that cannot be read: {}", cause_.data());
    }

    static void on_error(j_common_ptr jpeg) {
        auto& self = *static_cast<JpegReader*>(jpeg->client_data);
        if (self.has_ended_) jpeg->err->msg_code = JWRN_JPEG_EOF;
        jpeg->err->format_message(jpeg, self.cause_.data());
        std::longjmp(self.on_failure_, 1);
    }

    /// Cameras write odd headers, pad between segments and leave out the end marker. Only lost pixels are an error.
    static void on_message(j_common_ptr jpeg, int /*level*/) {
        constexpr std::array loses_pixels{JWRN_HIT_MARKER, JWRN_HUFF_BAD_CODE, JWRN_MUST_RESYNC};
        auto& self = *static_cast<JpegReader*>(jpeg->client_data);
        self.has_ended_ |= jpeg->err->msg_code == JWRN_JPEG_EOF;
        if (std::ranges::contains(loses_pixels, jpeg->err->msg_code) ||
            (self.has_ended_ && self.jpeg_.progressive_mode != FALSE))
            on_error(jpeg);
    }

    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    std::jmp_buf on_failure_{};
    std::array<char, JMSG_LENGTH_MAX> cause_{};
    bool has_ended_ = false;
};

}  // namespace

Result<DecodedPicture> decode_jpeg(std::string_view file) {
    return JpegReader().read(file);
}

Result<std::string> encode_jpeg(const Image& image) {
    const std::unique_ptr<void, decltype(&tj3Destroy)> encoder(tj3Init(TJINIT_COMPRESS), tj3Destroy);
    tj3Set(encoder.get(), TJPARAM_QUALITY, 85);
    tj3Set(encoder.get(), TJPARAM_SUBSAMP, TJSAMP_444);
    tj3Set(encoder.get(), TJPARAM_NOREALLOC, 1);
    std::size_t size = tj3JPEGBufSize(image.size.width, image.size.height, TJSAMP_444);
    std::string file(size, '\0');
    auto* bytes = reinterpret_cast<unsigned char*>(file.data());
    if (tj3Compress8(encoder.get(), image.bytes.data(), image.size.width, 0, image.size.height, TJPF_RGB, &bytes,
                     &size) != 0) {
        return fail(Code::system, "cannot encode a JPEG: {}", tj3GetErrorStr(encoder.get()));
    }
    file.resize(size);
    return file;
}

}  // namespace limn
