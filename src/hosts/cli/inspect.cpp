#include <set>

#include "engine/dark_causes.hpp"
#include "engine/flash_limit_status.hpp"
#include "engine/plan_loader.hpp"
#include "hosts/cli/commands.hpp"
#include "media/video.hpp"
#include "project/cue_file.hpp"
#include "project/look_folder.hpp"
#include "project/playlist_file.hpp"

namespace limn::hosts {

namespace {

/// Loads every look, and the playlist and the cues that name them.
void check_looks(project::ShowReader& reader, const Path& pack, engine::PlanLoader& loader, Report& report) {
    const project::ShowFolder& show = reader.show();
    const project::LookFolder looks(show);
    std::set<std::string> names;
    names.insert_range(looks.names());
    names.insert_range(project::read_cue_file(show.cues(), report).value_or(show::CueList{}).looks());
    const auto playlist =
        path_exists(show.playlist()) ? project::read_playlist(show.playlist(), report) : show::Playlist{};
    if (!playlist) report.error(playlist.error().message);
    for (const show::Playlist::Entry& entry : playlist.value_or(show::Playlist{}).entries) {
        if (entry) names.insert(entry->look);
        if (!entry) report.error(entry.error().message);
    }
    for (const std::string& name : names) {
        project::ParsedScene parsed = looks.read(name, reader, pack).parsed;
        std::ignore = loader.load(parsed, shadercheck::ShaderValidator::Retry::yes);
        report.append(parsed.report);
    }
}

}  // namespace

Result<> check_show(const ShowFlags& flags) {
    const project::ShowFolder show = LIMN_TRY(flags.locate());
    project::ShowReader reader(show);
    project::ParsedScene parsed = reader.read();
    Report& report = parsed.report;
    const project::OperatorState session = project::read_output_settings(show, report).session;
    for (const state::DarkCause& cause : engine::dark_at_cold_start(show, parsed, session))
        report.warning("the wall will start dark: " + cause.message);
    if (!session.engine.limits_flashes) report.warning(std::string(engine::FlashLimitStatus::off_warning));
    if (parsed.scene) {
        if (const auto device = gpu::Device::open()) {
            engine::PlanLoader loader(**device, {}, media::open_video);
            // Held, so that the looks share what they can with it.
            const auto plan = loader.load(parsed, shadercheck::ShaderValidator::Retry::yes);
            check_looks(reader, parsed.scene->pack_folder, loader, report);
        } else {
            report.error(device.error().within("the shaders cannot be checked").message);
        }
    }
    for (const Problem& problem : report.problems())
        fmt::println(stderr, "{}: {}", name_of(problem.severity), problem.text);
    if (report.failed()) return fail(Code::invalid, "the show has errors");
    fmt::println("ok: {} bindings on {} regions", parsed.scene->bindings.size(), parsed.scene->pack->layers.size());
    return {};
}

Result<> snapshot_show(const ShowFlags& flags, const playout::StillOptions& still, const Path& out) {
    const project::ShowFolder show = LIMN_TRY(flags.locate());
    project::ParsedScene parsed = project::ShowReader(show).read();
    project::OutputSettings output_settings = project::read_output_settings(show, parsed.report);
    show::drop_solos(output_settings.session.knobs);
    const project::OperatorState& session = output_settings.session;
    if (parsed.state == project::ParsedScene::State::whole) {
        for (const state::DarkCause& cause : engine::dark_causes({session.settings, session.knobs, parsed.scene.get()}))
            parsed.report.warning("the wall is dark: " + cause.message);
    }
    const auto device = LIMN_TRY(gpu::Device::open());
    const auto plan = engine::PlanLoader(*device, engine::ValidationOptions::for_stills(), media::open_video)
                          .load(parsed, shadercheck::ShaderValidator::Retry::yes);
    parsed.report.log();
    if (!plan) return fail(Code::invalid, "the show has errors, so no still was made");
    return write_png(out, LIMN_TRY(playout::render_still(*device, *plan, output_settings, still)));
}

Result<> list_displays() {
    Desktop desktop;
    const std::vector<Display> displays = desktop.displays();
    if (displays.empty())
        fmt::println("no displays: shows play offscreen{}", desktop.is_running() ? " until one is switched on" : "");
    for (std::size_t index = 0; index < displays.size(); ++index) {
        const Display& display = displays[index];
        fmt::println("{}  {}  {}x{}{}{}{}", index, printable(display.name), display.pixels.width, display.pixels.height,
                     display.refresh_hz > 0 ? fmt::format("  {:.4g} Hz", display.refresh_hz) : "",
                     display.is_primary ? "  (primary)" : "",
                     display.connector.empty() ? "" : "  at " + printable(display.connector));
    }
    return {};
}

}  // namespace limn::hosts
