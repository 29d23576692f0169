#include "hosts/prep/scan_several.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "platform/log.hpp"
#include "prep/output_picture.hpp"
#include "prep/progress.hpp"
#include "prep/scan/gains.hpp"
#include "prep/scan/joined_photo.hpp"
#include "prep/scan/realign_outputs.hpp"
#include "warp/alignment_file.hpp"

namespace limn::hosts {
namespace {

Result<std::vector<prep::OutputScan>> scan_each_output(const ScanRig& rig, const ScanFlags& flags) {
    return rig.scan(flags,
                    [&](const prep::ScanFrameSource& frames) { return prep::decode_outputs(rig.outputs, frames); });
}

double in_thousandths(double number) {
    return std::round(number * 1000) / 1000;
}

/// What a scan of the surface finds for one output.
struct OutputPlan {
    std::string id;
    warp::View view;
    /// None for an output that is kept.
    std::optional<warp::Alignment> alignment;
    /// None if it could not be compared with another.
    std::optional<std::vector<double>> gain;
    prep::ScanQuality quality;

    [[nodiscard]] std::vector<double> view_box() const { return {view.min.u, view.min.v, view.max.u, view.max.v}; }

    /// As ScanRig::apply takes it. A kept view is written too, since a stacked output would follow its partner's.
    [[nodiscard]] nlohmann::json change() const {
        nlohmann::json change{{"id", id}, {"view", view_box()}};
        if (alignment) change["alignment"] = warp::whole_alignment_json(*alignment);
        if (gain) change["gain"] = *gain;
        return change;
    }
};

Result<OutputPlan> plan_for(const prep::OutputScan& output, const prep::ScannedCanvas& canvas, bool is_kept) {
    OutputPlan plan{.id = output.setup.id,
                    .view = output.setup.view,
                    .quality = prep::ScanQuality::of(output.to_camera, output.scan.ties)};
    if (!plan.quality.is_close)
        log::warning(
            fmt::format("the output {} lights too many steps in depth for one smooth field, so it is aligned "
                        "only roughly, and `limn scan align` may refuse it",
                        quote(plan.id)));
    if (is_kept) return plan;
    plan.view = LIMN_TRY(prep::view_on(canvas, output));
    const std::vector<prep::Tie> ties = prep::mapped_ties(output.ties, canvas.from_camera);
    plan.alignment = LIMN_TRY(prep::alignment_for(output, ties, canvas.size, plan.view)).alignment;
    return plan;
}

void add_gains(std::span<OutputPlan> plans, std::span<const prep::OutputGain> gains) {
    std::optional<std::size_t> first_group;
    for (std::size_t index = 0; index < plans.size(); ++index) {
        const auto& [gain, group] = gains[index];
        if (std::ranges::count(gains, group, &prep::OutputGain::group) == 1) {
            log::warning(
                fmt::format("the output {} keeps its gain: it overlaps no other, or the camera is clipped or "
                            "too dark where it does",
                            quote(plans[index].id)));
            continue;
        }
        plans[index].gain = {in_thousandths(gain[0]), in_thousandths(gain[1]), in_thousandths(gain[2])};
        first_group = first_group.value_or(group);
        if (group == index && group != *first_group)
            log::warning(
                fmt::format("no overlap joins the outputs {} and {}, so each is matched only to its neighbours",
                            quote(plans[*first_group].id), quote(plans[index].id)));
    }
}

/// Names what is placed on the old canvas, and so would be elsewhere on the wall with a new one.
void warn_of_new_canvas(const ScanRig& rig) {
    if (path_exists(rig.show.keep_out()))
        log::warning(
            "with a new canvas, the keep-out covers another part of the wall. Paint it again before the wall is "
            "lit, or scan with --keep");
    if (path_exists(rig.show.fixtures()))
        log::warning("with a new canvas, the points and strips of fixtures.json have to be placed again");
    for (const auto& [id, view] : rig.disabled_views)
        log::warning(fmt::format("the output {} is not enabled, so it is not aligned to the new canvas", quote(id)));
}

Result<> write_surface(const Path& file, const prep::LitPhoto& surface) {
    LIMN_TRY(prep::write_output_at(file, surface.photo));
    return prep::write_output_at(picture_beside(file, "unseen"), ~surface.lit);
}

void print_plans(std::span<const OutputPlan> plans) {
    for (const OutputPlan& plan : plans) {
        fmt::println("{}: view {}{}, gain {}. Residual: {:.2f} camera px, with {:.1f}% of the places passed over",
                     plan.id, plan.view_box(), plan.alignment ? "" : " (kept)",
                     plan.gain ? fmt::format("{}", *plan.gain) : "as it was", plan.quality.residual_px,
                     100 * plan.quality.stray_share);
    }
}

nlohmann::json plans_json(std::span<const OutputPlan> plans) {
    auto list = nlohmann::json::array();
    for (const OutputPlan& plan : plans) {
        list.push_back({{"id", plan.id},
                        {"view", plan.view_box()},
                        {"gain", plan.gain ? nlohmann::json(*plan.gain) : nlohmann::json()},
                        {"residual_px", plan.quality.residual_px},
                        {"stray_share", plan.quality.stray_share}});
    }
    return list;
}

nlohmann::json realignment_json(const ScanRig& rig, const prep::OutputsRealignment& found, bool is_applied) {
    auto outputs = nlohmann::json::array();
    for (std::size_t index = 0; index < found.outputs.size(); ++index) {
        const prep::OutputRealignment& output = found.outputs[index];
        outputs.push_back({{"id", rig.outputs[index].id},
                           {"moved_px", output.moved_px},
                           {"has_moved", output.has_moved},
                           {"applied", is_applied && output.fitted}});
    }
    auto overlaps = nlohmann::json::array();
    for (const prep::OverlapGap& gap : found.gaps) {
        overlaps.push_back(
            {{"outputs", std::array{rig.outputs[gap.a].id, rig.outputs[gap.b].id}}, {"gap_px", gap.gap_px}});
    }
    return {{"outputs", outputs},
            {"overlaps", overlaps},
            {"camera_moved_px", found.camera_moved_px},
            {"applied", is_applied}};
}

void print_realignment(const ScanRig& rig, const prep::OutputsRealignment& found) {
    for (std::size_t index = 0; index < found.outputs.size(); ++index) {
        const prep::OutputRealignment& output = found.outputs[index];
        fmt::println("{}: {}", rig.outputs[index].id,
                     output.has_moved ? fmt::format("has moved, by {:.1f} px", output.moved_px) : "is in its place");
    }
    for (const prep::OverlapGap& gap : found.gaps)
        fmt::println("{} and {} are {:.1f} px apart in their overlap.", rig.outputs[gap.a].id, rig.outputs[gap.b].id,
                     gap.gap_px);
    fmt::println("The camera is {:.1f} px from its place.", found.camera_moved_px);
}

}  // namespace

Result<> scan_shared_surface(const ScanRig& rig, const ScanFlags& flags) {
    std::vector<std::size_t> kept;
    kept.reserve(flags.kept.size());
    for (const std::string& id : flags.kept) kept.push_back(LIMN_TRY(rig.output_named("--keep", id)));
    if (kept.empty()) warn_of_new_canvas(rig);
    const std::vector<prep::OutputScan> scans = LIMN_TRY(scan_each_output(rig, flags));
    const prep::LitPhoto seen = LIMN_TRY(prep::joined_photo(scans));
    log::info("fitting the alignments");
    const prep::ScannedCanvas canvas = LIMN_TRY(kept.empty() ? prep::new_canvas(scans, flags.has_camera_view)
                                                             : prep::kept_canvas(scans, kept, rig.canvas));
    std::vector<OutputPlan> plans;
    for (const prep::OutputScan& output : scans) {
        auto plan = plan_for(output, canvas, std::ranges::contains(kept, plans.size()));
        if (!plan) return std::unexpected(output.named(plan.error()));
        plans.push_back(*std::move(plan));
    }
    add_gains(plans, prep::projector_gains(scans));
    const prep::LitPhoto surface = prep::on_canvas(seen, canvas.from_camera, canvas.size);

    prep::Progress::saving();
    // Packs are made of surface.png, so it only ever shows a canvas that has been applied.
    const bool replaces_surface = flags.applies && !flags.out;
    const Path out = flags.out.value_or(rig.file(replaces_surface ? "surface.png" : "surface-trial.png"));
    if (!replaces_surface) LIMN_TRY(write_surface(out, surface));
    auto changes = nlohmann::json::array();
    // An output that is stacked would otherwise follow its partner's new view.
    for (const auto& [id, view] : rig.disabled_views) changes.push_back({{"id", id}, {"view", view}});
    for (const OutputPlan& plan : plans) {
        LIMN_TRY(prep::write_output_at(picture_beside(rig.file("residual.png"), plan.id), plan.quality.picture));
        changes.push_back(plan.change());
    }
    // Only a canvas that is in force is stored, or `align` would move every output to one that nobody chose.
    if (flags.applies) LIMN_TRY(rig.apply(changes, prep::StoredCanvas{seen, canvas}.bytes()));
    if (const Result<> written = replaces_surface ? write_surface(out, surface) : Result<>(); !written)
        return std::unexpected(written.error().within("the scan is applied, but its picture is not saved"));

    const double unseen_share = 1 - (cv::mean(surface.lit)[0] / 255);
    if (flags.prints_json) {
        fmt::print("{}", json::pretty({{"surface", out},
                                       {"unseen", picture_beside(out, "unseen")},
                                       {"unseen_share", unseen_share},
                                       {"canvas", {canvas.size.width, canvas.size.height}},
                                       {"outputs", plans_json(plans)},
                                       {"applied", flags.applies}}));
        return {};
    }
    print_plans(plans);
    fmt::println("The canvas is {}x{}. The camera saw no light on {:.1f}% of it, which is black in {}",
                 canvas.size.width, canvas.size.height, 100 * unseen_share, out.string());
    if (!flags.applies) {
        fmt::println("Nothing on the wall was changed. To use these views, alignments and gains, add --apply.");
        return {};
    }
    fmt::println("Applied, and the scan is stored. `limn scan undo` takes it back.");
    if (kept.empty())
        fmt::println("A pack from before does not fit this canvas. Next:\n  limn pack photo {} --whole --out PACK",
                     shell_word(out));
    return {};
}

Result<> align_to_canvas(const ScanRig& rig, const prep::StoredCanvas& stored, const ScanFlags& flags) {
    std::optional<std::size_t> only;
    if (flags.output) only = LIMN_TRY(rig.output_named("--output", *flags.output));
    const prep::OutputsRealignment found =
        LIMN_TRY(prep::realign_outputs(stored, LIMN_TRY(scan_each_output(rig, flags)), only, flags.is_same_camera));

    prep::Progress::saving();
    auto changes = nlohmann::json::array();
    std::vector<std::string> ids;
    for (std::size_t index = 0; index < found.outputs.size(); ++index) {
        const std::optional<prep::FittedAlignment>& fitted = found.outputs[index].fitted;
        if (!fitted) continue;
        const std::string& id = ids.emplace_back(rig.outputs[index].id);
        LIMN_TRY(prep::write_output_at(picture_beside(rig.file("residual.png"), id), fitted->quality.picture));
        changes.push_back({{"id", id}, {"alignment", warp::whole_alignment_json(fitted->alignment)}});
    }
    const bool is_applied = flags.applies && !ids.empty();
    if (is_applied) LIMN_TRY(rig.apply(changes));
    if (flags.prints_json) {
        fmt::print("{}", json::pretty(realignment_json(rig, found, is_applied)));
        return {};
    }
    print_realignment(rig, found);
    if (ids.empty()) {
        fmt::println("There is nothing to put back.");
    } else if (is_applied) {
        fmt::println("Put back: {}. `limn scan undo` takes it back.", fmt::join(ids, ", "));
    } else {
        fmt::println("Nothing was changed. To put back {}, add --apply.", fmt::join(ids, ", "));
    }
    return {};
}

}  // namespace limn::hosts
