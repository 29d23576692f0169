#include "control/methods.hpp"
#include "engine/design/catalogue.hpp"
#include "platform/program_path.hpp"

// The engine never links OpenCV. limn-prep does the work, and checks the params.
namespace limn::control::cutting {
namespace {

using Json = nlohmann::json;

void ask_prep(const Call& call, std::string_view method, engine::Reply done) {
    const scene::Scene& scene = call.engine.designer().scene();
    const Json request{{"method", method},
                       {"params", call.params.raw()},
                       {"pack", scene.pack_folder},
                       {"show", call.engine.show().root()},
                       {"design", scene.text}};
    call.engine.prep_client().run(program_path().parent_path() / "limn-prep", request,
                                  [&engine = call.engine, done = std::move(done)](Result<Json> answer) {
                                      engine.post([done, answer = std::move(answer)] { done(answer); });
                                  });
}

/// Answers once design has taken the new pack or refused it, as the probe may.
Result<> change_pack(const Call& call, std::string_view method) {
    ask_prep(call, method, [&designer = call.engine.designer(), requester = call.requester()](const Result<Json>& cut) {
        if (!cut) {
            requester.reply(cut);
            return;
        }
        designer.load_saved_files(requester.actor);
        const auto saved = std::make_shared<std::shared_ptr<const surface::Pack>>();
        designer.ask(
            [cut, saved, folder = designer.scene().pack_folder](engine::SceneLoader& scene_loader) {
                *saved = scene_loader.reader().read_pack(folder);
                return cut;
            },
            [&designer, requester, saved](Result<Json> answer) {
                const scene::Scene& design = designer.scene();
                answer->update({{"ok", true},
                                {"pack", engine::describe_pack(design)},
                                {"on_design", *saved && (*saved)->hash == design.pack->hash}});
                requester.reply(std::move(answer));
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

}  // namespace limn::control::cutting
