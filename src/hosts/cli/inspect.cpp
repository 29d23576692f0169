#include <set>

#include "engine/dark_causes.hpp"
#include "engine/flash_limit_status.hpp"
#include "engine/plan_loader.hpp"
#include "hosts/cli/check_outputs.hpp"
#include "hosts/cli/commands.hpp"
#include "media/sound_file.hpp"
#include "media/video.hpp"
#include "project/cue_file.hpp"
#include "project/fixture_file.hpp"
#include "project/fixture_samples.hpp"
#include "project/keep_out_file.hpp"
#include "project/look_folder.hpp"
#include "project/playlist_file.hpp"
#include "project/projector_file.hpp"
#include "project/soundtrack_cache.hpp"
#include "surface/depth_map.hpp"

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
    const show::Playlist listed = playlist.value_or(show::Playlist{});
    names.insert_range(listed.looks());
    for (const Error& error : listed.errors()) report.error(error.message);
    for (const Error& error : project::missing_lengths(listed, show.playlist(), looks)) report.error(error.message);
    for (const std::string& name : names) {
        project::ParsedScene parsed = looks.read(name, reader, pack).parsed;
        std::ignore = loader.load(parsed, shadercheck::ShaderValidator::Retry::yes);
        report.append(parsed.report);
    }
}

/// Gives the universes that a desk is heard on, unless the file does not load.
std::optional<std::vector<int>> check_fixtures(const project::ShowFolder& show, const project::ParsedScene& parsed,
                                               Report& report) {
    if (!path_exists(show.fixtures())) return std::vector<int>();
    const auto file = project::read_fixture_file(show.fixtures(), report);
    if (!file) return std::nullopt;
    if (parsed.scene && parsed.scene->pack)
        std::ignore = project::sample_points_of(file->fixtures, *parsed.scene, report);
    return file->receive.value_or(dmx::Reception{}).universes;
}

void check_desk_is_heard(const project::ShowFolder& show, const project::ParsedScene& parsed,
                         std::span<const int> received, Report& report) {
    const auto check = [&](const Control& control, const Path& file) {
        const int universe = control.channel;
        if (control.kind != Control::Kind::dmx || std::ranges::contains(received, universe)) return;
        if (universe == Control::any && !received.empty()) return;
        report.warning(
            fmt::format("{}: DMX {} is never heard, since `receive` in fixtures.json does not list its universe",
                        file.string(), control.label()));
    };
    Report told_elsewhere;
    const show::CueList list = project::read_cue_file(show.cues(), told_elsewhere).value_or(show::CueList{});
    for (const show::Cue& cue : list.cues) check(cue.control, show.cues());
    if (parsed.scene)
        parsed.scene->each_driver_part([&](const scene::Driver& driver) { check(driver.control, show.scene); });
}

/// A show decodes a map only if it needs it, but the next effect that is chosen may.
void check_surface_maps(const surface::Pack& pack, Report& report) {
    if (pack.photo) report.append(pack.photo->report());
    if (pack.depth) std::ignore = surface::depth_map(pack, report);
}

}  // namespace

Result<> check_show(const ShowFlags& flags) {
    const project::ShowFolder show = LIMN_TRY(flags.locate());
    project::ShowReader reader(show);
    reader.set_sound_loader(project::soundtrack_loader(media::open_sound));
    project::ParsedScene parsed = reader.read();
    Report& report = parsed.report;
    const project::OperatorState session = check_output_settings(show, report);
    for (const state::DarkCause& cause : engine::dark_at_cold_start(show, parsed, session))
        report.warning("the wall will start dark: " + cause.message);
    if (!session.engine.limits_flashes) report.warning(std::string(engine::FlashLimitStatus::off_warning));
    if (const auto keep_out = project::read_keep_out(show, project::RepairPolicy::none, report); !keep_out)
        report.error(keep_out.error().message + "; the outputs stay dark until it is mended or removed");
    std::ignore = project::read_projector_file(show.projectors(), report);
    if (const auto received = check_fixtures(show, parsed, report))
        check_desk_is_heard(show, parsed, *received, report);
    if (parsed.scene && parsed.scene->pack) check_surface_maps(*parsed.scene->pack, report);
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
