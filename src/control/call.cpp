#include "control/call.hpp"

#include "control/payloads.hpp"
#include "platform/log.hpp"
#include "surface/on_surface.hpp"

namespace limn::control {
namespace {

nlohmann::json apply_shape(const engine::AppliedEdit& applied) {
    nlohmann::json answer{{"ok", true}, {"leg", "design"}, {"probe", probe_payload(applied.probe)}};
    if (!applied.warnings.empty()) answer["warnings"] = applied.warnings;
    return answer;
}

}  // namespace

engine::EditController::Requester Call::requester(
    std::function<nlohmann::json(const engine::AppliedEdit&)> result) const {
    if (!result) result = apply_shape;
    const auto on_outcome = [&changes = engine.edits().changes(), reply = reply,
                             result = std::move(result)](const Result<engine::AppliedEdit>& outcome) {
        reply(outcome.transform([&](const auto& applied) { return stamped(changes, result(applied), applied.rev); }));
    };
    const auto on_failed_load = [&folder = engine.folder(), refuse = refuse](const Error& error,
                                                                             const std::vector<Problem>& problems) {
        refuse(error, {{"problems", problems_payload(problems, folder)}});
    };
    return {peer.actor, on_outcome, on_failed_load};
}

void Call::ask_prep(PrepClient& client, const nlohmann::json& request,
                    std::function<void(nlohmann::json)> on_result) const {
    const auto finish = [on_result = std::move(on_result), refuse = refuse](const PrepClient::Answer& answer) {
        if (answer.result) {
            on_result(*answer.result);
            return;
        }
        // These name files. The app words the reason, and sends the operator to the log for the rest.
        const Error& error = answer.result.error();
        if (error.code == Code::system || error.code == Code::invalid || error.code == Code::download_failed)
            log::warning(error.message);
        refuse(error, answer.data);
    };
    client.run(request, [&engine = engine, finish](PrepClient::Answer answer) {
        engine.post([finish, answer = std::move(answer)] { finish(answer); });
    });
}

Result<warp::PlacedOutput> Call::chosen_output() const {
    // A client may send back an alignment as it was given, in which `output` is a size. That does not say whose it was.
    const json::Node output = params["output"];
    const bool is_size = output.is_array() && output.raw().size() == 2;
    if (is_size && engine.outputs().outputs()->size() > 1) output.expected("an id, since the show has several outputs");
    const std::string id = is_size ? "" : output.string("");
    LIMN_TRY(check());
    return warp::choose_output(*engine.outputs().outputs(), id);
}

std::optional<double> Call::ambient() const {
    const json::Node level = params["ambient"];
    const double ambient = level.is_set() ? level.number_in(0, 1) : surface::usual_ambient;
    return params["on_surface"].boolean(level.is_set()) ? std::optional(ambient) : std::nullopt;
}

}  // namespace limn::control
