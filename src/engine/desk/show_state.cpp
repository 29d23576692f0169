#include "engine/desk/show_state.hpp"

#include <algorithm>
#include <cmath>

#include "render/plan.hpp"

namespace limn::engine {
namespace {

Result<> check_name(const std::string& name) {
    if (name.size() <= limits::knob_name_bytes) return {};
    return fail(Code::too_large, "the name {} is over the limit of {} bytes", quote(name), limits::knob_name_bytes);
}

std::size_t count_of(const Knobs& knobs) {
    std::size_t count = knobs.sliders.size();
    for (const auto& [binding, values] : knobs.overrides) count += values.size();
    return count;
}

}  // namespace

ShowState::ShowState(bool has_two_legs, const OutputSettings& output_settings, Clock clock,
                     std::function<void(Change)> on_change)
    : clock_(std::move(clock)),
      on_change_(std::move(on_change)),
      deck_(has_two_legs, {.knobs = std::make_shared<Knobs>(output_settings.session.knobs)}),
      settings_(output_settings.session.settings),
      warp_(std::make_shared<warp::Warp>(output_settings.warp)) {}

OperatorState ShowState::session() const {
    return {.knobs = *deck_.leg(Side::live).knobs, .settings = settings_};
}

RenderState ShowState::render_state() const {
    return {.live = deck_.leg(Side::live),
            .design = deck_.leg(Side::design),
            .transition = deck_.transition(),
            .warp = warp_,
            .pattern = pattern_,
            .scan = scan_,
            .dimmer = settings_.dimmer,
            .curtain = curtain_,
            .preview_source = preview_source_};
}

void ShowState::set_plan(Side side, std::shared_ptr<const render::Plan> plan) {
    Leg& leg = deck_.leg(side);
    // The clock starts with the first picture. A tempo set by hand lasts until the scene's own is edited.
    if (!leg.plan) leg.clock.set_speed(now(), leg.knobs->masters.speed);
    if (!leg.plan || leg.plan->scene->bpm != plan->scene->bpm) leg.clock.restate_tempo(plan->scene->bpm);
    leg.plan = std::move(plan);
    on_change_(Change::playing);
}

Result<> ShowState::set_knobs(Side side, Knobs knobs, Change topic) {
    if (count_of(knobs) > std::max(limits::knobs, count_of(*deck_.leg(side).knobs))) {
        return fail(Code::too_large, "a leg has a limit of {} sliders and overrides", limits::knobs);
    }
    deck_.set_knobs(now(), side, std::move(knobs));
    on_change_(topic);
    return {};
}

double ShowState::set_master(Side side, std::string_view name, double value) {
    const auto* master = std::ranges::find(master_specs, name, &MasterSpec::name);
    if (master == master_specs.end()) {
        double& setting = name == "dimmer" ? settings_.dimmer : settings_.crossfade_s;
        setting = std::clamp(value, 0.0, name == "dimmer" ? 1 : Settings::longest_crossfade_s);
        on_change_(Change::masters);
        return setting;
    }
    Knobs knobs = *deck_.leg(side).knobs;
    const double clamped = std::clamp(value, 0.0, master->max);
    knobs.masters.*master->value = clamped;
    std::ignore = set_knobs(side, std::move(knobs), Change::masters);
    return clamped;
}

Result<> ShowState::set_slider(Side side, const std::string& name, double value) {
    LIMN_TRY(check_name(name));
    Knobs knobs = *deck_.leg(side).knobs;
    knobs.sliders[name] = value;
    return set_knobs(side, std::move(knobs), Change::session);
}

Result<> ShowState::set_override(Side side, const std::string& binding, const std::string& input,
                                 std::optional<double> value) {
    LIMN_TRY(check_name(binding));
    LIMN_TRY(check_name(input));
    Knobs knobs = *deck_.leg(side).knobs;
    NamedValues& values = knobs.overrides[binding];
    values.erase(input);
    if (value) values[input] = *value;
    if (values.empty()) knobs.overrides.erase(binding);
    return set_knobs(side, std::move(knobs), Change::session);
}

void ShowState::clear_baked_overrides(const Knobs& baked) {
    const Leg design = deck_.leg(Side::design);
    const scene::Scene& scene = *design.plan->scene;
    for (std::size_t index = 0; index < scene.bindings.size() + scene.post.size(); ++index) {
        const scene::Binding& binding = scene.entry(index);
        const auto then = baked.overrides.find(binding.id);
        const auto current = design.knobs->overrides.find(binding.id);
        if (then == baked.overrides.end() || current == design.knobs->overrides.end()) continue;
        for (const scene::Input& input : binding.effect->descriptor.inputs) {
            if (value_or(then->second, input.name, NAN) == value_or(current->second, input.name, NAN)) {
                std::ignore = set_override(Side::design, binding.id, input.name, std::nullopt);
            }
        }
    }
}

void ShowState::set_thresholds(Thresholds thresholds) {
    settings_.thresholds = thresholds;
    on_change_(Change::session);
}

void ShowState::set_tempo(std::span<const Side> sides, double bpm) {
    const Instant at = now();
    for (const Side side : sides)
        deck_.change_clock(side, [&](ShowClock& clock) { clock.set_tempo(at, std::clamp(bpm, 20.0, 400.0)); });
    deck_.retime(at);
    on_change_(Change::playing);
}

void ShowState::resync(std::span<const Side> sides) {
    const Instant at = now();
    for (const Side side : sides) deck_.change_clock(side, [&](ShowClock& clock) { clock.resync(at); });
    deck_.retime(at);
    on_change_(Change::playing);
}

void ShowState::sync_design() {
    deck_.sync_design();
    deck_.leg(Side::design).clock.set_speed(now(), deck_.leg(Side::design).knobs->masters.speed);
    on_change_(Change::playing);
}

Result<> ShowState::promote(std::chrono::nanoseconds fade, Switcher::Quantize quantize) {
    advance();
    LIMN_TRY(deck_.promote(now(), fade, quantize));
    on_change_(Change::promote);
    advance();
    return {};
}

void ShowState::play(const Switcher::Entrance& entrance) {
    advance();
    deck_.play(now(), entrance);
    on_change_(Change::deck);
    advance();
}

void ShowState::move_curtain(bool opens, std::chrono::nanoseconds fade, std::chrono::nanoseconds delay) {
    if (curtain_.is_open == opens) return;
    curtain_ = {.is_open = opens, .from = curtain_.level(now()), .moved = now() + delay, .fade = fade};
    on_change_(Change::playing);
}

Result<> ShowState::pull() {
    advance();
    LIMN_TRY(deck_.pull(now()));
    on_change_(Change::deck);
    on_change_(Change::masters);
    return {};
}

bool ShowState::roll_back() {
    if (!deck_.roll_back()) return false;
    on_change_(Change::live_leg);
    return true;
}

void ShowState::advance() {
    if (deck_.advance(now())) on_change_(Change::live_leg);
}

void ShowState::set_preview_source(Side side) {
    preview_source_ = side;
    on_change_(Change::deck);
}

void ShowState::set_warp(warp::Warp warp) {
    warp_ = std::make_shared<warp::Warp>(std::move(warp));
    on_change_(Change::alignment);
}

void ShowState::set_pattern(warp::Pattern pattern) {
    pattern_ = pattern;
    on_change_(Change::pattern);
}

void ShowState::set_scan_pattern(warp::ScanPattern pattern, std::uint64_t owner) {
    scan_ = pattern;
    scan_owner_ = owner;
    on_change_(Change::playing);
}

void ShowState::end_scan_of(std::uint64_t owner) {
    if (owner == scan_owner_) set_scan_pattern({}, 0);
}

}  // namespace limn::engine
