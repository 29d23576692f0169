#include "control/catalogue.hpp"
#include "control/methods.hpp"

// The engine never links OpenCV. limn-prep does the work, and checks the params.
namespace limn::control::pack {
namespace {

using Json = nlohmann::json;

/// Calls `on_result` on the control thread, or else refuses the request.
void ask_prep(const Call& call, std::string_view method, std::function<void(Json)> on_result) {
    const scene::Scene& scene = call.engine.edits().scene();
    const Json request{{"method", method},
                       {"params", call.params.raw()},
                       {"pack", scene.pack_folder},
                       {"show", call.engine.folder().root()},
                       {"design", scene.text}};
    const auto finish = [on_result = std::move(on_result), refuse = call.refuse](const PrepClient::Answer& answer) {
        if (answer.result) {
            on_result(*answer.result);
        } else {
            refuse(answer.result.error(), answer.details);
        }
    };
    call.service.prep.run(request, [&engine = call.engine, finish](PrepClient::Answer answer) {
        engine.post([finish, answer = std::move(answer)] { finish(answer); });
    });
}

/// Answers once design has taken the new pack or refused it, as the probe may.
Result<> change_pack(const Call& call, std::string_view method) {
    ask_prep(call, method,
             [&edits = call.engine.edits(), actor = call.peer.actor, reply = call.reply](const Json& cut) {
                 edits.load_saved_files(actor);
                 edits.ask([folder = edits.scene().pack_folder](
                               engine::SceneLoader& loader) { return loader.reader().read_pack(folder); },
                           [&edits, cut, reply](const std::shared_ptr<const surface::Pack>& saved) {
                               Json answer = cut;
                               answer.update({{"ok", true},
                                              {"pack", describe_pack(edits.scene())},
                                              {"on_design", saved && saved->hash == edits.scene().pack->hash}});
                               reply(std::move(answer));
                           });
             });
    return {};
}

}  // namespace

Result<> select(const Call& call) {
    ask_prep(call, "select", call.reply);
    return {};
}

Result<> edit(const Call& call) {
    return change_pack(call, "edit");
}

Result<> import_picture(const Call& call) {
    return change_pack(call, "import");
}

}  // namespace limn::control::pack
