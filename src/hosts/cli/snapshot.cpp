#include <cmath>

#include "engine/dark_causes.hpp"
#include "engine/plan_loader.hpp"
#include "hosts/cli/commands.hpp"
#include "media/sound_file.hpp"
#include "media/video.hpp"
#include "platform/log.hpp"
#include "playout/sheet_layout.hpp"
#include "project/keep_out_file.hpp"
#include "project/look_folder.hpp"
#include "project/soundtrack_cache.hpp"

namespace limn::hosts {
namespace {

constexpr int usual_sheet_frames = 12;
constexpr int max_sheet_frames = 100;

bool has_extension(const Path& file, std::initializer_list<std::string_view> extensions) {
    return std::ranges::contains(extensions, in_lower_case(file.extension().string()));
}

Result<> write_png_or_jpeg(const Path& file, const Image& picture) {
    if (has_extension(file, {".jpg", ".jpeg"})) return write_file(file, LIMN_TRY(encode_jpeg(picture)));
    return write_png(file, picture);
}

Result<> check_snapshot_flags(const SnapshotFlags& flags, const Path& out) {
    if (flags.is_sheet && flags.frames.value_or(0) > max_sheet_frames)
        return fail(Code::too_large, "a sheet holds {} frames at most", max_sheet_frames);
    if (flags.fps && !flags.frames && !flags.is_sheet)
        return fail(Code::invalid, "--fps is for a series of stills; add --frames or --sheet");
    if (flags.frames && !flags.is_sheet &&
        has_extension(out, {".png", ".jpg", ".jpeg", ".gif", ".mp4", ".mov", ".webm"}))
        return fail(Code::invalid, "{}: --frames writes a folder of PNGs; name a folder, or add --sheet", out.string());
    if (flags.is_sheet && has_extension(out, {".pdf"}))
        return fail(Code::invalid, "{}: a sheet is a PNG or a JPEG", out.string());
    return {};
}

Result<> check_is_no_input(const Path& out, const project::ShowFolder& show, const scene::Scene& scene) {
    std::vector<Path> inputs{show.keep_out()};
    for (const surface::MapFile* map : scene.pack->map_files()) inputs.emplace_back(map->origin);
    for (const surface::Layer& layer : scene.pack->layers) inputs.push_back(scene.pack_folder / layer.mask_path);
    for (const auto& [path, media] : scene.media) inputs.push_back(path);
    std::error_code absent;
    if (std::ranges::none_of(inputs,
                             [&](const Path& input) { return std::filesystem::equivalent(input, out, absent); }))
        return {};
    return fail(Code::invalid, "{}: is one of the show's own files, so it was not written over", out.string());
}

/// The scene file or, with a name, that saved look and its overrides.
project::ParsedScene read_scene_or_look(const project::ShowFolder& show, const std::optional<std::string>& name,
                                        Knobs& knobs) {
    project::ShowReader reader(show);
    reader.set_sound_loader(project::soundtrack_loader(media::open_sound, project::CacheAccess::read_only));
    project::ParsedScene parsed = reader.read();
    if (!name || !parsed.scene) return parsed;
    auto look = project::LookFolder(show).read(*name, reader, parsed.scene->pack_folder);
    knobs.overrides = std::move(look.overrides);
    return std::move(look.parsed);
}

Result<> write_series(playout::StillRenderer& renderer, const SnapshotFlags& flags, int count, const Path& folder) {
    const std::size_t digits = std::max<std::size_t>(std::to_string(count - 1).size(), 4);
    const auto file_of = [&](int index) { return folder / fmt::format("frame_{:0{}}.png", index, digits); };
    for (int index = 0; index < count; ++index) {
        const Image still = LIMN_TRY(renderer.render(flags.seconds + (index / flags.fps.value_or(30))));
        LIMN_TRY(write_png(file_of(index), still));
    }
    if (path_exists(file_of(count)))
        log::warning(file_of(count).string() +
                     ": is left from a longer series, like any after it; remove them before you make a video");
    return {};
}

/// Each frame is of the size that the flags give, or else small enough for the sheet to fit a large screen.
Result<> write_sheet(playout::StillRenderer& renderer, const SnapshotFlags& flags, const Path& file) {
    constexpr int usual_width_px = 2560;
    const int count = flags.frames.value_or(usual_sheet_frames);
    const int columns = playout::sheet_columns(count);
    std::vector<Image> frames;
    std::vector<std::string> captions;
    for (int index = 0; index < count; ++index) {
        const double seconds = flags.seconds + (index / flags.fps.value_or(1));
        Image still = LIMN_TRY(renderer.render(seconds));
        const Size size = flags.still.size.value_or(narrowed_to(still.size, usual_width_px / columns));
        if (const auto fits = check_size(size.width * columns, size.height * columns); !fits)
            return fail(Code::too_large, "the sheet would be too large, so give a smaller --size: {}",
                        fits.error().message);
        frames.push_back(resized(std::move(still), size));
        captions.push_back(fmt::format("{:g} s", std::round(100 * seconds) / 100));
    }
    return write_png_or_jpeg(file, playout::lay_out_sheet(frames, captions, flags.title));
}

}  // namespace

Result<> snapshot_show(const ShowFlags& flags, const SnapshotFlags& snapshot, const Path& out) {
    LIMN_TRY(check_snapshot_flags(snapshot, out));
    const project::ShowFolder show = LIMN_TRY(flags.locate());
    Report of_settings;
    project::OutputSettings settings = project::read_output_settings(show, of_settings);
    project::ParsedScene parsed = read_scene_or_look(show, snapshot.look, settings.session.knobs);
    Report& report = parsed.report;
    report.append(of_settings);
    show::drop_solos(settings.session.knobs);
    auto keep_out = project::read_keep_out(show, project::RepairPolicy::none, report);
    std::optional<std::string> keep_out_fault;
    if (!keep_out) {
        keep_out_fault = keep_out.error().message;
        keep_out = Image{.size = {1, 1}, .bytes = {255}};
    }
    if (parsed.state == project::ParsedScene::State::whole) {
        for (const state::DarkCause& cause : engine::dark_causes({.settings = settings.session.settings,
                                                                  .knobs = settings.session.knobs,
                                                                  .scene = parsed.scene.get(),
                                                                  .keep_out_fault = keep_out_fault}))
            report.warning("the wall is dark: " + cause.message);
        if (const surface::Pack& pack = *parsed.scene->pack; snapshot.still.ambient) {
            if (pack.photo) report.append(pack.photo->report());
            if (pack.photo_image() == nullptr) report.warning("the pack has no photo, so the light is shown alone");
        }
    }
    const auto device = LIMN_TRY(gpu::Device::open());
    const auto plan = engine::PlanLoader(*device, engine::ValidationOptions::for_stills(), media::open_video)
                          .load(parsed, shadercheck::ShaderValidator::Retry::yes);
    report.log();
    if (!plan) return fail(Code::invalid, "the show has errors, so no still was made");
    LIMN_TRY(check_is_no_input(out, show, *plan->scene));

    auto renderer = LIMN_TRY(playout::StillRenderer::create(*device, *plan, settings, *keep_out, snapshot.still));
    if (snapshot.is_sheet) return write_sheet(renderer, snapshot, out);
    if (snapshot.frames) return write_series(renderer, snapshot, *snapshot.frames, out);
    return write_png_or_jpeg(out, LIMN_TRY(renderer.render(snapshot.seconds)));
}

}  // namespace limn::hosts
