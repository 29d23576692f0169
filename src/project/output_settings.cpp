#include "project/output_settings.hpp"

#include <nlohmann/json.hpp>

#include "base/limits.hpp"
#include "formats/json_rewrite.hpp"
#include "project/output_file.hpp"
#include "warp/alignment_file.hpp"

namespace limn::project {
namespace {

std::optional<warp::Warp> migrated_warp(const ShowFolder& show, Report& report, RepairPolicy repair_policy) {
    for (const Path& old_home : {show.session(), show.scene}) {
        auto warp = warp::migrate_calibration(old_home, report);
        if (!warp) continue;
        report.warning(old_home.string() + ": projectorCalibration is used until there is an alignment.json");
        if (repair_policy == RepairPolicy::none) return warp;
        const auto saved = save_alignment(show, show.alignment(), warp->alignment());
        if (!saved) report.warning(saved.error().message);
        return warp;
    }
    return std::nullopt;
}

warp::Warp read_warp(const ShowFolder& show, const Path& source, Report& report, RepairPolicy repair_policy) {
    std::optional<warp::Warp> warp;
    read_saved_with(show, source, repair_policy, report, [&](const Path& file, Report& problems) {
        warp = warp::read_alignment(file, source.parent_path(), problems);
        return warp.has_value();
    });
    if (!warp && source == show.alignment()) warp = migrated_warp(show, report, repair_policy);
    return warp.value_or(warp::Warp());
}

Path refused_outputs(const ShowFolder& show) {
    return show.state_dir() / "refused-outputs.json";
}

}  // namespace

Path alignment_source(const ShowFolder& show, bool has_output_file, const std::string& id, std::size_t index) {
    const Path own = show.alignment_of(id);
    return has_output_file && (index > 0 || path_exists(own)) ? own : show.alignment();
}

Result<> save_alignment(const ShowFolder& show, const Path& file, const warp::Alignment& alignment) {
    const Path folder = file.parent_path();
    const std::string field_name = alignment.field ? warp::field_file_name(*alignment.field) : "";
    if (alignment.field) LIMN_TRY(show.replace(folder / field_name, json::line(warp::field_json(*alignment.field))));
    const std::string old = read_text(file, limits::json_bytes).value_or("");
    LIMN_TRY(save_file(show, file, json::with_comments_of(old, warp::alignment_text(alignment))));
    for (const Path& entry : entries_of(folder)) {
        if (entry.filename().string().starts_with(warp::field_file_prefix) && entry.filename() != field_name)
            LIMN_TRY(show.remove(entry));
    }
    return {};
}

std::optional<std::vector<warp::OutputSpec>> read_output_specs(const ShowFolder& show, Report& report,
                                                               RepairPolicy repair_policy) {
    std::optional<std::vector<warp::OutputSpec>> specs;
    const auto read = [&](const Path& file, Report& problems) {
        if (const Result<> usable = check_outputs_not_refused(show); !usable && file == show.outputs()) {
            problems.error(usable.error().within(file.string()).message);
        } else {
            specs = read_output_file(file, problems);
        }
        return specs.has_value();
    };
    read_saved_with(show, show.outputs(), std::min(repair_policy, RepairPolicy::good_copy), report, read);
    return specs;
}

Result<> check_outputs_not_refused(const ShowFolder& show) {
    if (!are_alike(show.outputs(), refused_outputs(show))) return {};
    return fail(Code::invalid,
                "it was refused for putting two outputs on one display; mend it, or save it again while the show runs");
}

Result<> set_outputs_refused(const ShowFolder& show, bool is_refused) {
    if (is_refused)
        return show.write_state_file(refused_outputs(show), LIMN_TRY(read_file(show.outputs(), limits::json_bytes)));
    std::error_code ignored;
    std::filesystem::remove(refused_outputs(show), ignored);
    return {};
}

OutputSettings read_output_settings(const ShowFolder& show, Report& report, RepairPolicy repair_policy) {
    OperatorState session =
        read_saved(show, show.session(), repair_policy, report, read_session).value_or(OperatorState{});
    const auto listed = read_output_specs(show, report, repair_policy);
    const std::vector<warp::OutputSpec> specs = listed.value_or(std::vector<warp::OutputSpec>(1));
    std::vector<warp::PlacedOutput> outputs;
    for (std::size_t index = 0; index < specs.size(); ++index) {
        const Path source = alignment_source(show, listed.has_value(), specs[index].id, index);
        outputs.push_back({.spec = specs[index],
                           .view = warp::view_of(specs[index], specs),
                           .warp = std::make_shared<warp::Warp>(read_warp(show, source, report, repair_policy)),
                           .slot = index});
    }
    return {.session = std::move(session), .outputs = std::move(outputs), .has_output_file = listed.has_value()};
}

}  // namespace limn::project
