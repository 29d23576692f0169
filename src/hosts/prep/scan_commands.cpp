#include "hosts/prep/scan_commands.hpp"

#include <iostream>
#include <thread>

#include "base/clock.hpp"
#include "hosts/prep/scan_several.hpp"
#include "platform/log.hpp"
#include "prep/output_picture.hpp"
#include "prep/scan/realign.hpp"
#include "prep/scan/surface_view.hpp"
#include "warp/alignment_file.hpp"

namespace limn::hosts {
namespace {

Result<prep::Scan> scan_only_output(const ScanRig& rig, const ScanFlags& flags) {
    return rig.scan(
        flags, [&](const prep::ScanFrameSource& frames) { return prep::decode_scan(rig.outputs[0].size, frames); });
}

/// As seen from behind an upright projector.
const char* side_name(cv::Point2f way) {
    if (std::abs(way.x) >= std::abs(way.y)) return way.x > 0 ? "right" : "left";
    return way.y > 0 ? "below" : "above";
}

}  // namespace

Result<> project_scan(const ScanFlags& flags) {
    const ScanRig rig = LIMN_TRY(ScanRig::reach(flags.remote));
    LIMN_TRY(rig.check_light());
    const auto hold = from_seconds(flags.hold_s);
    if (!flags.steps)
        log::info(fmt::format("{} patterns, for {:.0f} s", rig.steps.size(),
                              static_cast<double>(rig.steps.size() + 4) * flags.hold_s));
    // A camera takes a while to settle on the first.
    auto until = std::chrono::steady_clock::now() + (3 * hold);
    for (std::size_t index = 0; index < rig.steps.size(); ++index) {
        LIMN_TRY(rig.project(rig.steps[index]));
        until += index + 1 == rig.steps.size() ? 2 * hold : hold;
        if (flags.steps) {
            std::cout << fmt::format("Take photo {} of {}, and press Enter\n", index + 1, rig.steps.size());
            if (std::string line; !std::getline(std::cin, line))
                return fail(Code::invalid, "the scan was not finished");
        } else {
            std::this_thread::sleep_until(until);
        }
    }
    return {};
}

Result<> scan_surface(const ScanFlags& flags) {
    const ScanRig rig = LIMN_TRY(ScanRig::reach(flags.remote));
    if (rig.listed_outputs > 1) return scan_shared_surface(rig, flags);
    if (flags.applies || flags.has_camera_view || !flags.kept.empty())
        log::warning(
            "--apply, --keep and --camera-view are for several outputs. With one, its alignment stays as it is");
    const prep::StoredScan stored{LIMN_TRY(scan_only_output(rig, flags)), rig.outputs[0].warp, rig.outputs[0].view};
    const prep::SurfaceView view =
        LIMN_TRY(prep::view_from_projector(stored.scan, rig.outputs[0].warp, flags.flips_depth));
    const prep::ScanQuality quality = LIMN_TRY(prep::smooth_fit_quality(stored.scan, rig.outputs[0].warp));
    const Path out = flags.out.value_or(rig.file("surface.png"));
    const Path unseen = picture_beside(out, "unseen");
    const Path depth = picture_beside(out, "depth");
    LIMN_TRY(prep::write_output_at(out, view.photo));
    LIMN_TRY(prep::write_output_at(unseen, view.unseen));
    LIMN_TRY(prep::write_output_at(depth, view.depth.picture));
    LIMN_TRY(prep::write_output_at(rig.file("residual.png"), quality.picture));
    LIMN_TRY(rig.show.replace(rig.file("reference.cbor"), stored.bytes()));
    if (!quality.is_close)
        log::warning(
            "the surface has too many steps in depth for one smooth field, so `limn scan align` may refuse it");

    const double unseen_share = cv::mean(view.unseen)[0] / 255;
    const bool is_flat = view.depth.span_px == 0;
    if (flags.prints_json) {
        fmt::print("{}", json::pretty(
                             {{"surface", out},
                              {"unseen", unseen},
                              {"unseen_share", unseen_share},
                              {"depth", depth},
                              {"depth_span_px", view.depth.span_px},
                              {"camera_side", is_flat ? nlohmann::json() : nlohmann::json(side_name(view.camera_side))},
                              {"residual_px", quality.residual_px},
                              {"stray_share", quality.stray_share}}));
        return {};
    }
    fmt::println("The scan is stored. Residual: {:.2f} camera px, with {:.1f}% of the places passed over. See {}",
                 quality.residual_px, 100 * quality.stray_share, rig.file("residual.png").string());
    fmt::println("The camera did not see {:.1f}% of the frame, which is black in the surface. See {}",
                 100 * unseen_share, unseen.string());
    if (is_flat) {
        fmt::println("The depth is flat. If the surface is not, move the camera further to one side of the projector.");
    } else {
        fmt::println(
            "The depth spans {:.1f} px of disparity. It takes the camera's side of the projector to be: {}. If it was "
            "the opposite, near and far are swapped; add --flip-depth.",
            view.depth.span_px, side_name(view.camera_side));
    }
    fmt::println("Next:\n  limn pack photo {} --whole --out PACK", shell_word(out));
    if (!is_flat) fmt::println("  limn pack depth {} --out PACK", shell_word(depth));
    return {};
}

Result<> align_by_scan(const ScanFlags& flags) {
    const ScanRig rig = LIMN_TRY(ScanRig::reach(flags.remote));
    const auto reference = LIMN_TRY(prep::read_stored_scan(rig.file("reference.cbor")));
    if (const auto* canvas = std::get_if<prep::StoredCanvas>(&reference)) return align_to_canvas(rig, *canvas, flags);
    if (rig.listed_outputs > 1)
        return fail(Code::invalid,
                    "the stored scan is of one output, and the show has {} now. Store one of them all with `limn scan "
                    "surface --apply`, and add `--keep ID` to keep the canvas as that output shows it",
                    rig.listed_outputs);
    if (flags.output) LIMN_TRY(rig.output_named("--output", *flags.output));
    const auto& stored = std::get<prep::StoredScan>(reference);
    if (const warp::View& view = stored.view; view != rig.outputs[0].view)
        return fail(
            Code::invalid,
            "the stored scan is of the view [{}, {}, {}, {}], and the output has another now. Give it that view "
            "again, or align it by hand and store a new scan with `limn scan surface`",
            view.min.u, view.min.v, view.max.u, view.max.v);
    const prep::Realignment found = LIMN_TRY(
        prep::realign(stored, LIMN_TRY(scan_only_output(rig, flags)), rig.outputs[0].warp, flags.is_same_camera));
    LIMN_TRY(prep::write_output_at(rig.file("residual.png"), found.fitted.quality.picture));
    if (flags.applies)
        LIMN_TRY(rig.apply(
            {{{"id", rig.outputs[0].id}, {"alignment", warp::whole_alignment_json(found.fitted.alignment)}}}));
    if (flags.prints_json) {
        fmt::print("{}", json::pretty({{"moved_px", found.moved_px},
                                       {"camera_moved_px", found.camera_moved_px},
                                       {"residual_px", found.fitted.quality.residual_px},
                                       {"stray_share", found.fitted.quality.stray_share},
                                       {"applied", flags.applies}}));
        return {};
    }
    fmt::println("The light is {:.1f} px from its place, and the camera {:.1f} px.", found.moved_px,
                 found.camera_moved_px);
    fmt::println("Residual: {:.2f} px, with {:.1f}% of the places passed over. See {}",
                 found.fitted.quality.residual_px, 100 * found.fitted.quality.stray_share,
                 rig.file("residual.png").string());
    fmt::println("{}", flags.applies ? "Applied. `limn scan undo` takes it back."
                                     : "Nothing was changed. To put the light back, add --apply.");
    return {};
}

Result<> undo_scan(const ScanFlags& flags) {
    const ScanRig rig = LIMN_TRY(ScanRig::reach(flags.remote));
    LIMN_TRY(rig.undo());
    fmt::println("{}. Another undo brings the other one back.",
                 rig.listed_outputs > 1 ? "The outputs' set-up is as it was" : "The alignment is as it was");
    return {};
}

}  // namespace limn::hosts
