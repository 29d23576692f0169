#include "engine/listened_addresses.hpp"

#include "engine/loaded_look.hpp"

namespace limn::engine {

void each_listened_address(const show::Show& show, const std::function<void(const std::string&)>& visit) {
    const auto visit_control = [&](const Control& control) {
        if (control.kind == Control::Kind::osc) visit(control.address);
    };
    for (const show::Cue& cue : show.cues().list().cues) visit_control(cue.control);

    std::vector<show::LookPtr> looks = show.loaded_looks();
    looks.push_back(show.leg(show::Side::design).look);
    for (const show::LookPtr& look : looks) {
        if (const auto scene = scene_of(look))
            scene->each_driver_part([&](const scene::Driver& driver) { visit_control(driver.control); });
    }
}

}  // namespace limn::engine
