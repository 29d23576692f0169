#include "engine/store/venue.hpp"

#include "warp/alignment_file.hpp"

namespace limn::engine {
namespace {

std::optional<warp::Warp> migrated_warp(const ShowFolder& show, Report& report, Upkeep upkeep) {
    for (const Path& old_home : {show.session(), show.scene}) {
        auto warp = warp::migrate_calibration(old_home, report);
        if (!warp) continue;
        report.warning(old_home.string() + ": projectorCalibration is used until there is an alignment.json");
        if (upkeep == Upkeep::none) return warp;
        const auto saved = save_file(show, show.alignment(), warp::alignment_text(warp->alignment()));
        if (!saved) report.warning(saved.error().message);
        return warp;
    }
    return std::nullopt;
}

}  // namespace

bool Venue::drop_solos() {
    std::size_t dropped = 0;
    for (auto& [binding, values] : session.knobs.overrides) dropped += values.erase(std::string(scene::Knobs::solo));
    std::erase_if(session.knobs.overrides, [](const auto& entry) { return entry.second.empty(); });
    return dropped > 0;
}

Venue read_venue(const ShowFolder& show, Report& report, Upkeep upkeep) {
    Session session = read_saved(show, show.session(), upkeep, report, read_session).value_or(Session{});
    auto warp = read_saved(show, show.alignment(), upkeep, report, warp::read_alignment);
    if (!warp) warp = migrated_warp(show, report, upkeep);
    return {.session = std::move(session), .warp = warp.value_or(warp::Warp())};
}

}  // namespace limn::engine
