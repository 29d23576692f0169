#include "hosts/prep/scan_commands.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <iostream>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/clock.hpp"
#include "control/client.hpp"
#include "platform/log.hpp"
#include "prep/output_picture.hpp"
#include "prep/scan/frame_sources.hpp"
#include "prep/scan/realign.hpp"
#include "prep/scan/surface_view.hpp"
#include "project/show_folder.hpp"
#include "warp/alignment_file.hpp"

namespace limn::hosts {
namespace {

using Json = nlohmann::json;

/// A running engine, and its projector.
class Rig {
public:
    static Result<Rig> reach(const RemoteFlags& flags) {
        Rig rig;
        rig.engine_ = LIMN_TRY(control::Client::connect(flags.address, LIMN_TRY(flags.find_token())));
        Json alignment = LIMN_TRY(rig.engine_->call("alignment.get", nullptr));
        alignment.update(LIMN_TRY(rig.engine_->call("alignment.getField", nullptr)));
        Report ignored;
        rig.warp = LIMN_TRY(
            warp::Warp::solve(warp::changed_alignment({}, json::Document::of(alignment, "alignment", ignored).root())));
        rig.size = {alignment.at("output").at(0), alignment.at("output").at(1)};
        rig.sequence = prep::scan_sequence(rig.size);
        const Path folder = LIMN_TRY(rig.engine_->call("scene.getState", nullptr)).at("scene_dir").get<std::string>();
        rig.show = flags.scene ? LIMN_TRY(project::ShowFolder::locate(*flags.scene))
                               : project::ShowFolder{.scene = folder / "scene.json"};
        if (!path_exists(rig.show.root()))
            return fail(Code::not_found,
                        "the show is on another machine; give --scene, for a copy that can hold the scans");
        return rig;
    }

    [[nodiscard]] Path file(const char* name) const { return show.root() / "scan" / name; }

    [[nodiscard]] Result<> project(warp::ScanPattern pattern) const {
        const Json shown = LIMN_TRY(engine_->call(
            "alignment.setScanPattern", {{"pattern", warp::ScanPattern::kind_names[std::to_underlying(pattern.kind)]},
                                         {"bit", pattern.bit},
                                         {"inverted", pattern.is_inverted}}));
        if (shown.at("output") == Json{size.width, size.height}) return {};
        return fail(Code::invalid, "the output changed its size during the scan; scan again");
    }

    [[nodiscard]] Result<> check_light() const {
        const Json masters = LIMN_TRY(engine_->call("master.list", nullptr));
        if (masters.at("blackout") == true) return fail(Code::invalid, "the blackout is on; turn it off to scan");
        if (masters.at("dimmer") == 0) return fail(Code::invalid, "the dimmer is at 0; raise the dimmer to scan");
        return {};
    }

    [[nodiscard]] Result<prep::Scan> scan(const ScanFlags& flags) const {
        if (flags.source) return prep::decode_scan(size, LIMN_TRY(prep::recorded_frames(*flags.source, size)));
        if (flags.camera.empty())
            return fail(Code::invalid, "give a video or a folder of photos of `limn scan project`, or --camera");
        LIMN_TRY(check_light());
        const auto put_up = [this](std::size_t index) { return project(sequence[index]); };
        auto seen =
            prep::decode_scan(size, LIMN_TRY(prep::camera_frames(flags.camera, from_seconds(flags.hold_s), put_up)));
        std::ignore = project({});
        return seen;
    }

    /// What it replaces is kept, for an undo.
    [[nodiscard]] Result<> align(const Json& alignment) const {
        LIMN_TRY(show.replace(file("before.json"), json::line(warp::whole_alignment_json(warp.alignment()))));
        LIMN_TRY(engine_->call("alignment.set", alignment));
        return {};
    }

