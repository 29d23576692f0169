#include "engine/listened_addresses.hpp"

#include "engine/loaded_look.hpp"

namespace limn::engine {

void each_listened_address(const show::Show& show, const std::function<void(const std::string&)>& visit) {
    const auto visit_control = [&](const Control& control) {
        if (control.kind == Control::Kind::osc) visit(control.address);
    };
    const auto visit_driver = [&](const scene::Driver& driver) {
        for (const scene::Driver* link = &driver; link != nullptr; link = link->rate.get())
            visit_control(link->control);
    };
    for (const show::Cue& cue : show.cues().list().cues) visit_control(cue.control);

    std::vector<show::LookPtr> looks = show.loaded_looks();
    looks.push_back(show.leg(show::Side::design).look);
    for (const show::LookPtr& look : looks) {
        const auto plan = plan_of(look);
        for (std::size_t index = 0; plan && index < plan->scene->entry_count(); ++index) {
            const scene::Binding& binding = plan->scene->entry(index);
            for (const scene::Driver& scalar : binding.scalars) visit_driver(scalar);
            visit_driver(binding.opacity);
            visit_driver(binding.detail);
            if (const auto& pick = binding.pick; pick && pick->rate) visit_driver(*pick->rate);
        }
    }
}

}  // namespace limn::engine
