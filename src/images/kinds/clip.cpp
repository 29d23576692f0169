// {"clip": PATH} shows a video, a still, or a folder of numbered pictures.

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/sequence_check.hpp"
#include "formats/sequence_clip.hpp"
#include "formats/still.hpp"
#include "gpu/upload.hpp"
#include "images/video_feed.hpp"
#include "scene/keys_json.hpp"
#include "scene/piece_json.hpp"

namespace limn::images {
namespace {

using SharedFeed = std::shared_ptr<render::ImageFeed>;

SharedFeed leave_clip_dark(const render::FeedContext& context, const Error& cause) {
    return context.leave_dark(cause.within(context.input.file.string()));
}

/// Only the texture outlives this call.
Result<SharedFeed> make_still_feed(const render::FeedContext& context) {
    const Result<Image> still = decode_still(*context.file);
    if (!still) return leave_clip_dark(context, still.error());
    auto picture = std::make_shared<gpu::Picture>(
        LIMN_TRY(gpu::Picture::create(context.device, "a still", still->size, WGPUTextureFormat_RGBA8UnormSrgb)));
    LIMN_TRY(gpu::upload_once(context.device, *picture, std::as_bytes(std::span(still->bytes))));
    return std::make_shared<render::TextureFeed>(std::move(picture));
}

Result<std::unique_ptr<Clip>> open_clip(const render::FeedContext& context, MediaKind kind, double fps) {
    if (kind == MediaKind::folder) return open_sequence(context.file, fps);
    if (!context.open_video) return fail(Code::invalid, "this program plays no video");
    return context.open_video(context.file, context.device.adapter().has_bc_textures);
}

Result<SharedFeed> make_video_feed(const render::FeedContext& context, MediaKind kind, double fps) {
    auto clip = open_clip(context, kind, fps);
    if (!clip) return leave_clip_dark(context, clip.error());
    auto video = LIMN_TRY(VideoFeed::create(context, *std::move(clip)));
    if (const Result<> started = video->start(); !started) return leave_clip_dark(context, started.error());
    return video;
}

class ClipSource final : public render::DrawableSource {
public:
    explicit ClipSource(std::optional<double> fps) : fps_(fps) {}

    [[nodiscard]] std::vector<Quota> quotas(const scene::ImageInput& input) const override {
        return {{.what = "different clips",
                 .limit = limits::clips,
                 .item = fmt::format("{} {}", fps(), input.file.string())},
                {.what = "different rates or starts of " + quote(input.file.filename().string()),
                 .limit = limits::clip_rates,
                 .item = fmt::format("{} {} {}", input.rate, input.start_s, input.loops),
                 .scope = input.file}};
    }

    [[nodiscard]] Result<SharedFeed> make_feed(const render::FeedContext& context) const override {
        if (context.file_error != nullptr) return context.leave_dark(*context.file_error);
        const MediaKind kind = media_kind(*context.file, context.input.file);
        if (fps_ && kind != MediaKind::folder) {
            context.warnings.push_back(context.input.file.string() +
                                       ": is no folder of pictures, so fps does nothing; rate sets a video's speed");
        }
        if (kind == MediaKind::folder) {
            for (const Error& fault : check_sequence(*context.file))
                context.warnings.push_back(fault.within(context.input.file.string()).message +
                                           "; that frame is skipped");
        }
        // A still is read once, so any file with the same content can share its texture. A video's decoder goes on
        // reading its own file, which it keeps alive.
        const bool is_still = kind == MediaKind::still;
        const std::string key =
            is_still ? "still " + context.file->id() : fmt::format("video {} {}", fmt::ptr(context.file.get()), fps());
        const auto make = [&] { return is_still ? make_still_feed(context) : make_video_feed(context, kind, fps()); };
        return context.shared<render::ImageFeed>(key, make).transform_error(
            [&](const Error& error) { return error.within(context.input.file.string()); });
    }

private:
    [[nodiscard]] double fps() const { return fps_.value_or(30); }

    std::optional<double> fps_;
};

double read_clip_volume(const json::Node& sound, double rate) {
    double volume = 0;
    if (sound.is_number()) {
        volume = scene::read_volume(sound);
    } else if (sound.is_bool()) {
        volume = sound.number_or_bool();
    } else if (sound.is_set()) {
        sound.expected("true, false or a volume");
    }
    if (volume == 0 || rate == 1) return volume;
    sound.warning("plays only at a rate of 1, so this clip is silent");
    return 0;
}

std::optional<scene::ImageInput> read_clip(const json::Node& node, const scene::ImageContext& context) {
    scene::refuse_other_keys(node, {"clip", "placement", "rate", "fit", "fps", "start", "loop", "sound"});
    const double rate = node["rate"].number(1);
    const auto fps = node["fps"].is_set() ? std::optional(node["fps"].number_in(0.001, 1000)) : std::nullopt;
    const auto placement = scene::read_image_placement(node["placement"]);
    return scene::ImageInput{.source = std::make_shared<ClipSource>(fps),
                             .placement = placement,
                             .fit = scene::read_image_fit(node["fit"], placement),
                             .file = scene::read_media_path(node["clip"], context),
                             .rate = rate,
                             .start_s = node["start"].is_set() ? scene::read_time(node["start"]) : 0,
                             .loops = node["loop"].boolean(true),
                             .volume = read_clip_volume(node["sound"], rate)};
}

}  // namespace

scene::ImageKind clip_kind() {
    return {.key = "clip", .example = R"({"clip": "media/a.mov"})", .read = read_clip};
}

}  // namespace limn::images
