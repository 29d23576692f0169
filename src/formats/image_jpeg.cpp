#include <turbojpeg.h>

#include <memory>

#include "formats/exif.hpp"
#include "formats/image.hpp"

namespace limn {

Result<Image> decode_jpeg(std::string_view file) {
    const std::unique_ptr<void, decltype(&tj3Destroy)> decoder(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
    const auto check = [&](int status) -> Result<> {
        if (status == 0) return {};
        const std::string cause = tj3GetErrorStr(decoder.get());
        // Some cameras pad between segments. The other warnings, such as for a file cut short, mean lost pixels.
        if (tj3GetErrorCode(decoder.get()) == TJERR_WARNING && cause.contains("extraneous bytes")) return {};
        return fail(Code::invalid, "is a JPEG that cannot be read: {}", cause);
    };
    const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
    LIMN_TRY(check(tj3DecompressHeader(decoder.get(), bytes, file.size())));

    const Size size{tj3Get(decoder.get(), TJPARAM_JPEGWIDTH), tj3Get(decoder.get(), TJPARAM_JPEGHEIGHT)};
    LIMN_TRY(check_size(size.width, size.height));
    const int colorspace = tj3Get(decoder.get(), TJPARAM_COLORSPACE);
    if (colorspace == TJCS_CMYK || colorspace == TJCS_YCCK)
        return fail(Code::invalid, "is a CMYK JPEG; save it as RGB or greyscale");
    const bool grey = colorspace == TJCS_GRAY;
    Image image = Image::blank(size, grey ? 1 : 3);
    LIMN_TRY(
        check(tj3Decompress8(decoder.get(), bytes, file.size(), image.bytes.data(), 0, grey ? TJPF_GRAY : TJPF_RGB)));
    return upright(std::move(image), exif_orientation(file));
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
