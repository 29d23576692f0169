#include "playout/player.hpp"

#include <algorithm>

namespace limn::playout {
namespace {

using Split = render::Compositor::Split;

constexpr std::size_t incoming_renderer = 2;
constexpr Masters neutral;

template <class T>
void move_to_end(std::vector<T>& from, std::vector<T>& to) {
    // Nobody reads the reports of a bare test pattern.
    constexpr std::size_t max_unread = 4096;
    if (to.size() < max_unread) std::ranges::move(from, std::back_inserter(to));
    from.clear();
}

const warp::PlacedOutput& stretched() {
    static const warp::PlacedOutput whole_canvas;
    return whole_canvas;
}

const warp::PlacedOutput& with_bars() {
    static const warp::PlacedOutput whole_canvas{
        .warp = std::make_shared<warp::Warp>(warp::Warp::solve({.fit = warp::Fit::fit}).value_or(warp::Warp()))};
    return whole_canvas;
}

scene::Highlights highlights_of(const render::Plan* plan) {
    return plan != nullptr ? plan->scene->highlights : scene::Highlights::clip;
}

}  // namespace

Result<std::unique_ptr<Player>> Player::create(gpu::Device& device, gpu::Output& output, gpu::Output* preview) {
    std::unique_ptr<Player> player(new Player(device));
    if (preview != nullptr)
        player->preview_window_ = {preview, LIMN_TRY(render::FinalPass::create(device, preview->format()))};
    player->still_pass_ = LIMN_TRY(render::FinalPass::create(device, player->still_output_.format()));
    player->preview_pass_ = LIMN_TRY(render::FinalPass::create(device, player->preview_output_.format()));
    const auto flash_shaders = LIMN_TRY(player->still_pass_.compile_flash_limit());
    player->screens_ = std::make_unique<Screens>(device, flash_shaders);
    LIMN_TRY(player->connect(0, output));
    while (player->flash_limits_.size() < std::to_underlying(LimitedView::count))
        player->flash_limits_.emplace_back(device, flash_shaders);
    player->offline_compositor_ = std::make_unique<render::Compositor>(LIMN_TRY(render::Compositor::create(device)));
    player->timer_ = LIMN_TRY(FrameTimer::create(device));
    for (PlayReport* report : {&player->unsent_, &player->report_}) {
        // With this much reserved, a late reader does not make the render thread allocate.
        constexpr std::size_t capacity = 1024;
        report->frames.reserve(capacity);
        report->gpu_times.reserve(capacity);
        report->effect_times.reserve(capacity);
    }
    while (player->renderers_.size() <= incoming_renderer) {
        render::Compositor compositor = LIMN_TRY(render::Compositor::create(device));
        player->renderers_.push_back({.compositor = std::move(compositor)});
    }
    return player;
}

Result<Player::Frame> Player::frame(Instant now, FrameClock* clock) {
    if (!device_.has_finished(in_flight_[0])) {
        timer_.note_gpu_busy(clock != nullptr ? clock->refresh() : std::chrono::nanoseconds());
        return Frame::gpu_busy;
    }
    now_ = now;
    shown_at_ = clock != nullptr ? clock->shown_at(now) : now;
    timer_.collect(unsent_);
    if (render_state.take(render_state_)) follow_legs();
    audio.take(audio_);
    controls.take(controls_);
    evaluate();

    LIMN_TRY(screens_->acquire(*render_state_.outputs, canvas(show::Side::live), now, unsent_.outputs));
    const bool is_shown = screens_->has_any_target();
    const auto preview =
        preview_window_.output != nullptr ? preview_window_.output->acquire({}).value_or(std::nullopt) : std::nullopt;
    const auto drawn = draw(now, preview);
    for (render::FlashLimit& limit : flash_limits_) limit.end_frame();
    if (render_state_.light_sampler) render_state_.light_sampler->end_frame(drawn.has_value());
    if (screens_->end_frame(drawn.has_value())) unsent_.flash_limited_at = now;
    for (render::FinalPass* pass : {&preview_window_.final_pass, &still_pass_, &preview_pass_}) {
        if (!drawn) pass->forget_bakes();
    }
    for (LegRenderer& renderer : renderers_) {
        if (!drawn) renderer.redraw_cache.forget();
        if (renderer.plan != nullptr && (!renderer.is_drawn || renderer.is_still))
            renderer.compositor.follow_clips(*renderer.plan, *renderer.values);
    }
    screens_->present();
    if (preview) preview_window_.output->present();

    unsent_.frames.push_back({.at = now, .was_shown = is_shown});
    send_report();
    return drawn.transform([&] { return is_shown ? Frame::shown : Frame::hidden; });
}

const Leg* Player::leg_of(const LegRenderer& renderer) const {
    if (&renderer == &renderers_.front()) return &render_state_.live;
    if (&renderer == &renderers_[incoming_renderer]) return render_state_.incoming ? &*render_state_.incoming : nullptr;
    return render_state_.design.id != render_state_.live.id ? &render_state_.design : nullptr;
}

Size Player::canvas(show::Side side) const {
    const auto& plan = render_state_.leg(side).plan;
    return plan ? plan->scene->pack->size : Size{1, 1};
}

Size Player::size_of(const warp::PlacedOutput& output) const {
    const Size drawn = unsent_.outputs[output.slot].size;
    return drawn.area() > 0 ? drawn : output.view.pixels(canvas(show::Side::live));
}

void Player::follow_legs() {
    const auto id_for = [&](const LegRenderer& renderer) {
        return leg_of(renderer) != nullptr ? leg_of(renderer)->id : 0;
    };
    if (std::ranges::all_of(renderers_,
                            [&](const LegRenderer& renderer) { return renderer.leg_id == id_for(renderer); }))
        return;
    std::map<std::uint64_t, scene::Evaluator> known;
    for (const LegRenderer& renderer : renderers_) known[renderer.leg_id] = renderer.evaluator;
    known.erase(0);
    for (LegRenderer& renderer : renderers_) {
        const Leg* leg = leg_of(renderer);
        renderer.leg_id = id_for(renderer);
        if (leg != nullptr) renderer.evaluator = known[known.contains(leg->id) ? leg->id : leg->copy_of];
    }
}

void Player::evaluate() {
    for (LegRenderer& renderer : renderers_) {
        const Leg* leg = leg_of(renderer);
        renderer.is_drawn = false;
        renderer.plan = leg != nullptr ? leg->plan.get() : nullptr;
        if (renderer.plan == nullptr) continue;
        const Transport transport = leg->clock.at(shown_at_);
        const Audio heard =
            audio_.at(now_, render_state_.idle_beat ? std::optional(transport.beats()) : std::nullopt, transport.bpm);
        renderer.values =
            &renderer.evaluator.evaluate(*renderer.plan->scene, {transport, heard, *leg->knobs, &controls_, now_});
        renderer.is_still = renderer.redraw_cache.holds(*renderer.plan, *renderer.values);
    }
}

Result<> Player::draw(Instant now, const std::optional<gpu::Target>& preview) {
    // Drawing by effect takes more passes, so it is done in a few frames only, and not for a great many effects.
    constexpr std::chrono::milliseconds split_period{250};
    constexpr std::size_t max_split_effects = 112;
    const auto& plan = render_state_.live.plan;
    const bool shows_live = std::ranges::any_of(*render_state_.outputs, [&](const warp::PlacedOutput& output) {
        return screens_->has_target(output.slot) && allowed_level(output) > 0;
    });
    const bool has_composite = !plan || !renderers_.front().is_still;
    const bool is_split = screens_->has_any_target() && plan && has_composite && now >= next_split_ &&
                          plan->pipeline_count < max_split_effects;
    if (is_split) next_split_ = now + split_period;
    gpu::PassTimer* timer = timer_.begin(
        {.drawn = now, .shows_live = shows_live, .has_composite = has_composite, .plan = is_split ? plan : nullptr});

    gpu::Commands commands(device_, timer);
    commands.set_tag(FrameTimer::live_tag);
    const Split split = is_split && timer != nullptr ? Split::by_effect : Split::no;
    if (shows_live) LIMN_TRY(composite(commands, renderers_.front(), split));
    LIMN_TRY(draw_outputs(commands));
    if (render_state_.light_sampler) LIMN_TRY(sample_light(commands, *render_state_.light_sampler));
    commands.set_tag(FrameTimer::other_tag);
    if (preview) {
        LIMN_TRY(draw_leg(commands, render_state_.preview_source, LimitedView::preview_window,
                          preview_window_.final_pass, *preview));
    }
    const auto request = std::ranges::upper_bound(render_state_.captures, last_capture_, {}, &CaptureOrder::serial);
    std::optional<PlayReport::Capture> captured;
    if (request != render_state_.captures.end() && can_capture(*request))
        captured = {request->serial, capture(commands, *request), pack_in(*request), shown_at_};

    in_flight_ = {in_flight_[1], LIMN_TRY(commands.submit())};
    if (captured) last_capture_ = unsent_.captures.emplace_back(*std::move(captured)).serial;
    return {};
}

Result<> Player::composite(gpu::Commands& commands, LegRenderer& renderer, Split split) {
    if (renderer.plan == nullptr || std::exchange(renderer.is_drawn, true)) return {};
    if (leg_of(renderer) == &render_state_.design) ++unsent_.design_frames;
    if (renderer.is_still) return {};
    if (&renderer == &renderers_.front()) ++unsent_.live_composites;
    renderer.redraw_cache.note_drawn(*renderer.plan, *renderer.values, now_);
    return renderer.compositor.draw(commands, *renderer.plan, *renderer.values, split);
}

const std::shared_ptr<const gpu::Texture>* Player::name_card_of(const warp::PlacedOutput& output) const {
    const auto& card = render_state_.names.cards[output.slot];
    return card && shown_at_ < render_state_.names.until ? &card : nullptr;
}

double Player::allowed_level(const warp::PlacedOutput& output) const {
    // With no look the canvas has no shape, so with bars or a crop it is not known where the keep-out lies.
    if (render_state_.keep_out && !render_state_.live.plan && output.warp->alignment().fit != warp::Fit::stretch)
        return 0;
    if (render_state_.scan.pattern.kind != warp::ScanPattern::Kind::none)
        return output.slot == render_state_.scan.slot ? 1 : 0;
    // Test patterns bypass the scheduled blackout, and show on an output that is being aligned before it is enabled.
    if (output.pattern != warp::Pattern::none || name_card_of(output) != nullptr) return 1;
    return output.spec.is_enabled ? render_state_.scheduled_blackout.level(shown_at_) : 0;
}

Result<> Player::draw_outputs(gpu::Commands& commands) {
    Result<> failure;
    bool has_drawn_any = false;
    for (const warp::PlacedOutput& output : *render_state_.outputs) {
        Screens::Screen* screen = screens_->at(output.slot);
        if (screen == nullptr || !screen->target) continue;
        const Result<> drawn = draw_output(commands, output, screen->final_pass, *screen->target);
        screens_->note_drawn(output, drawn);
        has_drawn_any |= drawn.has_value();
        if (!drawn) failure = drawn;
    }
    return has_drawn_any ? Result<>() : failure;
}

Result<> Player::draw_output(gpu::Commands& commands, const warp::PlacedOutput& output, render::FinalPass& final_pass,
                             const gpu::Target& target) {
    const double open = allowed_level(output);
    LegRenderer& live = renderers_.front();
    if (open > 0) LIMN_TRY(composite(commands, live));
    render::FinalPass::Inputs inputs{.composite = live.compositor.composite(),
                                     .masters = render_state_.live.knobs->masters,
                                     .output = output,
                                     .highlights = highlights_of(live.plan),
                                     .outputs = *render_state_.outputs,
                                     .name_card = name_card_of(output),
                                     .dimmer = render_state_.dimmer * open,
                                     .mix = render_state_.incoming ? render_state_.fade.at(shown_at_) : 0,
                                     .scan = render_state_.scan.pattern,
                                     .keep_out = render_state_.keep_out.get()};
    if (Screens::Screen* screen = screens_->at(output.slot))
        inputs.flashes = limit_of(screen->flash_limit, size_of(output));
    if (render_state_.incoming && inputs.mix > 0) {
        inputs.incoming_masters = render_state_.incoming->knobs->masters;
        inputs.incoming_highlights = highlights_of(renderers_[incoming_renderer].plan);
        LIMN_TRY(composite(commands, renderers_[incoming_renderer]));
        inputs.incoming = &renderers_[incoming_renderer].compositor.composite();
    }
    return final_pass.draw(commands, inputs, target);
}

Result<> Player::sample_light(gpu::Commands& commands, render::LightSampler& sampler) {
    if (render_state_.scheduled_blackout.level(shown_at_) == 0) return {};
    const double mix = render_state_.incoming ? render_state_.fade.at(shown_at_) : 0;
    LegRenderer& live = renderers_.front();
    LegRenderer& next = mix > 0 ? renderers_[incoming_renderer] : live;
    LIMN_TRY(composite(commands, live));
    LIMN_TRY(composite(commands, next));
    const auto picture_of = [&](const LegRenderer& renderer) {
        return render::LightSampler::Picture{renderer.compositor.composite(), leg_of(renderer)->knobs->masters,
                                             highlights_of(renderer.plan)};
    };
    return sampler.record(commands, picture_of(live), picture_of(next), mix, shown_at_);
}

Result<> Player::draw_leg(gpu::Commands& commands, show::Side side, LimitedView picture, render::FinalPass& final_pass,
                          const gpu::Target& target) {
    LegRenderer& renderer = renderer_of(side);
    LIMN_TRY(composite(commands, renderer));
    const bool is_window = picture == LimitedView::preview_window;
    render::FinalPass::Inputs inputs{
        .composite = renderer.compositor.composite(),
        .masters = picture == LimitedView::preview_without_masters ? neutral : render_state_.leg(side).knobs->masters,
        .output = is_window ? with_bars() : stretched(),
        .highlights = highlights_of(renderer.plan),
        .keep_out = render_state_.keep_out.get()};
    // Design is shown as it was written, so that its author can judge it.
    if (&renderer == &renderers_.front())
        inputs.flashes = limit_of(flash_limits_[std::to_underlying(picture)], is_window ? target.size : canvas(side));
    return final_pass.draw(commands, inputs, target);
}

render::FinalPass::Limited Player::limit_of(render::FlashLimit& limit, Size size) const {
    if (!render_state_.limits_flashes) return {};
    return {&limit, size, shown_at_};
}

bool Player::can_capture(const CaptureOrder& request) {
    if (request.offline_frame)
        return offline_compositor_->follow_clips(*request.offline_frame->plan, request.offline_frame->values);
    // After a seek, a paused leg's clips take a moment to reach their frames. Those of a running one may never catch
    // up.
    const show::Side side = request.view == View::design ? show::Side::design : show::Side::live;
    LegRenderer& renderer = renderer_of(side);
    return request.is_streamed || renderer.plan == nullptr || !render_state_.leg(side).clock.is_paused() ||
           renderer.compositor.follow_clips(*renderer.plan, *renderer.values);
}

std::shared_ptr<const surface::Pack> Player::pack_in(const CaptureOrder& request) const {
    const Leg& leg = request.view == View::design ? render_state_.design : render_state_.live;
    const auto& plan = request.offline_frame ? request.offline_frame->plan : leg.plan;
    return plan ? plan->scene->pack : nullptr;
}

Result<std::shared_ptr<gpu::Readback>> Player::capture(gpu::Commands& commands, const CaptureOrder& request) {
    const show::Side side = request.view == View::design ? show::Side::design : show::Side::live;
    const warp::PlacedOutput* placed = warp::find_output(*render_state_.outputs, request.output);
    if (placed == nullptr) return fail(Code::not_found, "the output {} has been removed", quote(request.output));
    Size whole = request.view == View::output ? size_of(*placed) : canvas(side);
    if (request.offline_frame) whole = request.offline_frame->plan->scene->pack->size;
    const Size size = narrowed_to(whole, request.width);
    // Each keeps its size from one picture to the next, as far as it can.
    gpu::OffscreenOutput& output = size == whole ? still_output_ : preview_output_;
    render::FinalPass& pass = size == whole ? still_pass_ : preview_pass_;
    LIMN_TRY(output.acquire(size));
    const gpu::Target target{output.texture().view(), size};
    const LimitedView picture = request.has_masters ? LimitedView::preview : LimitedView::preview_without_masters;
    if (request.offline_frame) {
        LIMN_TRY(offline_compositor_->draw(commands, *request.offline_frame->plan, request.offline_frame->values));
        LIMN_TRY(pass.draw(commands,
                           {.composite = offline_compositor_->composite(),
                            .masters = neutral,
                            .output = stretched(),
                            .highlights = highlights_of(request.offline_frame->plan.get()),
                            .keep_out = render_state_.keep_out.get()},
                           target));
    } else {
        LIMN_TRY(request.view == View::output ? draw_output(commands, *placed, pass, target)
                                              : draw_leg(commands, side, picture, pass, target));
    }
    return std::make_shared<gpu::Readback>(LIMN_TRY(gpu::Readback::record(device_, commands, output.texture())));
}

void Player::send_report() {
    const std::unique_lock lock(report_mutex_, std::try_to_lock);
    if (!lock) return;
    move_to_end(unsent_.frames, report_.frames);
    move_to_end(unsent_.gpu_times, report_.gpu_times);
    move_to_end(unsent_.effect_times, report_.effect_times);
    move_to_end(unsent_.captures, report_.captures);
    report_.live_composites = unsent_.live_composites;
    report_.design_frames = unsent_.design_frames;
    report_.flash_limited_at = unsent_.flash_limited_at;
    report_.outputs = unsent_.outputs;
    report_.watched = render_state_.leg(render_state_.preview_source);
    if (const LegRenderer& renderer = renderer_of(render_state_.preview_source); renderer.plan != nullptr)
        report_.watched_values = *renderer.values;
}

PlayReport Player::take_report() {
    const std::scoped_lock lock(report_mutex_);
    // A copy, so that the render thread keeps the capacity of its vectors.
    PlayReport taken = report_;
    report_.frames.clear();
    report_.gpu_times.clear();
    report_.effect_times.clear();
    report_.captures.clear();
    report_.watched.plan.reset();
    return taken;
}

}  // namespace limn::playout
