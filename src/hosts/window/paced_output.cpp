#include "hosts/window/paced_output.hpp"

#include <thread>

namespace limn::hosts {

Result<std::optional<gpu::Target>> PacedOutput::acquire(Size content) {
    using enum gpu::SurfaceOutput::Pace;
    if (is_display_new_.exchange(false)) pace_.pacer.forget(slot_);
    turn_ = pace_.pacer.turn(slot_, refresh_, steady_now());
    is_left_out_ = turn_.is_left_out;
    if (!turn_.is_offered) return std::nullopt;
    std::this_thread::sleep_for(turn_.not_before - steady_now());
    surface_.set_pace(turn_.has_vsync ? wait_for_refresh : never_wait, turn_.callback_timeout);
    if (turn_.excludes_gpu) device_.wait();
    const Instant began = steady_now();
    auto target = surface_.acquire(content);
    waited_ = steady_now() - began;
    if (!target || !*target) finish_turn(false);
    return target;
}

void PacedOutput::present() {
    if (turn_.excludes_gpu) device_.wait();
    const Instant began = steady_now();
    surface_.present();
    waited_ += steady_now() - began;
    finish_turn(true);
}

void PacedOutput::finish_turn(bool was_shown) {
    pace_.pacer.note(slot_, was_shown, waited_, steady_now());
    if (const auto period = pace_.pacer.period()) pace_.period = *period;
}

}  // namespace limn::hosts
