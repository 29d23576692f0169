#include "hosts/prep/pack_commands.hpp"

#include <fmt/ranges.h>

#include <map>

#include "base/text.hpp"
#include "platform/log.hpp"
#include "prep/output_picture.hpp"
#include "prep/pack/depth_file.hpp"
#include "prep/pack/overview.hpp"
#include "prep/pack/reframe.hpp"
#include "prep/progress.hpp"
#include "project/show_folder.hpp"

namespace limn::hosts {
namespace {

using Json = nlohmann::json;

/// A failure is only a warning, since the pack does not need these pictures.
void write_picture(const Path& file, const cv::Mat& picture) {
    if (const auto written = prep::write_output_beside(file, picture); !written) log::warning(written.error().message);
}

/// Design's selections, and those of all files but its own.
std::vector<prep::Selection> distinct_selections(const PackUsers& users) {
    std::vector<prep::Selection> selections = users.in_design;
    std::ranges::copy_if(users.in_files, std::back_inserter(selections),
                         [&](const prep::Selection& one) { return one.file != users.design_file; });
    return selections;
}

/// Gives the protocol's `regrouped`.
Json regroup_files(const PackUsers& users, const project::GroupsById& groups, bool is_dry_run) {
    Json regrouped = Json::array();
    for (const prep::Selection& selection : distinct_selections(users)) {
        if (selection.key != "id" || !groups.contains(selection.value)) continue;
        const Result<> done =
            is_dry_run || selection.file.empty() ? Result<>() : prep::regroup_file(users.show, selection.file, groups);
        if (!done) log::warning(done.error().message);
        regrouped.push_back(
            {{"selection", selection.to_json()}, {"group", groups.at(selection.value)}, {"done", done.has_value()}});
    }
    return regrouped;
}

/// For a cut that gives the pack another photo. Moves the draft's depth map, and gives the protocol's `warnings`.
std::vector<std::string> follow_photo(Cut& cut, const cv::Mat& photo, const prep::PackFolder& folder,
                                      const Path& show) {
    const bool has_keep_out = path_exists(project::ShowFolder{.scene = show / "scene.json"}.keep_out());
    // An undo or a redo brings back the depth map that belongs to its photo.
    const bool moves_depth = !cut.step && cut.draft.manifest.contains("depth");
    const cv::Mat old_photo = has_keep_out || moves_depth ? folder.photo() : cv::Mat();
    if (old_photo.empty() || photo.empty()) return {};

    const prep::Reframing reframing(old_photo, photo);
    std::vector<std::string> warnings;
    if (moves_depth) warnings = reframing.move_depth(folder, cut.draft);
    if (const auto warning = reframing.keep_out_warning(); warning && has_keep_out) warnings.push_back(*warning);
    return warnings;
}

void print_regrouped(const Json& entry) {
    const auto text = [&](const char* key) { return entry["selection"][key].get<std::string>(); };
    fmt::println("  {} in the {} {} {} the group {}, to keep every part of {}", quote(text("id")), text("in"),
                 quote(text("name")), entry["done"].get<bool>() ? "now selects" : "should select",
                 quote(entry["group"].get<std::string>()), quote(text("value")));
}

void print_outcome(const Json& outcome, const prep::Draft& draft, const PackFlags& flags) {
    std::map<std::string, int> counts;
    for (const prep::Region& region : draft.regions) {
        for (const std::string& tag : region.tags) ++counts[printable(tag)];
    }
    std::string tags;
    for (const auto& [tag, count] : counts)
        tags += fmt::format("{}{} ({})", tags.empty() ? ". Tags: " : ", ", tag, count);
    fmt::println("{}: {} regions at {}x{}{}", flags.out.string(), draft.regions.size(), draft.size.width,
                 draft.size.height, tags);
    for (const Json& line : outcome["changes"]) fmt::println("  {}", printable(line.get<std::string>(), 2000));
    for (const Json& entry : outcome["regrouped"]) print_regrouped(entry);
    if (flags.updates && outcome["changes"].empty()) fmt::println("  every region keeps its id");
    if (!outcome["broken"].empty()) fmt::println("These will not load until they are mended:");
    for (const Json& line : outcome["broken"]) fmt::println("  {}", printable(line.get<std::string>(), 2000));
    for (const Json& line : outcome["warnings"]) fmt::println("{}", printable(line.get<std::string>(), 2000));
    if (flags.is_dry_run) fmt::println("The pack was not changed.");
    if (!flags.is_dry_run) fmt::println("See {}", prep::output_path(flags.out / "overview.png").string());
    if (flags.updates) fmt::println("See {}", prep::output_path(flags.out / "changes.png").string());
    if (!outcome.contains("corners")) return;
    std::string corners;
    for (const Json& corner : outcome["corners"])
        corners += fmt::format(" {:.0f},{:.0f}", corner[0].get<double>(), corner[1].get<double>());
    fmt::println("See {} for the light's corners:{}", prep::output_path(flags.out / "frame.png").string(), corners);
}

}  // namespace

Result<Cut> cut_with_depth(const prep::PackFolder& folder, const Path& picture) {
    Cut cut{.draft = folder.existing(), .changes = std::vector<prep::Change>()};
    cut.draft.depth = LIMN_TRY(prep::read_depth_map(picture, cut.draft.size));
    return cut;
}

Result<Cut> cut_from_history(const prep::PackFolder& folder, prep::Step step) {
    Cut cut{.draft = LIMN_TRY(folder.stepped(step)), .step = step};
    std::vector<prep::Change>& changes = cut.changes.emplace();
    const std::vector<std::string_view> then = cut.draft.ids();
    const std::vector<std::string_view> now = folder.existing().ids();
    for (const std::string_view id : then) {
        if (!std::ranges::contains(now, id)) changes.push_back({prep::Change::Kind::added, {std::string(id)}});
    }
    for (const std::string_view id : now) {
        if (!std::ranges::contains(then, id)) changes.push_back({prep::Change::Kind::lost, {std::string(id)}});
    }
    return cut;
}

void settle(Cut& cut, const prep::PackFolder& folder) {
    if (const auto& old = folder.pack(); old && !cut.changes) {
        log::info("matching the regions to the pack that is there");
        cut.changes = prep::reconcile(cut.draft, *old, cut.chosen);
    }
    cut.draft.forget_lost();
}

Result<Json> publish(Cut& cut, const prep::PackFolder& folder, const PackUsers& users, bool is_dry_run) {
    const prep::Draft& old = folder.existing();
    const std::vector<prep::Change> changes = cut.changes.value_or(std::vector<prep::Change>());
    Json outcome = cut.figures;
    for (const char* key : {"added", "changes", "changed", "broken", "breaks"}) outcome[key] = Json::array();
    for (const prep::Change& change : changes) {
        outcome["changes"].push_back(change.describe());
        outcome["changed"].push_back(change.to_json());
    }
    for (const prep::Selection& broken : prep::broken_by(users.in_files, old, cut.draft))
        outcome["broken"].push_back(broken.describe_break());
    for (const prep::Selection& broken : prep::broken_by(distinct_selections(users), old, cut.draft))
        outcome["breaks"].push_back(broken.to_json());
    const std::vector<std::string_view> old_ids = old.ids();
    for (const std::string_view id : cut.draft.ids()) {
        if (!std::ranges::contains(old_ids, id)) outcome["added"].push_back(id);
    }

    const project::GroupsById groups = prep::group_split_regions(cut.draft, changes, distinct_selections(users));
    cv::Mat photo = cut.draft.photo.empty() ? folder.photo() : cut.draft.photo;
    if (!cut.draft.photo.empty())
        std::ranges::move(follow_photo(cut, photo, folder, users.show), std::back_inserter(cut.warnings));
    prep::Progress::saving();
    std::optional<prep::Draft> restored;
    if (cut.step) {
        LIMN_TRY(folder.restore(cut.draft, *cut.step));
        const prep::PackFolder reopened = LIMN_TRY(prep::PackFolder::open(folder.path(), &folder));
        restored = reopened.pack();
        photo = reopened.photo();
        if (cut.draft.manifest.value("source_capture", Json()) != old.manifest.value("source_capture", Json()))
            cut.warnings = follow_photo(cut, photo, folder, users.show);
    } else if (!is_dry_run) {
        LIMN_TRY(folder.save(cut.draft));
    }
    outcome["warnings"] = cut.warnings;
    outcome["regrouped"] = regroup_files(users, groups, is_dry_run);
    const prep::Draft& now = restored ? *restored : cut.draft;
    if (!is_dry_run) write_picture(folder.path() / "overview.png", prep::draw_overview(now, photo));
    if (!cut.framed.empty()) write_picture(folder.path() / "frame.png", cut.framed);
    if (folder.pack()) write_picture(folder.path() / "changes.png", prep::draw_changes(old, now, changes, photo));
    return outcome;
}

Result<> make_pack(const PackFlags& flags, const std::function<Result<Cut>(const prep::PackFolder&)>& make) {
    const prep::PackFolder folder = LIMN_TRY(prep::PackFolder::open(flags.out));
    if (folder.pack() && !flags.updates)
        return fail(Code::invalid,
                    "{}: holds a pack already; add --update to change it and keep its ids, or choose another folder",
                    flags.out.string());
    if (!folder.pack() && flags.updates)
        return fail(Code::not_found, "{}: holds no pack to change", flags.out.string());
    Cut cut = LIMN_TRY(make(folder));
    settle(cut, folder);
    const Path show = flags.show.value_or(flags.out / "..");
    const PackUsers users{.show = show, .in_files = prep::selections_in_show(show, folder.path())};
    Json outcome = LIMN_TRY(publish(cut, folder, users, flags.is_dry_run));
    outcome["regions"] = cut.draft.ids();
    if (flags.prints_json) {
        fmt::print("{}", json::pretty(outcome));
    } else {
        print_outcome(outcome, cut.draft, flags);
    }
    return {};
}

}  // namespace limn::hosts
