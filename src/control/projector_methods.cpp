#include "control/methods.hpp"
#include "control/projector_payload.hpp"
#include "project/projector_file.hpp"

namespace limn::control::projectors {
namespace {

/// A stored password stays with its address. Otherwise any client could have its digest sent to a host of their own,
/// and work it out from that.
Result<std::string> stored_password(const pjlink::Projector& projector, const pjlink::ProjectorList& stored) {
    const auto same =
        std::ranges::find_if(stored.projectors, std::bind_front(&pjlink::Projector::has_address_of, projector));
    if (same != stored.projectors.end()) return same->password;
    const auto moved = std::ranges::find(stored.projectors, projector.id, &pjlink::Projector::id);
    if (moved == stored.projectors.end() || moved->password.empty()) return "";
    return fail(Code::invalid_params,
                R"(params: projectors: {} has a new address, so give its password again, or "" for none)",
                quote(projector.id));
}

}  // namespace

Result<> get(const Call& call) {
    return call.answer(projectors_payload(call.engine.projectors()));
}

Result<> set(const Call& call) {
    const pjlink::ProjectorList given = project::read_projector_list(call.params);
    const json::Node base = call.params["base_hash"];
    const auto base_hash = base.is_set() ? std::optional(base.string()) : std::nullopt;
    LIMN_TRY(call.check().transform_error([&](Error error) {
        error.message = project::without_found_values(call.report).text();
        return error;
    }));
    std::vector<bool> keeps_password;
    for (const json::Node& node : call.params["projectors"].items())
        keeps_password.push_back(!node["password"].is_set());

    const auto change = [given, base_hash, keeps_password, has_warm_up = call.params["warm_up_minutes"].is_set(),
                         has_off_after = call.params["off_after_minutes"].is_set()](
                            const pjlink::ProjectorList& stored) -> Result<pjlink::ProjectorList> {
        if (base_hash && *base_hash != projector_list_hash(stored))
            return fail(Code::stale_rev, "the projectors have changed since base_hash; read them again and retry");
        pjlink::ProjectorList list = given;
        if (!has_warm_up) list.warm_up_minutes = stored.warm_up_minutes;
        if (!has_off_after) list.off_after_minutes = stored.off_after_minutes;
        for (std::size_t index = 0; index < list.projectors.size(); ++index) {
            pjlink::Projector& projector = list.projectors[index];
            if (keeps_password[index]) projector.password = LIMN_TRY(stored_password(projector, stored));
        }
        return list;
    };
    engine::ProjectorKeeper& keeper = call.engine.projectors();
    keeper.edit(change, [&keeper, reply = call.reply](const Result<>& saved) {
        reply(saved.transform([&] { return projectors_payload(keeper); }));
    });
    return {};
}

Result<> switch_power(const Call& call) {
    const std::string id = call.params["id"].string();
    const bool is_on = call.params["on"].boolean();
    LIMN_TRY(call.check());
    LIMN_TRY(call.engine.projectors().switch_power(id, is_on, call.engine.show().now()));
    return get(call);
}

}  // namespace limn::control::projectors
