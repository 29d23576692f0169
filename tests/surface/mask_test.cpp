#include "surface/mask.hpp"

#include <turbojpeg.h>

#include <algorithm>
#include <cstdlib>

#include "tests/support/rapidcheck.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

using surface::Mask;

int any_in(int min, int max) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(min, max + 1));
}

Image any_mask() {
    const Size size{any_in(1, 90), any_in(1, 70)};
    Image image = Image::blank(size, 1);
    for (int boxes = any_in(0, 5); boxes > 0; --boxes) {
        const int x = any_in(0, size.width - 1);
        const int y = any_in(0, size.height - 1);
        const int width = any_in(1, size.width - x);
        const int value = std::min(any_in(1, 500), 255);
        for (int row = any_in(y, size.height - 1); row >= y; --row) std::fill_n(image.at(x, row), width, value);
    }
    return image;
}

Image times_covered(const surface::Coverage& coverage, Size size) {
    Image counts = Image::blank(size, 1);
    for (const Rect& rect : coverage) {
        RC_ASSERT(!rect.empty() && rect.clipped(Rect::covering(size)) == rect);
        for (int y = rect.y0; y < rect.y1; ++y) {
            for (int x = rect.x0; x < rect.x1; ++x) ++*counts.at(x, y);
        }
    }
    return counts;
}

Image row_of(int channels, std::vector<std::uint8_t> bytes) {
    return {.size = {static_cast<int>(bytes.size()) / channels, 1}, .channels = channels, .bytes = std::move(bytes)};
}

using Bytes = std::vector<std::uint8_t>;

TEST_CASE("A sparse mask holds exactly its image") {
    CHECK(rc::check([] {
        const Image image = any_mask();
        RC_ASSERT(Mask(image).dense() == image);
    }));
}

TEST_CASE("A mask that is made from a part equals one that is made from the whole canvas") {
    CHECK(rc::check([] {
        const Image part = any_mask();
        const Size canvas{any_in(1, 150), any_in(1, 120)};
        const int left = any_in(-40, canvas.width);
        const int top = any_in(-40, canvas.height);
        const Image whole = painted(canvas, [&](int x, int y) {
            const bool is_in_part = x >= left && y >= top && x - left < part.size.width && y - top < part.size.height;
            return is_in_part ? *part.at(x - left, y - top) : 0;
        });
        RC_ASSERT(Mask(part, left, top, canvas) == Mask(whole));
    }));
}

TEST_CASE("Coverage holds each lit pixel once, and each within its reach when grown") {
    CHECK(rc::check([] {
        const Image image = any_mask();
        const Size by{any_in(0, 80), any_in(0, 80)};
        const surface::Coverage coverage = surface::cover(image);
        const Image tight = times_covered(coverage, image.size);
        const Image grown = times_covered(surface::grow(coverage, by, image.size), image.size);
        RC_ASSERT(std::ranges::max(tight.bytes) <= 1 && std::ranges::max(grown.bytes) <= 1);
        for (int y = 0; y < image.size.height; ++y) {
            for (int x = 0; x < image.size.width; ++x) {
                if (*image.at(x, y) == 0) continue;
                const Rect near = Rect{x, y, x + 1, y + 1}.grown(by).clipped(Rect::covering(image.size));
                RC_ASSERT(*tight.at(x, y) + *grown.at(near.x0, near.y0) + *grown.at(near.x1 - 1, near.y1 - 1) +
                              *grown.at(near.x0, near.y1 - 1) + *grown.at(near.x1 - 1, near.y0) ==
                          5);
            }
        }
    }));
}

TEST_CASE("A solid region stores only its edge, and is one rectangle") {
    const Mask mask(box_mask({1920, 1080}, {100, 100, 1700, 900}));
    CHECK(mask.coverage() == surface::Coverage{{100, 100, 1700, 900}});
    CHECK(mask.cells().size() <= (2 * (1600 + 800) / 16) + 8);
}

TEST_CASE("Geometry comes from the mask") {
    CHECK(Mask(box_mask({4, 4}, {2, 1, 3, 2})).placement() ==
          surface::Placement{.min = {0.5, 0.25}, .max = {0.75, 0.5}, .centroid = {0.5, 0.25}});
    CHECK(Mask(row_of(1, {127, 0, 0, 0})).placement() ==
          surface::Placement{.min = {0, 0}, .max = {1, 1}, .centroid = {0.5, 0.5}});
    // Dim pixels move the centroid and not the box.
    CHECK(Mask(row_of(1, {64, 0, 0, 192})).placement() ==
          surface::Placement{.min = {0.75, 0}, .max = {1, 1}, .centroid = {2.25 / 4, 0}});
}

