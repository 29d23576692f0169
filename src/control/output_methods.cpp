#include "control/methods.hpp"
#include "engine/watch/payloads.hpp"
#include "warp/alignment_file.hpp"

namespace limn::control::output {
namespace {

Result<> align(const Call& call, warp::Alignment alignment) {
    if (alignment != call.engine.desk().warp().alignment())
        call.engine.desk().set_warp(LIMN_TRY(warp::Warp::solve(std::move(alignment))));
    return get_alignment(call);
}

}  // namespace

Result<> snapshot(const Call& call) {
    constexpr Names<3> view_names{"live", "design", "output"};
    const auto view = call.params["source"].choice<engine::View>("source", view_names);
    const std::int64_t width = call.params["width"].integer(limits::side_px);
    if (width < 1 || width > limits::side_px) call.params["width"].expected(fmt::format("1 to {}", limits::side_px));
    LIMN_TRY(call.check());
    call.engine.camera().shoot(view.value_or(engine::View::output), static_cast<int>(width), call.reply);
    return {};
}

Result<> get_alignment(const Call& call) {
    return call.answer(engine::alignment_payload(call.engine.desk(), call.engine.output_size()));
}

Result<> set_alignment(const Call& call) {
    warp::Alignment alignment = warp::changed_alignment(call.engine.desk().warp(), call.params);
    LIMN_TRY(call.check());
    return align(call, std::move(alignment));
}

Result<> reset_alignment(const Call& call) {
    const warp::Alignment& old = call.engine.desk().warp().alignment();
    return align(call, {.enabled = old.enabled, .flip_h = old.flip_h, .flip_v = old.flip_v, .fit = old.fit});
}

Result<> set_pattern(const Call& call) {
    const auto pattern = call.params["pattern"].choice<warp::Pattern>("pattern", warp::pattern_names);
    LIMN_TRY(call.check());
    call.engine.desk().set_pattern(pattern.value_or(warp::Pattern::none));
    return get_alignment(call);
}

}  // namespace limn::control::output
