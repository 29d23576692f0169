#include <cmath>

#include "engine/dark_causes.hpp"
#include "engine/plan_loader.hpp"
#include "hosts/cli/commands.hpp"
#include "media/video.hpp"
#include "playout/sheet_layout.hpp"
#include "project/keep_out_file.hpp"

namespace limn::hosts {
namespace {

constexpr int usual_sheet_frames = 12;
constexpr int max_sheet_frames = 100;

Result<> write_series(playout::StillRenderer& renderer, const SnapshotFlags& flags, int count, const Path& folder) {
    const std::size_t digits = std::max<std::size_t>(std::to_string(count - 1).size(), 4);
    for (int index = 0; index < count; ++index) {
        const Image still = LIMN_TRY(renderer.render(flags.seconds + (index / flags.fps.value_or(30))));
        LIMN_TRY(write_png(folder / fmt::format("frame_{:0{}}.png", index, digits), still));
    }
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
    const Image sheet = playout::lay_out_sheet(frames, captions, flags.title);
    const std::string extension = in_lower_case(file.extension().string());
    if (extension == ".jpg" || extension == ".jpeg") return write_file(file, LIMN_TRY(encode_jpeg(sheet)));
    return write_png(file, sheet);
}

}  // namespace

Result<> snapshot_show(const ShowFlags& flags, const SnapshotFlags& snapshot, const Path& out) {
    if (snapshot.is_sheet && snapshot.frames.value_or(0) > max_sheet_frames)
        return fail(Code::too_large, "a sheet holds {} frames at most", max_sheet_frames);
    if (snapshot.fps && !snapshot.frames && !snapshot.is_sheet)
        return fail(Code::invalid, "--fps is for a series of stills; add --frames or --sheet");

    const project::ShowFolder show = LIMN_TRY(flags.locate());
    project::ParsedScene parsed = project::ShowReader(show).read();
    Report& report = parsed.report;
    project::OutputSettings settings = project::read_output_settings(show, report);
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
        if (const auto& photo = parsed.scene->pack->photo; snapshot.still.ambient) {
            if (photo) report.append(photo->report());
            if (!photo || photo->image() == nullptr)
                report.warning("the pack has no photo, so the light is shown alone");
        }
    }
    const auto device = LIMN_TRY(gpu::Device::open());
    const auto plan = engine::PlanLoader(*device, engine::ValidationOptions::for_stills(), media::open_video)
                          .load(parsed, shadercheck::ShaderValidator::Retry::yes);
    report.log();
    if (!plan) return fail(Code::invalid, "the show has errors, so no still was made");

    auto renderer = LIMN_TRY(playout::StillRenderer::create(*device, *plan, settings, *keep_out, snapshot.still));
    if (snapshot.is_sheet) return write_sheet(renderer, snapshot, out);
    if (snapshot.frames) return write_series(renderer, snapshot, *snapshot.frames, out);
    return write_png(out, LIMN_TRY(renderer.render(snapshot.seconds)));
}

}  // namespace limn::hosts
