#include <png.h>

#include <array>
#include <csetjmp>
#include <cstring>

#include "formats/exif.hpp"
#include "formats/picture_file.hpp"

namespace limn {
namespace {

/// libpng's simple reading API applies gamma, which would change a mask's values, so this uses the full one.
class PngReader {
public:
    explicit PngReader(std::string_view file) : rest_(file) {
        png_set_read_fn(png_, this, on_read);
        // So that the error for a huge picture is ours, which names the limit.
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Result<DecodedPicture> read(PictureUse use) {
        if (!attempt([&] { png_read_info(png_, info_); })) return damaged();
        const png_uint_32 width = png_get_image_width(png_, info_);
        const png_uint_32 height = png_get_image_height(png_, info_);
        LIMN_TRY(check_picture_size(width, height));
        const bool keeps_16_bits = use == PictureUse::labels && png_get_bit_depth(png_, info_) == 16 &&
                                   png_get_color_type(png_, info_) == PNG_COLOR_TYPE_GRAY;
        if (!attempt([&] { choose_layout(keeps_16_bits); })) return damaged();

        Image image = Image::blank({static_cast<int>(width), static_cast<int>(height)},
                                   png_get_channels(png_, info_) * (keeps_16_bits ? 2 : 1));
        std::vector<png_bytep> rows(height);
        for (int y = 0; y < image.size.height; ++y) rows[y] = image.at(0, y);
        if (!attempt([&] { png_read_image(png_, rows.data()); })) return damaged();
        // EXIF may follow the pixels. Damage there loses none of them.
        attempt([&] { png_read_end(png_, info_); });

        DecodedPicture picture =
            keeps_16_bits ? from_grey16(std::move(image)) : DecodedPicture{.image = std::move(image)};
        add_metadata(picture);
        return picture;
    }

private:
    /// libpng reports errors by longjmp, so `step` must hold nothing that has a destructor.
    template <class Step>
    bool attempt(const Step& step) {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        step();
        return true;
    }

    void add_metadata(DecodedPicture& picture) const {
        png_bytep bytes = nullptr;
        png_uint_32 count = 0;
        png_charp name = nullptr;
        if (png_get_iCCP(png_, info_, &name, nullptr, &bytes, &count) != 0)
            picture.profile.assign(bytes, bytes + count);
        if (png_get_eXIf_1(png_, info_, &count, &bytes) != 0)
            picture.orientation = exif_orientation({reinterpret_cast<const char*>(bytes), count});
    }

    void choose_layout(bool keeps_16_bits) {
        png_set_expand(png_);
        if (keeps_16_bits) {
            png_set_swap(png_);
        } else {
            png_set_scale_16(png_);
        }
        png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
    }

    [[nodiscard]] std::unexpected<Error> damaged() const { return fail(Code::invalid, "is a damaged PNG: {}", cause_); }

    static void on_read(png_structp png, png_bytep out, std::size_t count) {
        std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
        if (count > rest.size()) png_error(png, "the file is cut off");
        std::memcpy(out, rest.data(), count);
        rest.remove_prefix(count);
    }

    static void on_error(png_structp png, png_const_charp cause) {
        static_cast<PngReader*>(png_get_error_ptr(png))->cause_ = cause;
        png_longjmp(png, 1);
    }

    static void on_warning(png_structp /*png*/, png_const_charp /*cause*/) {}

    std::string_view rest_;
    std::string cause_;
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning);
    png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

Result<DecodedPicture> decode_png(std::string_view file, PictureUse use) {
    return PngReader(file).read(use);
}

Result<std::string> encode_png(const Image& image) {
    constexpr std::array<png_uint_32, 4> formats{PNG_FORMAT_GRAY, PNG_FORMAT_GA, PNG_FORMAT_RGB, PNG_FORMAT_RGBA};
    png_image header{};
    header.version = PNG_IMAGE_VERSION;
    header.width = image.size.width;
    header.height = image.size.height;
    header.format = formats.at(image.channels - 1);

    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
    std::string file(size, '\0');
    if (png_image_write_to_memory(&header, file.data(), &size, 0, image.bytes.data(), 0, nullptr) == 0) {
        return fail(Code::system, "cannot encode a PNG: {}", header.message);
    }
    file.resize(size);
    return file;
}

}  // namespace limn
