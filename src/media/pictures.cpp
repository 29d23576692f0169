#include "media/pictures.hpp"

#include "media/picture_ffmpeg.hpp"
#include "media/picture_tiff.hpp"
#include "media/webp.hpp"

namespace limn::media {

void add_picture_decoders() {
    set_decoder_of_other_pictures([](std::string_view file, PictureUse use) {
        switch (picture_kind(file)) {
            case PictureKind::tiff: return decode_tiff(file, use);
            case PictureKind::webp: return decode_webp(file);
            case PictureKind::heif: return decode_heif(file, use);
            default: return decode_with_ffmpeg(file, use);
        }
    });
}

}  // namespace limn::media
