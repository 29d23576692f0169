#include "control/methods.hpp"
#include "control/output_payloads.hpp"
#include "control/payloads.hpp"
#include "warp/alignment_file.hpp"

namespace limn::control::output {
namespace {

playout::View read_view(const json::Node& params) {
    using playout::View;
    if (params["output"].is_set() && !params["source"].is_set()) return View::output;
    const View view =
        params["source"].choice<View>("source", Names<3>{"live", "design", "output"}).value_or(View::output);
    if (params["output"].is_set() && view != View::output) params["output"].error("is for the source output");
    return view;
}

/// The output is warped, so the photo does not lie under it.
std::optional<double> ambient_for(const Call& call, playout::View view) {
    const std::optional<double> ambient = call.ambient();
    if (ambient && view == playout::View::output) call.params["on_surface"].error("is for the source live or design");
    return ambient;
}

Result<> align(const Call& call, const warp::PlacedOutput& output, warp::Alignment alignment) {
    if (alignment != output.warp->alignment())
        call.engine.outputs().set_warp(output.slot, LIMN_TRY(warp::Warp::solve(std::move(alignment))));
    return get_alignment(call);
}

}  // namespace

Result<> snapshot(const Call& call) {
    const playout::View view = read_view(call.params);
    const std::int64_t width = call.params["width"].integer(limits::canvas_side_px);
    if (width < 1 || width > limits::canvas_side_px)
        call.params["width"].expected(fmt::format("1 to {}", limits::canvas_side_px));
    const std::optional<double> ambient = ambient_for(call, view);
    const warp::PlacedOutput output = LIMN_TRY(call.chosen_output());
    const auto deliver = [reply = call.reply](const Result<playout::EncodedPicture>& photo) {
        Result<nlohmann::json> payload = photo.transform(picture_payload);
        if (photo) (*payload)["shown_at"] = in_seconds(photo->shown_at);
        reply(std::move(payload));
    };
    call.engine.frame_capture().capture({.view = view,
                                         .width = static_cast<int>(width),
                                         .ambient = ambient,
                                         .deliver = deliver,
                                         .output = view == playout::View::output ? output.spec.id : ""});
    return {};
}

Result<> stream_preview(const Call& call) {
    constexpr double max_fps = 30;
    std::optional<PreviewStreams::Settings> settings;
    if (call.params["width"].is_set()) {
        const playout::View view = read_view(call.params);
        settings = {.request = {.view = view,
                                .width = call.params["width"].integer_in(1, limits::canvas_side_px),
                                .encoding = playout::EncodedPicture::Encoding::jpeg,
                                .has_masters = call.params["masters"].boolean(true),
                                .ambient = ambient_for(call, view),
                                .output = call.params["output"].string("")},
                    .period = from_seconds(
                        1 / (call.params["fps"].is_set() ? call.params["fps"].number_in(0.1, max_fps) : max_fps)),
                    .send = call.peer.send_picture};
    }
    LIMN_TRY(call.chosen_output());
    call.service.previews.set(call.peer.id, std::move(settings));
    return call.answer({{"ok", true}});
}

Result<> get_alignment(const Call& call) {
    return call.answer(alignment_payload(call.engine.outputs(), LIMN_TRY(call.chosen_output())));
}

Result<> set_alignment(const Call& call) {
    const warp::PlacedOutput output = LIMN_TRY(call.chosen_output());
    warp::Alignment alignment = warp::changed_alignment(*output.warp, call.params);
    LIMN_TRY(call.check());
    return align(call, output, std::move(alignment));
}

Result<> reset_alignment(const Call& call) {
    const warp::PlacedOutput output = LIMN_TRY(call.chosen_output());
    const warp::Alignment& old = output.warp->alignment();
    return align(call, output, {.enabled = old.enabled, .flip_h = old.flip_h, .flip_v = old.flip_v, .fit = old.fit});
}

Result<> get_field(const Call& call) {
    const warp::PlacedOutput output = LIMN_TRY(call.chosen_output());
    const auto& field = output.warp->alignment().field;
    return call.answer({{"field", field ? warp::field_json(*field) : nullptr}});
}

Result<> set_scan_pattern(const Call& call) {
    using warp::ScanPattern;
    ScanPattern pattern{.kind = call.params["pattern"]
                                    .choice<ScanPattern::Kind>("pattern", ScanPattern::kind_names)
                                    .value_or(ScanPattern::Kind::none),
                        .is_inverted = call.params["inverted"].boolean(false)};
    if (pattern.kind >= ScanPattern::Kind::columns)
        pattern.bit = call.params["bit"].integer_in(0, warp::code_bits(limits::side_px) - 1);
    if (call.params["level"].is_set())
        pattern.level = static_cast<std::uint8_t>(call.params["level"].integer_in(0, 255));
    const warp::PlacedOutput output = LIMN_TRY(call.chosen_output());
    call.engine.set_scan({pattern, output.slot});
    call.service.scan_owner = call.peer.id;
    const Size size = call.engine.outputs().size_of(output);
    return call.answer({{"ok", true}, {"output", {size.width, size.height}}});
}

Result<> set_pattern(const Call& call) {
    const auto pattern = call.params["pattern"].choice<warp::Pattern>("pattern", warp::pattern_names);
    const warp::PlacedOutput output = LIMN_TRY(call.chosen_output());
    call.engine.outputs().set_pattern(output.slot, pattern.value_or(warp::Pattern::none));
    return get_alignment(call);
}

}  // namespace limn::control::output
