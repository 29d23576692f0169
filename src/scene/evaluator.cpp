#include "scene/evaluator.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/hash.hpp"

namespace limn::scene {
namespace {

const NamedValues& overrides_of(const Binding& binding, const Knobs& knobs) {
    static const NamedValues none;
    const auto found = knobs.overrides.find(binding.id);
    return found != knobs.overrides.end() ? found->second : none;
}

bool is_on(const NamedValues& overrides, std::string_view name) {
    return value_or(overrides, name, 0) > 0.5;
}

std::optional<std::uint32_t> picked_member(const Binding& binding, const Transport& transport) {
    if (!binding.pick || binding.members.empty()) return std::nullopt;
    const Pick& pick = *binding.pick;
    const std::int64_t cycle = pick.rate ? CyclePosition::at(pick.rate->cycles(transport)).count : 0;
    return pick.by_depth[pick_choice(binding.id, cycle, binding.members.size())];
}

}  // namespace

float narrowed(double value) {
    constexpr double largest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(value, -largest, largest));
}

bool has_solo(const Scene& scene, const Knobs& knobs) {
    return std::ranges::any_of(
        scene.bindings, [&](const Binding& binding) { return is_on(overrides_of(binding, knobs), Knobs::solo); });
}

double mixed_level(const Binding& binding, const Knobs& knobs, bool yields_to_solo) {
    const NamedValues& overrides = overrides_of(binding, knobs);
    if (is_on(overrides, Knobs::mute) || (yields_to_solo && !is_on(overrides, Knobs::solo))) return 0;
    return std::clamp(value_or(overrides, Knobs::opacity, 1), 0.0, 1.0);
}

const FrameValues& Evaluator::evaluate(const Scene& scene, const Signals& signals) {
    const Audio heard = scene.heard_at(signals.transport.seconds, signals.audio);
    const Signals hearing{signals.transport, heard, signals.knobs, signals.cues, signals.now};
    values_.transport = hearing.transport;
    values_.is_after_seek = !std::exchange(has_evaluated_, true);
    for (std::size_t band = 0; band < band_count; ++band) {
        values_.levels[band] = narrowed(hearing.level(band));
        values_.onsets[band] = narrowed(hearing.envelope(band, onset_decays_s[band]));
    }
    const bool any_solo = has_solo(scene, hearing.knobs);

    values_.bindings.clear();
    for (const Binding& binding : scene.bindings)
        values_.bindings.push_back(values_of(scene, binding, hearing, any_solo));
    values_.post.clear();
    for (const PostStage& stage : scene.post) values_.post.push_back(values_of(scene, stage, hearing, false));
    integrators_.keep_current(hearing.transport.seconds);
    return values_;
}

BindingValues Evaluator::values_of(const Scene& scene, const Binding& binding, const Signals& signals,
                                   bool yields_to_solo) {
    const NamedValues& overrides = overrides_of(binding, signals.knobs);
    const double opacity = std::clamp(value_of(binding.opacity, signals, integrators_), 0.0, 1.0);
    BindingValues values{
        .opacity = static_cast<float>(opacity * mixed_level(binding, signals.knobs, yields_to_solo)),
        .detail = static_cast<float>(std::clamp(value_of(binding.detail, signals, integrators_), 0.0, 1.0)),
        .picked = picked_member(binding, signals.transport)};
    if (binding.needs_placement) move_playheads(scene, binding, signals.transport.seconds, values);
    for (const auto& [slot, driver] : binding.driven_colors)
        values.colors[slot] = color_of(driver, signals, integrators_);
    for (const Input& input : binding.effect->descriptor.inputs) {
        if (!input.is_scalar()) continue;
        const double driven = value_of(binding.scalars[input.slot], signals, integrators_);
        values.scalars[input.slot] = narrowed(value_or(overrides, input.name, driven));
    }
    return values;
}

void Evaluator::move_playheads(const Scene& scene, const Binding& binding, double seconds, BindingValues& values) {
    for (std::size_t slot = 0; slot < binding.images.size(); ++slot) {
        const std::optional<ImageInput>& image = binding.images[slot];
        if (!image || image->file.empty()) continue;
        // A clip that is tied to the clock must not carry on from where an earlier edit left it.
        if (scene.length_s || image->start_s != 0 || !image->loops || image->volume > 0) {
            values.playheads[slot] = (seconds - image->start_s) * image->rate;
            values.is_waiting[slot] = seconds < image->start_s;
        } else {
            const std::uint64_t key = fnv1a64(image->file.native(), fnv1a64(binding.id)) + slot;
            const CyclePosition position = integrators_.advance(key, image->rate, seconds);
            values.playheads[slot] = static_cast<double>(position.count) + position.phase;
        }
    }
}

const FrameValues& Evaluator::seek(const Scene& scene, const Signals& signals) {
    *this = {};
    for (std::size_t index = 0; index < scene.entry_count(); ++index)
        scene.entry(index).each_driver([&](const Driver& driver) { play_up_to(scene, driver, signals); });
    return evaluate(scene, signals);
}

void Evaluator::play_up_to(const Scene& scene, const Driver& driver, const Signals& signals) {
    constexpr double steps_a_second = 240;
    constexpr double max_steps = 1e6;
    // At a constant rate, the first step is exact however long it is.
    bool has_changing_rate = false;
    driver.each_part([&](const Driver& part) { has_changing_rate |= part.rate && !part.rate->is_constant(); });
    if (!has_changing_rate) return;
    const double end = signals.transport.seconds;
    const auto steps = static_cast<int>(std::min(std::ceil(end * steps_a_second), max_steps));
    Transport transport = signals.transport;
    for (int step = 0; step < steps; ++step) {
        transport.seconds = end * step / steps;
        const Audio heard = scene.heard_at(transport.seconds, signals.audio);
        std::ignore = value_of(driver, {transport, heard, signals.knobs}, integrators_);
    }
}

}  // namespace limn::scene
