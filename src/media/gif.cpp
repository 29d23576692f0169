#include "media/gif.hpp"

#include <string>

#include "formats/still.hpp"

namespace limn::media {

Result<> check_gif_is_whole(std::string_view file) {
    if (!file.starts_with("GIF8")) return {};
    const auto byte_at = [&](std::size_t at) { return at < file.size() ? static_cast<unsigned char>(file[at]) : 0; };
    const auto palette_bytes = [](int flags) { return (flags & 128) != 0 ? 6 << (flags & 7) : 0; };
    std::size_t at = 13 + palette_bytes(byte_at(10));
    // Each picture or extension has a header, and then counted blocks up to an empty one.
    while (byte_at(at) == ',' || byte_at(at) == '!') {
        at += byte_at(at) == ',' ? 11 + palette_bytes(byte_at(at + 9)) : 2;
        while (byte_at(at) != 0) at += 1 + byte_at(at);
        ++at;
    }
    // Some programs leave out the end marker, which loses nothing.
    if (at > file.size()) return fail(Code::invalid, "is a GIF that is cut off");
    return {};
}

Result<> check_gif_is_whole(const MediaFile& file) {
    std::string head(4, '\0');
    LIMN_TRY(file.read_at(0, head));
    if (head != "GIF8") return {};
    std::string tail(2, '\0');
    LIMN_TRY(file.read_at(file.bytes() - tail.size(), tail));
    if (tail[0] == 0 && tail[1] == ';') return {};
    return check_gif_is_whole(LIMN_TRY(read_picture_bytes(file, 0, file.bytes())));
}

}  // namespace limn::media
