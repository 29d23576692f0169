#include <set>

#include "engine/autopilot/cue_list.hpp"
#include "engine/autopilot/look_shelf.hpp"
#include "engine/autopilot/playlist.hpp"
#include "engine/design/plan_loader.hpp"
#include "hosts/cli/commands.hpp"
#include "media/video.hpp"

namespace limn::hosts {

namespace {

/// Loads every look, and the playlist and the cues that name them.
void check_looks(engine::ShowReader& reader, const Path& pack, engine::PlanLoader& loader, Report& report) {
    const engine::ShowFolder& show = reader.show();
    const engine::LookShelf shelf(show);
    std::set<std::string> names;
    names.insert_range(shelf.names());
    names.insert_range(engine::CueList::read(show.cues(), report).value_or(engine::CueList{}).looks());
    const auto playlist =
        path_exists(show.playlist()) ? engine::Playlist::read(show.playlist(), report) : engine::Playlist{};
    if (!playlist) report.error(playlist.error().message);
    for (const engine::Playlist::Entry& entry : playlist.value_or(engine::Playlist{}).entries) {
        if (entry) names.insert(entry->look);
        if (!entry) report.error(entry.error().message);
    }
    for (const std::string& name : names) {
        engine::ParsedScene reading = shelf.read(name, reader, pack);
        std::ignore = loader.load(reading, shadercheck::ShaderValidator::Retry::yes);
        report.append(reading.report);
    }
}

}  // namespace

Result<> check_show(const ShowFlags& flags) {
    const engine::ShowFolder show = LIMN_TRY(flags.locate());
    engine::ShowReader reader(show);
    engine::ParsedScene reading = reader.read();
    Report& report = reading.report;
    std::ignore = engine::read_output_settings(show, report);
    if (reading.scene) {
        if (const auto device = gpu::Device::open()) {
            engine::PlanLoader loader(**device, {}, media::open_video);
            // Held, so that the looks share what they can with it.
            const auto plan = loader.load(reading, shadercheck::ShaderValidator::Retry::yes);
            check_looks(reader, reading.scene->pack_folder, loader, report);
        } else {
            report.error(device.error().within("the shaders cannot be checked").message);
        }
    }
    for (const Problem& problem : report.problems())
        fmt::println(stderr, "{}: {}", name_of(problem.severity), problem.text);
    if (report.failed()) return fail(Code::invalid, "the show has errors");
    fmt::println("ok: {} bindings on {} regions", reading.scene->bindings.size(), reading.scene->pack->layers.size());
    return {};
}

Result<> snapshot_show(const ShowFlags& flags, const engine::StillOptions& still, const Path& out) {
    const engine::ShowFolder show = LIMN_TRY(flags.locate());
    engine::ParsedScene reading = engine::ShowReader(show).read();
    engine::OutputSettings output_settings = engine::read_output_settings(show, reading.report);
    output_settings.drop_solos();
    const auto device = LIMN_TRY(gpu::Device::open());
    const auto plan = engine::PlanLoader(*device, engine::ValidationOptions::for_stills(), media::open_video)
                          .load(reading, shadercheck::ShaderValidator::Retry::yes);
    reading.report.log();
    if (!plan) return fail(Code::invalid, "the show has errors, so no still was made");
    return write_png(out, LIMN_TRY(engine::render_still(*device, *plan, output_settings, still)));
}

Result<> list_displays() {
    const std::vector<Display> displays = Desktop().displays();
    if (displays.empty()) fmt::println("no displays: shows play offscreen");
    for (std::size_t index = 0; index < displays.size(); ++index) {
        const Display& display = displays[index];
        fmt::println("{}  {}  {}x{}{}{}", index, printable(display.name), display.pixels.width, display.pixels.height,
                     display.refresh_hz > 0 ? fmt::format("  {:.4g} Hz", display.refresh_hz) : "",
                     display.is_primary ? "  (primary)" : "");
    }
    return {};
}

}  // namespace limn::hosts
