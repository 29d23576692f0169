#pragma once

#include <set>

#include "scene/scene.hpp"

namespace limn::engine {

/// The ids of bindings and post stages.
using BindingIds = std::set<std::string>;

/// Says which bindings design may hold although they do not load. It draws the others, so that the author can go on
/// working. An edit that breaks a binding is still refused.
struct BreakPolicy {
    /// Gives the bindings that must be left out of `scene`, or none if `report` blames one that may not break.
    [[nodiscard]] BindingIds allowed_breaks(const scene::Scene& scene, const Report& report) const;

    /// As at a start, when there is no earlier design to keep.
    bool allows_any = false;
    BindingIds already_broken;
    /// If set, a selector that this scene has too may fail: the pack has changed under it.
    std::shared_ptr<const scene::Scene> before;
    /// So may an effect that `before` gives the same binding: its files have changed under it.
    bool allows_faulty_effects = false;
};

}  // namespace limn::engine
