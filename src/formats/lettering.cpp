#include "formats/lettering.hpp"

#include <algorithm>
#include <string>

namespace limn {
namespace {

constexpr Size cell{6, 11};

/// From ' ' to '~'. Each digit is a row of five pixels in base 32, from the top. Rows past the seventh descend.
constexpr std::array<std::string_view, 95> glyphs{
    "",          "4444404", "aa",        "aavavaa",  "4fke5u4", "op248j3", "cik8lid", "44",      "2488842",
    "8422248",   "04lel4",  "044v44",    "00000448", "000v",    "00000cc", "11248gg", "ehjlphe", "4c4444e",
    "eh1248v",   "u11e11u", "26aiv22",   "vgu11he",  "68guhhe", "v124888", "ehhehhe", "ehhf12c", "0cc0cc",
    "0cc0c48",   "248g842", "00v0v",     "8421248",  "eh12404", "ehnlngf", "4ahhvhh", "uhhuhhu", "ehggghe",
    "sihhhis",   "vgguggv", "vgguggg",   "ehgnhhf",  "hhhvhhh", "e44444e", "72222ic", "hikokih", "ggggggv",
    "hrllhhh",   "hhpljhh", "ehhhhhe",   "uhhuggg",  "ehhhlid", "uhhukih", "fgge11u", "v444444", "hhhhhhe",
    "hhhhha4",   "hhhllrh", "hha4ahh",   "hha4444",  "v1248gv", "e88888e", "gg84211", "e22222e", "4ah",
    "0000000v",  "84",      "00e1fhf",   "gguhhhu",  "00fgggf", "11fhhhf", "00ehvge", "68u8888", "00fhhhf1e",
    "gguhhhh",   "40c444e", "2062222ic", "ggiksih",  "c44444e", "00qllll", "00uhhhh", "00ehhhe", "00uhhhugg",
    "00fhhhf11", "00mpggg", "00fge1u",   "88u8886",  "00hhhhf", "00hhha4", "00hhlla", "00ha4ah", "00hhhhf1e",
    "00v248v",   "3448443", "4444444",   "o44244o",  "008l2"};

/// One for each character, and not for each byte.
std::string shown(std::string_view text) {
    std::string letters;
    for (const unsigned char byte : text) {
        if ((byte & 0xC0) != 0x80) letters += byte >= ' ' && byte <= '~' ? static_cast<char>(byte) : '?';
    }
    return letters;
}

bool is_inked(const std::string& letters, int x, int y) {
    if (x < 0 || y < 0 || x / cell.width >= std::ssize(letters)) return false;
    const std::string_view rows = glyphs[letters[x / cell.width] - ' '];
    if (y >= std::ssize(rows)) return false;
    const int row = rows[y] <= '9' ? rows[y] - '0' : rows[y] - 'a' + 10;
    return (row & (16 >> (x % cell.width))) != 0;
}

}  // namespace

Size caption_size(std::string_view text, int scale) {
    return {((static_cast<int>(shown(text).size()) * cell.width) + 1) * scale, cell.height * scale};
}

void draw_caption(Image& picture, int x, int y, std::string_view text, int scale, Ink ink) {
    const std::string letters = shown(text);
    const Size size = caption_size(text, scale);
    const Rect plate = Rect{x, y, x + size.width, y + size.height}.clipped(Rect::covering(picture.size));
    for (int row = plate.y0; row < plate.y1; ++row) {
        for (int column = plate.x0; column < plate.x1; ++column) {
            const bool has_ink = is_inked(letters, ((column - x) / scale) - 1, ((row - y) / scale) - 1);
            std::uint8_t* pixel = picture.at(column, row);
            for (std::size_t channel = 0; channel < ink.size(); ++channel)
                pixel[channel] = has_ink ? ink[channel] : pixel[channel] / 5;
        }
    }
}

}  // namespace limn
