#include "project/output_settings.hpp"

#include <nlohmann/json.hpp>

#include "base/limits.hpp"
#include "formats/json_rewrite.hpp"
#include "warp/alignment_file.hpp"

namespace limn::project {
namespace {

std::optional<warp::Warp> migrated_warp(const ShowFolder& show, Report& report, RepairPolicy repair_policy) {
    for (const Path& old_home : {show.session(), show.scene}) {
        auto warp = warp::migrate_calibration(old_home, report);
        if (!warp) continue;
        report.warning(old_home.string() + ": projectorCalibration is used until there is an alignment.json");
        if (repair_policy == RepairPolicy::none) return warp;
        const auto saved = save_alignment(show, warp->alignment());
        if (!saved) report.warning(saved.error().message);
        return warp;
    }
    return std::nullopt;
}

}  // namespace

Result<> save_alignment(const ShowFolder& show, const warp::Alignment& alignment) {
    const std::string field_name = alignment.field ? warp::field_file_name(*alignment.field) : "";
    if (alignment.field)
        LIMN_TRY(show.replace(show.root() / field_name, json::line(warp::field_json(*alignment.field))));
    const std::string old = read_text(show.alignment(), limits::json_bytes).value_or("");
    LIMN_TRY(save_file(show, show.alignment(), json::with_comments_of(old, warp::alignment_text(alignment))));
    for (const Path& file : entries_of(show.root())) {
        if (file.filename().string().starts_with(warp::field_file_prefix) && file.filename() != field_name)
            LIMN_TRY(show.remove(file));
    }
    return {};
}

OutputSettings read_output_settings(const ShowFolder& show, Report& report, RepairPolicy repair_policy) {
    OperatorState session =
        read_saved(show, show.session(), repair_policy, report, read_session).value_or(OperatorState{});
    std::optional<warp::Warp> warp;
    read_saved_with(show, show.alignment(), repair_policy, report, [&](const Path& file, Report& problems) {
        warp = warp::read_alignment(file, show.root(), problems);
        return warp.has_value();
    });
    if (!warp) warp = migrated_warp(show, report, repair_policy);
    return {.session = std::move(session), .warp = warp.value_or(warp::Warp())};
}

}  // namespace limn::project