TEST_CASE("Exported masks become grey") {
    using surface::to_grey;
    CHECK(to_grey(row_of(4, {255, 255, 255, 255, 255, 255, 255, 100, 0, 0, 0, 0})).bytes == Bytes{255, 100, 0});
    CHECK(to_grey(row_of(4, {0, 0, 0, 255, 0, 0, 0, 100, 255, 255, 255, 0})).bytes == Bytes{255, 100, 0});
    CHECK(to_grey(row_of(2, {0, 255, 0, 7, 9, 0})).bytes == Bytes{255, 7, 0});
    CHECK(to_grey(row_of(4, {0, 0, 0, 255, 9, 4, 6, 255, 255, 255, 255, 0})).bytes == Bytes{255, 255, 0});
    // One colour, with the rounding of an editor that premultiplies.
    CHECK(to_grey(row_of(4, {200, 30, 90, 255, 191, 0, 64, 4})).bytes == Bytes{255, 4});
    CHECK(to_grey(row_of(4, {255, 255, 255, 128, 0, 0, 0, 255})).bytes == Bytes{128, 0});
    CHECK(to_grey(row_of(4, {0, 0, 0, 255, 0, 0, 0, 255})).bytes == Bytes{0, 0});
    CHECK(to_grey(row_of(3, {255, 0, 0, 0, 255, 0, 0, 0, 255})).bytes == Bytes{54, 182, 18});
}

TEST_CASE("A JPEG loads, and one that is cut off says so") {
    const Image ramp = painted({64, 64}, [](int x, int) { return 4 * x; });
    tjhandle encoder = tj3Init(TJINIT_COMPRESS);
    tj3Set(encoder, TJPARAM_QUALITY, 100);
    tj3Set(encoder, TJPARAM_SUBSAMP, TJSAMP_GRAY);
    unsigned char* bytes = nullptr;
    std::size_t size = 0;
    REQUIRE(tj3Compress8(encoder, ramp.bytes.data(), 64, 0, 64, TJPF_GRAY, &bytes, &size) == 0);
    const std::string file(bytes, bytes + size);
    tj3Free(bytes);
    tj3Destroy(encoder);

    CHECK(std::ranges::equal(must(decode_image(file)).bytes, ramp.bytes,
                             [](int a, int b) { return std::abs(a - b) <= 1; }));
    CHECK_THAT(error_of(decode_image(file.substr(0, size - 100))), ContainsSubstring("Premature end"));
    CHECK(must(decode_image(replaced(file, "\xFF\xDB", "pad\xFF\xDB"))) == must(decode_image(file)));

    using namespace std::string_literals;
    const std::string turned_clockwise =
        "\xFF\xE1\0\x22"s + "Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0"s;
    const Image turned = must(decode_image(file.substr(0, 2) + turned_clockwise + file.substr(2)));
    CHECK(std::ranges::equal(turned.bytes, painted({64, 64}, [](int, int y) { return 4 * y; }).bytes,
                             [](int a, int b) { return std::abs(a - b) <= 1; }));
}

TEST_CASE("Every type of PNG in PngSuite loads, with no gamma") {
    const char* data = std::getenv("LIMN_TEST_DATA");
    const Path suite = Path(data != nullptr ? data : "") / "pngsuite";
    if (data == nullptr || !path_exists(suite)) SKIP("LIMN_TEST_DATA names no folder with pngsuite/ in it");
    const auto grey = [&](const std::string& name) { return surface::to_grey(must(read_image(suite / name))); };
    int files = 0;
    for (const auto& entry : std::filesystem::directory_iterator(suite)) {
        const std::string name = entry.path().filename();
        CAPTURE(name);
        const Image mask = grey(name);
        CHECK(mask.size == Size{32, 32});
        CHECK(std::ranges::min(mask.bytes) < std::ranges::max(mask.bytes));
        if (name.starts_with('i')) CHECK(mask == grey(name.substr(1)));
        if (name.starts_with("ftb")) CHECK(*mask.at(0, 0) == 0);
        ++files;
    }
    CHECK(files > 0);
    // This one counts up from 0, and declares a gamma of 1.
    const Image counting = grey("basn0g08.png");
    for (int i = 0; i < 256; ++i) CHECK(int{counting.bytes[i]} == i);
}

}  // namespace
}  // namespace limn::test
