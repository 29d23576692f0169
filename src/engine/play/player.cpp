#include "engine/play/player.hpp"

#include <algorithm>

namespace limn::engine {
namespace {

using Split = render::Compositor::Split;

constexpr std::size_t incoming_channel = 2;

template <class T>
void move_to_end(std::vector<T>& from, std::vector<T>& to) {
    // Nobody reads the reports of a bare test pattern.
    constexpr std::size_t most_unread = 4096;
    if (to.size() < most_unread) std::ranges::move(from, std::back_inserter(to));
    from.clear();
}

const warp::Warp& stretched() {
    static const warp::Warp warp;
    return warp;
}

const warp::Warp& with_bars() {
    static const warp::Warp warp = warp::Warp::solve({.fit = warp::Fit::fit}).value_or(warp::Warp());
    return warp;
}

}  // namespace

Result<std::unique_ptr<Player>> Player::create(gpu::Device& device, gpu::Output& output, gpu::Output* preview) {
    std::unique_ptr<Player> player(new Player(device));
    player->projector_ = {&output, LIMN_TRY(render::FinalPass::create(device, output.format()))};
    if (preview != nullptr)
        player->preview_window_ = {preview, LIMN_TRY(render::FinalPass::create(device, preview->format()))};
    player->still_pass_ = LIMN_TRY(render::FinalPass::create(device, player->still_output_.format()));
    player->preview_pass_ = LIMN_TRY(render::FinalPass::create(device, player->preview_output_.format()));
    player->rehearsal_room_ = std::make_unique<render::Compositor>(LIMN_TRY(render::Compositor::create(device)));
    player->timer_ = LIMN_TRY(FrameTimer::create(device));
    for (PlayReport* report : {&player->unsent_, &player->report_}) {
        // So that a late reader does not make the render thread allocate.
        constexpr std::size_t room = 1024;
        report->frames.reserve(room);
        report->gpu_times.reserve(room);
        report->effect_times.reserve(room);
    }
    while (player->channels_.size() <= incoming_channel) {
        render::Compositor compositor = LIMN_TRY(render::Compositor::create(device));
        player->channels_.push_back({.compositor = std::move(compositor)});
    }
    return player;
}

Result<Player::Frame> Player::frame(Instant now) {
    if (!device_.has_finished(in_flight_[0])) {
        busy_since_ = busy_since_.value_or(now);
        return Frame::gpu_busy;
    }
    now_ = now;
    timer_.collect(unsent_);
    if (stage.take(stage_)) follow_legs();
    audio.take(audio_);
    cues.take(cues_);
    evaluate(now);

    const auto output = LIMN_TRY(projector_.output->acquire(canvas(Side::live)));
    const auto preview =
        preview_window_.output != nullptr ? preview_window_.output->acquire({}).value_or(std::nullopt) : std::nullopt;
    const auto drawn = draw(now, output, preview);
    for (Channel& channel : channels_) {
        if (!drawn) channel.stillness.forget();
        if (channel.plan != nullptr && (!channel.is_drawn || channel.is_still))
            channel.compositor.follow_clips(*channel.plan, *channel.values);
    }
    if (output) projector_.output->present();
    if (preview) preview_window_.output->present();

    unsent_.frames.push_back({.at = now, .was_shown = output.has_value()});
    send_report();
    return drawn.transform([&] { return output ? Frame::shown : Frame::hidden; });
}

const Leg* Player::leg_of(const Channel& channel) const {
    if (&channel == &channels_.front()) return &stage_.live;
    if (&channel == &channels_[incoming_channel]) return stage_.transition ? &stage_.transition->incoming : nullptr;
    return stage_.design.id != stage_.live.id ? &stage_.design : nullptr;
}

Size Player::canvas(Side side) const {
    const auto& plan = stage_.leg(side).plan;
    return plan ? plan->scene->pack->size : Size{1, 1};
}

void Player::follow_legs() {
    const auto id_for = [&](const Channel& channel) { return leg_of(channel) != nullptr ? leg_of(channel)->id : 0; };
    if (std::ranges::all_of(channels_, [&](const Channel& channel) { return channel.leg_id == id_for(channel); }))
        return;
    std::map<std::uint64_t, scene::Evaluator> known;
    for (const Channel& channel : channels_) known[channel.leg_id] = channel.evaluator;
    known.erase(0);
    for (Channel& channel : channels_) {
        const Leg* leg = leg_of(channel);
        channel.leg_id = id_for(channel);
        if (leg != nullptr) channel.evaluator = known[known.contains(leg->id) ? leg->id : leg->copy_of];
    }
}

void Player::evaluate(Instant now) {
    for (Channel& channel : channels_) {
        const Leg* leg = leg_of(channel);
        channel.is_drawn = false;
        channel.plan = leg != nullptr ? leg->plan.get() : nullptr;
        if (channel.plan == nullptr) continue;
        const scene::Transport transport = leg->clock.at(now);
        const Audio heard =
            audio_.at(now, stage_.idle_beat ? std::optional(transport.beats()) : std::nullopt, transport.bpm);
        channel.values =
            &channel.evaluator.evaluate(*channel.plan->scene, {transport, heard, *leg->knobs, &cues_, now});
        channel.is_still = channel.stillness.holds(*channel.plan, *channel.values);
    }
}

Result<> Player::draw(Instant now, const std::optional<gpu::Target>& output,
                      const std::optional<gpu::Target>& preview) {
    // Drawing by effect takes more passes, so it is done in a few frames only, and not for a great many effects.
    constexpr std::chrono::milliseconds split_period{250};
    constexpr std::size_t most_split_effects = 112;
    const auto& plan = stage_.live.plan;
    const bool has_composite = !plan || !channels_.front().is_still;
    const bool is_split =
        output && plan && has_composite && now >= next_split_ && plan->pipeline_count < most_split_effects;
    if (is_split) next_split_ = now + split_period;
    gpu::PassTimer* timer =
        timer_.begin({.drawn = now, .has_composite = has_composite, .plan = is_split ? plan : nullptr});
    const auto waited = now - std::exchange(busy_since_, std::nullopt).value_or(now);
    if (!device_.adapter().has_timestamps)
        unsent_.gpu_times.push_back({.drawn = now, .live_ms = in_ms(waited), .has_composite = has_composite});

    gpu::Commands commands(device_, timer);
    commands.set_tag(FrameTimer::live_tag);
    if (output) {
        unsent_.output = output->size;
        LIMN_TRY(draw_output(commands, now, projector_.final_pass, *output,
                             is_split && timer != nullptr ? Split::by_effect : Split::no));
    }
    commands.set_tag(FrameTimer::other_tag);
    if (preview) {
        const Side side = stage_.preview_source;
        LIMN_TRY(draw_leg(commands, side, stage_.leg(side).knobs->masters, with_bars(), preview_window_.final_pass,
                          *preview));
    }
    const auto request = std::ranges::upper_bound(stage_.captures, last_capture_, {}, &CaptureRequest::serial);
    std::optional<PlayReport::Capture> captured;
    if (request != stage_.captures.end() && can_capture(*request))
        captured = {request->serial, capture(commands, now, *request)};

    in_flight_ = {in_flight_[1], LIMN_TRY(commands.submit())};
    if (captured) last_capture_ = unsent_.captures.emplace_back(*std::move(captured)).serial;
    return {};
}

Result<> Player::composite(gpu::Commands& commands, Channel& channel, Split split) {
    if (channel.plan == nullptr || std::exchange(channel.is_drawn, true)) return {};
    if (leg_of(channel) == &stage_.design) ++unsent_.design_frames;
    if (channel.is_still) return {};
    if (&channel == &channels_.front()) ++unsent_.live_composites;
    channel.stillness.note_drawn(*channel.plan, *channel.values, now_);
    return channel.compositor.draw(commands, *channel.plan, *channel.values, split);
}

Result<> Player::draw_output(gpu::Commands& commands, Instant now, render::FinalPass& final_pass,
                             const gpu::Target& target, Split split) {
    // A projector is aligned by day.
    const bool is_scanning = stage_.scan.kind != warp::ScanPattern::Kind::none;
    const double open = stage_.pattern == warp::Pattern::none && !is_scanning ? stage_.curtain.level(now) : 1;
    Channel& live = channels_.front();
    if (open > 0) LIMN_TRY(composite(commands, live, split));
    render::FinalPass::Inputs inputs{.composite = live.compositor.composite(),
                                     .masters = stage_.live.knobs->masters,
                                     .warp = *stage_.warp,
                                     .pattern = stage_.pattern,
                                     .dimmer = stage_.dimmer * open,
                                     .mix = stage_.transition ? stage_.transition->mix(now) : 0,
                                     .scan = stage_.scan};
    if (inputs.mix > 0) {
        LIMN_TRY(composite(commands, channels_[incoming_channel]));
        inputs.incoming = &channels_[incoming_channel].compositor.composite();
    }
    return final_pass.draw(commands, inputs, target);
}

Result<> Player::draw_leg(gpu::Commands& commands, Side side, const scene::Masters& masters, const warp::Warp& warp,
                          render::FinalPass& final_pass, const gpu::Target& target) {
    Channel& channel = channel_of(side);
    LIMN_TRY(composite(commands, channel));
    return final_pass.draw(commands, {.composite = channel.compositor.composite(), .masters = masters, .warp = warp},
                           target);
}

bool Player::can_capture(const CaptureRequest& request) {
    return !request.rehearsal || rehearsal_room_->follow_clips(*request.rehearsal->plan, request.rehearsal->values);
}

Result<std::shared_ptr<gpu::Readback>> Player::capture(gpu::Commands& commands, Instant now,
                                                       const CaptureRequest& request) {
    static constexpr scene::Masters neutral;
    const Side side = request.view == View::design ? Side::design : Side::live;
    Size whole = request.view == View::output && unsent_.output.area() > 0 ? unsent_.output : canvas(side);
    if (request.rehearsal) whole = request.rehearsal->plan->scene->pack->size;
    const Size size = narrowed_to(whole, request.width);
    // Each keeps its size from one picture to the next, as far as it can.
    gpu::OffscreenOutput& output = size == whole ? still_output_ : preview_output_;
    render::FinalPass& pass = size == whole ? still_pass_ : preview_pass_;
    LIMN_TRY(output.acquire(size));
    const gpu::Target target{output.texture().view(), size};
    const scene::Masters& masters = request.has_masters ? stage_.leg(side).knobs->masters : neutral;
    if (request.rehearsal) {
        LIMN_TRY(rehearsal_room_->draw(commands, *request.rehearsal->plan, request.rehearsal->values));
        LIMN_TRY(pass.draw(
            commands, {.composite = rehearsal_room_->composite(), .masters = neutral, .warp = stretched()}, target));
    } else {
        LIMN_TRY(request.view == View::output ? draw_output(commands, now, pass, target)
                                              : draw_leg(commands, side, masters, stretched(), pass, target));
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
    report_.output = unsent_.output;
    report_.watched = stage_.leg(stage_.preview_source);
    if (const Channel& channel = channel_of(stage_.preview_source); channel.plan != nullptr)
        report_.watched_values = *channel.values;
}

PlayReport Player::take_report() {
    const std::scoped_lock lock(report_mutex_);
    // A copy, so that the render thread keeps the room in its vectors.
    PlayReport taken = report_;
    report_.frames.clear();
    report_.gpu_times.clear();
    report_.effect_times.clear();
    report_.captures.clear();
    report_.watched.plan.reset();
    return taken;
}

}  // namespace limn::engine
