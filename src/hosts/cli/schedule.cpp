#include "engine/engine.hpp"
#include "hosts/cli/commands.hpp"
#include "media/sound_file.hpp"
#include "project/soundtrack_cache.hpp"
#include "show/day_plan.hpp"

namespace limn::hosts {
namespace {

std::string event_text(const show::PlanEvent& event) {
    if (event.look.empty()) return std::string(show::PlanEvent::kind_names[std::to_underlying(event.kind)]);
    const std::int64_t seconds = std::llround(event.length_s);
    return fmt::format("play {} ({}:{:02})", printable(event.look), seconds / 60, seconds % 60);
}

}  // namespace

Result<> print_schedule(const ShowFlags& flags, const std::optional<Path>& playlist, std::optional<show::Day> day) {
    const project::ShowFolder folder = LIMN_TRY(flags.locate());
    project::ShowReader reader(folder);
    reader.set_sound_loader(project::soundtrack_loader(media::open_sound));
    const project::ParsedScene file = reader.read();
    const Path pack = file.scene ? file.scene->pack_folder : Path();
    const show::ArmedPlaylist armed =
        LIMN_TRY(engine::freeze_playlist(reader, playlist.value_or(folder.playlist()), pack).value);

    const show::TimeZone zone = engine::machine_time_zone();
    const show::DayPlan plan =
        show::plan_day(armed, day ? *day : armed.playlist.calendar.evening_from(unix_ms() / 1000, zone), zone);
    if (!day) fmt::println(stderr, "note: This is the plan for {}.", show::date_text(plan.day));
    for (const show::PlanEvent& event : plan.events) {
        if (event.kind != show::PlanEvent::Kind::skipped)
            fmt::println("{}  {}", zone.clock_text(event.at), event_text(event));
    }
    // On a terminal the notes come after the events.
    std::fflush(stdout);
    for (const show::PlanEvent& event : plan.events) {
        if (event.kind != show::PlanEvent::Kind::skipped) continue;
        fmt::println(stderr, "note: {} is left out at {}, since {}.", quote(event.look), zone.clock_text(event.at),
                     event.note);
    }
    if (const auto& place = armed.playlist.calendar.place) {
        fmt::println(stderr, "note: The place is {:g} degrees {}, {:g} degrees {}.", std::abs(place->latitude),
                     place->latitude < 0 ? "south" : "north", std::abs(place->longitude),
                     place->longitude < 0 ? "west" : "east");
    }
    for (const std::string& note : plan.notes) fmt::println(stderr, "note: {}", note);
    for (std::size_t line = 0; line < armed.playlist.schedule.size(); ++line) {
        if (!armed.scheduled_look(line)) return fail(Code::invalid, "the schedule has lines that cannot play");
    }
    return {};
}

}  // namespace limn::hosts
