#include "engine/loaded_look.hpp"

namespace limn::engine {
namespace {

struct LoadedLook : show::Look {
    LoadedLook(const state::FrozenLookPtr& frozen, std::shared_ptr<const render::Plan> built)
        : Look(*frozen), plan(std::move(built)) {
        has_clips = plan->has_clips();
        has_sound = plan->scene->has_sound();
        unloaded = frozen;
    }

    std::shared_ptr<const render::Plan> plan;
};

}  // namespace

show::LookPtr loaded_look(const state::FrozenLookPtr& frozen, std::shared_ptr<const render::Plan> plan) {
    return std::make_shared<LoadedLook>(frozen, std::move(plan));
}

Result<show::LookPtr> load_look(const show::LookPtr& look, const state::ObjectStore& objects, PlanLoader& plans,
                                const scene::LoadSound& load_sound) {
    const auto thawed = std::make_shared<state::FrozenLook>(state::FrozenLook::of(look));
    project::ParsedScene parsed = state::thaw(*thawed, objects, load_sound);
    auto plan = plans.load(parsed, shadercheck::ShaderValidator::Retry::no);
    if (!plan) return fail(Code::invalid, "{}", parsed.report.text());
    parsed.report.log();
    thawed->scene = plan->scene;
    thawed->bpm = plan->scene->bpm;
    thawed->length_s = plan->scene->length_s;
    return loaded_look(thawed, std::move(plan));
}

std::shared_ptr<const render::Plan> plan_of(const show::LookPtr& look) {
    return look && look->is_loaded() ? static_cast<const LoadedLook&>(*look).plan : nullptr;
}

std::shared_ptr<const scene::Scene> scene_of(const show::LookPtr& look) {
    const auto plan = plan_of(look);
    return plan ? plan->scene : nullptr;
}

playout::Leg drawable(const show::Leg& leg) {
    return {leg.id, leg.copy_of, plan_of(leg.look), leg.knobs, leg.clock};
}

}  // namespace limn::engine
