#include "engine/player.hpp"

namespace limn::engine {

Result<std::unique_ptr<Player>> Player::create(gpu::Device& device, gpu::Output& output) {
    render::Compositor compositor = LIMN_TRY(render::Compositor::create(device));
    render::FinalPass final_pass = LIMN_TRY(render::FinalPass::create(device, output.format()));
    return std::unique_ptr<Player>(new Player(device, output, std::move(compositor), std::move(final_pass)));
}

Player::Player(gpu::Device& device, gpu::Output& output, render::Compositor compositor, render::FinalPass final_pass)
    : device_(device), output_(output), compositor_(std::move(compositor)), final_pass_(std::move(final_pass)) {}

Result<Player::Frame> Player::frame(Instant now) {
    if (!device_.has_finished(in_flight_[0])) return Frame::gpu_busy;
    stage.take(stage_);
    audio.take(audio_);
    const scene::FrameValues* values = advance(now);

    const auto target = LIMN_TRY(output_.acquire(stage_.plan ? stage_.plan->scene->pack->size : Size{1, 1}));
    if (!target) return Frame::hidden;
    const auto drawn = draw(values, *target);
    output_.present();
    return drawn.transform([] { return Frame::shown; });
}

const scene::FrameValues* Player::advance(Instant now) {
    if (!stage_.plan) return nullptr;
    const scene::Scene& scene = *stage_.plan->scene;
    const scene::Knobs& knobs = stage_.venue.knobs;
    transport_.seconds += in_seconds(now - last_frame_.value_or(now)) * knobs.masters.speed;
    transport_.bpm = scene.bpm;
    last_frame_ = now;
    const Audio heard = audio_.at(now, stage_.idle_beat ? std::optional(transport_.beats()) : std::nullopt, scene.bpm);
    return &evaluator_.evaluate(scene, {transport_, heard, knobs});
}

Result<> Player::draw(const scene::FrameValues* values, const gpu::Target& target) {
    gpu::Commands commands(device_);
    if (values != nullptr) LIMN_TRY(compositor_.draw(commands, *stage_.plan, *values));
    LIMN_TRY(final_pass_.draw(
        commands, {compositor_.composite(), stage_.venue.knobs.masters, stage_.venue.warp, stage_.pattern}, target));
    in_flight_ = {in_flight_[1], LIMN_TRY(commands.submit())};
    return {};
}

}  // namespace limn::engine
