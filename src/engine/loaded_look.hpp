#pragma once

#include "engine/plan_loader.hpp"
#include "playout/render_state.hpp"
#include "state/frozen_look.hpp"

namespace limn::engine {

/// Joins a frozen look to the plan that draws it.
[[nodiscard]] show::LookPtr loaded_look(const state::FrozenLookPtr& frozen, std::shared_ptr<const render::Plan> plan);
/// Thaws a look, vets its shaders and builds its plan, and logs the warnings. It is not probed: probation guards live.
[[nodiscard]] Result<show::LookPtr> load_look(const show::LookPtr& look, const state::ObjectStore& objects,
                                              PlanLoader& plans, const scene::LoadSound& load_sound);

/// These two give null for a look that is null or not loaded.
[[nodiscard]] std::shared_ptr<const render::Plan> plan_of(const show::LookPtr& look);
[[nodiscard]] std::shared_ptr<const scene::Scene> scene_of(const show::LookPtr& look);
[[nodiscard]] playout::Leg drawable(const show::Leg& leg);

}  // namespace limn::engine
