// {"text": STRING} shows white lettering on transparency, as large as fits.

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "gpu/upload.hpp"
#include "render/image_feed.hpp"
#include "text/raster.hpp"

namespace limn::images {
namespace {

constexpr std::size_t max_texts = 256;
/// The new columns in each row of a folded picture. See ImageFeed::Frame::is_coverage.
constexpr int fold_px = limits::side_px - 1;

struct TextFeed final : render::ImageFeed {
    Frame draw(gpu::Commands& /*commands*/, gpu::UniformStream& /*uniforms*/, const Playhead& /*playhead*/) override {
        return {.picture = picture ? &*picture : nullptr, .size = size, .is_coverage = true};
    }
    [[nodiscard]] Motion motion() const override { return Motion::none; }

    /// None if the text has no ink.
    std::optional<gpu::Picture> picture;
    Size size;
    /// It is held so that other texts in this font need not read the file again. Null for the bundled one.
    std::shared_ptr<const text::Font> font;
    /// Each binding that shares this feed repeats them.
    std::optional<Error> font_fault;
    std::u32string missing;
};

/// The longest strip of this height that one texture holds when it is folded.
Size longest_strip(int height) {
    return {limits::side_px / height * fold_px, height};
}

/// The box for text that scrolls: `height` high if one texture holds that much of it, and else as high as one does.
Size strip_for(const text::Box& ink, int height) {
    while (height > 1 && longest_strip(height).width < height * ink.width() / ink.height()) --height;
    return longest_strip(height);
}

Image folded(Image strip) {
    const auto [width, height] = strip.size;
    if (width <= limits::side_px) return strip;
    const int rows = (width + fold_px - 1) / fold_px;
    Image picture = Image::blank({limits::side_px, rows * height}, 1);
    for (int row = 0; row < rows; ++row) {
        const int x = row * fold_px;
        for (int y = 0; y < height; ++y)
            std::copy_n(strip.at(x, y), std::min(limits::side_px, width - x), picture.at(0, (row * height) + y));
    }
    return picture;
}

class TextSource final : public render::DrawableSource {
public:
    TextSource(std::string utf8, text::Align align) : utf8_(std::move(utf8)), align_(align) {}

    [[nodiscard]] std::vector<Quota> quotas(const scene::ImageInput& input) const override {
        return {{.what = "texts of different settings or sizes",
                 .limit = max_texts,
                 .item = key_for(input, input.file.string())}};
    }

    [[nodiscard]] Result<std::shared_ptr<render::ImageFeed>> make_feed(
        const render::FeedContext& context) const override {
        const std::string key = key_for(context.input, context.file ? context.file->id() : "");
        auto feed = LIMN_TRY(context.shared<TextFeed>(key, [&] { return make_text_feed(context); }));
        const std::string path = context.input.file.string();
        const auto warn_of_font = [&](const Error& fault) {
            context.warnings.push_back(fault.message + "; the bundled font stands in");
        };
        if (context.file_error != nullptr) warn_of_font(*context.file_error);
        if (feed->font_fault) warn_of_font(feed->font_fault->within(path));
        if (!feed->missing.empty()) {
            const std::string lacks =
                feed->font ? path + ": this font and the bundled one lack" : "the bundled font lacks";
            context.warnings.push_back(fmt::format("{} {}, which the text leaves out; choose another font", lacks,
                                                   text::name_characters(feed->missing)));
        }
        return feed;
    }

    [[nodiscard]] Problem::Kind warning_kind() const override { return Problem::Kind::other; }

private:
    /// Images with the same key have the same pixels. `font` tells one font from another.
    [[nodiscard]] std::string key_for(const scene::ImageInput& input, std::string_view font) const {
        return fmt::format("{}x{} {} {:?} {}", input.scrolls ? 0 : input.size.width, input.size.height,
                           std::to_underlying(align_), font, utf8_);
    }

    /// Gives `feed` its font only if that font can set the text.
    [[nodiscard]] Result<text::Layout> lay_out_in_file(const render::FeedContext& context, TextFeed& feed) const {
        const auto read = [&]() -> Result<std::shared_ptr<text::Font>> {
            text::Font font = LIMN_TRY(text::Font::read(*context.file));
            return std::make_shared<text::Font>(std::move(font));
        };
        const auto font = LIMN_TRY(context.shared<text::Font>(context.file->id(), read));
        Result<text::Layout> layout = text::lay_out(utf8_, *font, {.align = align_});
        if (layout) feed.font = font;
        return layout;
    }

    [[nodiscard]] Result<text::Layout> lay_out(const render::FeedContext& context, TextFeed& feed) const {
        if (context.file) {
            Result<text::Layout> layout = lay_out_in_file(context, feed);
            if (layout) return layout;
            feed.font_fault = layout.error();
        }
        return text::lay_out(utf8_, text::Font::bundled(), {.align = align_});
    }

    [[nodiscard]] Result<std::shared_ptr<TextFeed>> make_text_feed(const render::FeedContext& context) const {
        auto feed = std::make_shared<TextFeed>();
        const text::Layout layout = LIMN_TRY(lay_out(context, *feed));
        feed->missing = layout.missing;
        if (layout.glyphs.empty()) return feed;

        const scene::ImageInput& input = context.input;
        const Size box = input.scrolls ? strip_for(layout.ink, input.size.height) : input.size;
        Image coverage = LIMN_TRY(text::rasterize_to_fit(layout, box));
        feed->size = coverage.size;
        const Image texels = folded(std::move(coverage));
        gpu::Picture picture =
            LIMN_TRY(gpu::Picture::create(context.device, "a text", texels.size, WGPUTextureFormat_R8Unorm));
        LIMN_TRY(gpu::upload_once(context.device, picture, std::as_bytes(std::span(texels.bytes))));
        feed->picture = std::move(picture);
        return feed;
    }

    std::string utf8_;
    text::Align align_;
};

std::optional<scene::ImageInput> read_text(const json::Node& node, const scene::ImageContext& context) {
    scene::refuse_other_keys(node, {"text", "font", "align", "placement"});
    std::string utf8 = node["text"].string();
    if (const std::size_t count = text::count_characters(utf8); count > text::max_characters) {
        node["text"].error(fmt::format("has {} characters, over the limit of {}", count, text::max_characters));
        return std::nullopt;
    }
    text::Align align = text::Align::center;
    if (node["align"].is_set())
        align = node["align"].choice<text::Align>("alignment", Names<3>{"left", "center", "right"}).value_or(align);
    return scene::ImageInput{.source = std::make_shared<TextSource>(std::move(utf8), align),
                             .placement = scene::read_image_placement(node["placement"]),
                             .fit = scene::ImageInput::Fit::contain,
                             .alignment = text::share_at_left(align),
                             .file = node["font"].is_set() ? scene::read_media_path(node["font"], context) : Path()};
}

}  // namespace

scene::ImageKind text_kind() {
    return {.key = "text", .example = R"({"text": "Hello"})", .read = read_text};
}

}  // namespace limn::images
