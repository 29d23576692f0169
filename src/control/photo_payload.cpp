#include "control/photo_payload.hpp"

#include "control/payloads.hpp"
#include "formats/picture_file.hpp"

namespace limn::control {

Result<nlohmann::json> photo_payload(Image photo, Size size) {
    photo = resized(std::move(photo), size);
    Image rgb = Image::blank(size, 3);
    for (std::size_t at = 0; at < rgb.bytes.size(); ++at)
        rgb.bytes[at] = photo.bytes[(at / 3 * photo.channels) + (photo.channels < 3 ? 0 : at % 3)];
    return picture_payload({playout::EncodedPicture::Encoding::jpeg, size, LIMN_TRY(encode_jpeg(rgb))});
}

Result<nlohmann::json> read_photo_payload(const Path& file, int width) {
    Image photo = LIMN_TRY(read_picture_file(file, PictureUse::photo)).image;
    const Size size = narrowed_to(photo.size, width);
    return photo_payload(std::move(photo), size);
}

}  // namespace limn::control
