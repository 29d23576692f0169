#include "playout/screens.hpp"

#include <algorithm>

#include "platform/log.hpp"

namespace limn::playout {

Result<> Screens::connect(std::size_t slot, gpu::Output& output) {
    if (owned_[slot]) return {};
    render::FinalPass final_pass = LIMN_TRY(render::FinalPass::create(device_, output.format()));
    owned_[slot] = std::make_unique<Screen>(
        Screen{.output = &output, .final_pass = std::move(final_pass), .flash_limit = {device_, flash_shaders_}});
    connected_[slot] = owned_[slot].get();
    return {};
}

Result<> Screens::acquire(std::span<const warp::PlacedOutput> outputs, Size canvas, Instant now,
                          OutputStatuses& statuses) {
    Result<> failure;
    for (std::size_t slot = 0; slot < limits::outputs; ++slot) {
        OutputStatus& status = statuses[slot];
        const auto placed = std::ranges::find(outputs, slot, &warp::PlacedOutput::slot);
        if (placed == outputs.end()) {
            status = {};
            missed_since_[slot].reset();
            continue;
        }
        if (Screen* screen = at(slot)) {
            const auto target = screen->output->acquire(placed->view.pixels(canvas));
            if (!target) failure = std::unexpected(target.error());
            screen->target = target.value_or(std::nullopt);
            if (screen->target) status.size = screen->target->size;
        }
        if (!has_target(slot)) ++status.skipped_frames;
        const bool is_shown = has_target(slot) && at(slot)->failure.empty();
        missed_since_[slot] = is_shown ? std::nullopt : std::optional(missed_since_[slot].value_or(now));
        status.is_away = now - missed_since_[slot].value_or(now) > away_after;
    }
    return has_any_target() ? Result<>() : failure;
}

bool Screens::has_any_target() const {
    return std::ranges::any_of(connected_, [](const Screen* screen) { return screen != nullptr && screen->target; });
}

void Screens::note_drawn(const warp::PlacedOutput& output, const Result<>& drawn) {
    std::string& failure = owned_[output.slot]->failure;
    if (drawn) {
        failure.clear();
    } else if (std::exchange(failure, drawn.error().message) != drawn.error().message) {
        log::error(fmt::format("the output {} cannot be drawn: {}", quote(output.spec.id), failure));
    }
}

bool Screens::end_frame(bool was_submitted) {
    bool has_acted = false;
    for (Screen* screen : connected_) {
        if (screen == nullptr) continue;
        if (!was_submitted) screen->final_pass.forget_bakes();
        screen->flash_limit.end_frame();
        has_acted |= screen->flash_limit.take_has_acted();
    }
    return has_acted;
}

void Screens::present() {
    for (Screen* screen : connected_) {
        if (screen != nullptr && std::exchange(screen->target, std::nullopt)) screen->output->present();
    }
}

}  // namespace limn::playout
