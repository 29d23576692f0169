#include "control/projector_payload.hpp"

#include "formats/content_hash.hpp"
#include "formats/json.hpp"

namespace limn::control {
namespace {

nlohmann::json projector_list_json(const pjlink::ProjectorList& list) {
    auto projectors = nlohmann::json::array();
    for (const pjlink::Projector& projector : list.projectors) {
        projectors.push_back({{"id", projector.id},
                              {"host", projector.host},
                              {"port", projector.port},
                              {"has_password", !projector.password.empty()}});
    }
    return {{"warm_up_minutes", list.warm_up_minutes},
            {"off_after_minutes", list.off_after_minutes},
            {"projectors", projectors}};
}

nlohmann::json projector_fault_json(const pjlink::Fault& fault) {
    return {{"message", fault.message}, {"remedy", fault.remedy}};
}

std::string_view on_or_off(bool is_on) {
    return is_on ? "on" : "off";
}

nlohmann::json projector_status_json(const pjlink::PowerPolicy& policy) {
    const pjlink::Status& status = policy.status();
    auto errors = nlohmann::json::array();
    for (const pjlink::PartFault& part : pjlink::faults_of(status.parts.value_or(pjlink::PartHealth{}))) {
        errors.push_back({{"part", part.part}, {"level", pjlink::health_names[std::to_underlying(part.health)]}});
        errors.back().update(projector_fault_json(part.fault));
    }
    return {{"power", status.power ? pjlink::power_names[std::to_underlying(*status.power)] : "unknown"},
            {"switching", policy.switching_to().transform(on_or_off)},
            {"lamp_hours", status.lamp_hours},
            {"errors", errors},
            {"problem", status.problem.transform(projector_fault_json)},
            {"name", status.name},
            {"product", status.product}};
}

}  // namespace

std::string projector_list_hash(const pjlink::ProjectorList& list) {
    return content_hash(json::line(projector_list_json(list)));
}

nlohmann::json projectors_payload(const engine::ProjectorKeeper& keeper) {
    nlohmann::json payload = projector_list_json(keeper.list());
    for (nlohmann::json& projector : payload["projectors"])
        projector.update(projector_status_json(keeper.policy(projector["id"].get<std::string>())));
    payload["hash"] = projector_list_hash(keeper.list());
    payload["hours"] = keeper.is_lit().transform(on_or_off);
    payload["file_error"] = keeper.file_error();
    return payload;
}

}  // namespace limn::control