    project::ShowFolder show;
    Size size;
    warp::Warp warp;
    std::vector<warp::ScanPattern> sequence;

private:
    std::unique_ptr<control::Client> engine_;
};

/// Quoted, so that a command with it can be pasted into a shell.
std::string shell_word(const Path& file) {
    return "'" + boost::replace_all_copy(file.string(), "'", R"('\'')") + "'";
}

/// As seen from behind an upright projector.
const char* side_name(cv::Point2f way) {
    if (std::abs(way.x) >= std::abs(way.y)) return way.x > 0 ? "right" : "left";
    return way.y > 0 ? "below" : "above";
}

}  // namespace

Result<> project_scan(const ScanFlags& flags) {
    const Rig rig = LIMN_TRY(Rig::reach(flags.remote));
    LIMN_TRY(rig.check_light());
    const auto hold = from_seconds(flags.hold_s);
    if (!flags.steps)
        log::info(fmt::format("{} patterns, for {:.0f} s", rig.sequence.size(),
                              static_cast<double>(rig.sequence.size() + 4) * flags.hold_s));
    // A camera takes a while to settle on the first.
    auto until = std::chrono::steady_clock::now() + (3 * hold);
    for (std::size_t index = 0; index < rig.sequence.size(); ++index) {
        LIMN_TRY(rig.project(rig.sequence[index]));
        until += index + 1 == rig.sequence.size() ? 2 * hold : hold;
        if (flags.steps) {
            std::cout << fmt::format("Take photo {} of {}, and press Enter\n", index + 1, rig.sequence.size());
            if (std::string line; !std::getline(std::cin, line))
                return fail(Code::invalid, "the scan was not finished");
        } else {
            std::this_thread::sleep_until(until);
        }
    }
    return {};
}

Result<> scan_surface(const ScanFlags& flags) {
    const Rig rig = LIMN_TRY(Rig::reach(flags.remote));
    const prep::StoredScan stored{LIMN_TRY(rig.scan(flags)), rig.warp};
    const prep::SurfaceView view = LIMN_TRY(prep::view_from_projector(stored.scan, rig.warp, flags.flips_depth));
    const prep::ScanQuality quality = LIMN_TRY(prep::smooth_fit_quality(stored.scan, rig.warp));
    const Path out = flags.out.value_or(rig.file("surface.png"));
    const Path unseen = out.parent_path() / (out.stem().string() + "-unseen.png");
    const Path depth = out.parent_path() / (out.stem().string() + "-depth.png");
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
        fmt::print("{}", json::pretty({{"surface", out},
                                       {"unseen", unseen},
                                       {"unseen_share", unseen_share},
                                       {"depth", depth},
                                       {"depth_span_px", view.depth.span_px},
                                       {"camera_side", is_flat ? Json() : Json(side_name(view.camera_side))},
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
    const Rig rig = LIMN_TRY(Rig::reach(flags.remote));
    const prep::StoredScan stored = LIMN_TRY(prep::StoredScan::read(rig.file("reference.cbor")));
    const prep::Realignment found =
        LIMN_TRY(prep::realign(stored, LIMN_TRY(rig.scan(flags)), rig.warp, flags.is_same_camera));
    LIMN_TRY(prep::write_output_at(rig.file("residual.png"), found.quality.picture));
    if (flags.applies) LIMN_TRY(rig.align(warp::whole_alignment_json(found.alignment)));
    if (flags.prints_json) {
        fmt::print("{}", json::pretty({{"moved_px", found.moved_px},
                                       {"camera_moved_px", found.camera_moved_px},
                                       {"residual_px", found.quality.residual_px},
                                       {"stray_share", found.quality.stray_share},
                                       {"applied", flags.applies}}));
        return {};
    }
    fmt::println("The light is {:.1f} px from its place, and the camera {:.1f} px.", found.moved_px,
                 found.camera_moved_px);
    fmt::println("Residual: {:.2f} px, with {:.1f}% of the places passed over. See {}", found.quality.residual_px,
                 100 * found.quality.stray_share, rig.file("residual.png").string());
    fmt::println("{}", flags.applies ? "Applied. `limn scan undo` takes it back."
                                     : "Nothing was changed. To put the light back, add --apply.");
    return {};
}

Result<> undo_scan(const ScanFlags& flags) {
    const Rig rig = LIMN_TRY(Rig::reach(flags.remote));
    if (!path_exists(rig.file("before.json"))) return fail(Code::not_found, "no scan has been applied to this show");
    Report report;
    const auto before = json::Document::read(rig.file("before.json"), report);
    if (!before) return fail(Code::invalid, "{}", report.text());
    LIMN_TRY(rig.align(before->root().raw()));
    fmt::println("The alignment is as it was. Another undo brings the other one back.");
    return {};
}

}  // namespace limn::hosts
