#include "engine/venue.hpp"

#include "engine/session_file.hpp"
#include "warp/alignment_file.hpp"

namespace limn::engine {
namespace {

template <class Read>
auto read_or_warn(const Path& file, Report& report, const Read& read) -> decltype(read(file, report)) {
    if (!path_exists(file)) return std::nullopt;
    Report problems;
    auto content = read(file, problems);
    report.append(problems, Severity::warning);
    if (!content) report.warning(file.string() + ": is ignored");
    return content;
}

}  // namespace

Venue read_venue(const ShowFolder& show, Report& report) {
    Venue venue{.knobs = read_or_warn(show.session(), report, read_session).value_or(scene::Knobs{})};
    auto warp = read_or_warn(show.alignment(), report, warp::read_alignment);
    for (const Path& old_home : {show.session(), show.scene}) {
        if (warp) break;
        warp = warp::migrate_calibration(old_home, report);
        venue.is_migrated = warp.has_value();
        if (warp) report.warning(old_home.string() + ": projectorCalibration is used until there is an alignment.json");
    }
    venue.warp = warp.value_or(warp::Warp());
    return venue;
}

Result<> save_migration(const ShowFolder& show, const warp::Warp& warp) {
    LIMN_TRY(show.keep_in_history(show.alignment()));
    return write_file(show.alignment(), warp::alignment_text(warp.alignment()));
}

}  // namespace limn::engine
