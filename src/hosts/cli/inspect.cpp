#include "engine/design/plan_loader.hpp"
#include "hosts/cli/commands.hpp"

namespace limn::hosts {

Result<> check_show(const ShowFlags& flags) {
    const engine::ShowFolder show = LIMN_TRY(flags.locate());
    engine::Reading reading = engine::ShowReader(show).read();
    Report& report = reading.report;
    std::ignore = engine::read_venue(show, report);
    if (reading.scene) {
        if (const auto device = gpu::Device::open()) {
            std::ignore = engine::PlanLoader(**device, {}).load(reading, engine::Vetter::Retry::yes);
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
    engine::Reading reading = engine::ShowReader(show).read();
    engine::Venue venue = engine::read_venue(show, reading.report);
    venue.drop_solos();
    const auto device = LIMN_TRY(gpu::Device::open());
    const auto plan =
        engine::PlanLoader(*device, engine::VetOptions::for_stills()).load(reading, engine::Vetter::Retry::yes);
    reading.report.log();
    if (!plan) return fail(Code::invalid, "the show has errors, so no still was made");
    return write_png(out, LIMN_TRY(engine::render_still(*device, *plan, venue, still)));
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
