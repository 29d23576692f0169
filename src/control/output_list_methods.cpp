#include "control/methods.hpp"
#include "control/output_payloads.hpp"
#include "control/payloads.hpp"
#include "project/output_file.hpp"

namespace limn::control::output {

Result<> get_list(const Call& call) {
    return call.answer(outputs_payload(call.engine.outputs()));
}

Result<> set_list(const Call& call) {
    std::vector<warp::OutputSpec> specs = project::read_output_list(call.params["outputs"]);
    const json::Node base = call.params["base_hash"];
    auto base_hash = base.is_set() ? std::optional(base.string()) : std::nullopt;
    LIMN_TRY(call.check());
    // A key that is misspelt would not be written.
    if (!call.report.problems().empty()) return fail(Code::invalid_params, "{}", call.report.text(Severity::warning));
    engine::OutputKeeper& keeper = call.engine.outputs();
    keeper.set_list(std::move(specs), std::move(base_hash), [&keeper, reply = call.reply](const Result<>& saved) {
        reply(saved.transform([&] { return outputs_payload(keeper); }));
    });
    return {};
}

Result<> identify(const Call& call) {
    const warp::PlacedOutput chosen = LIMN_TRY(call.chosen_output());
    call.engine.show_names(call.params["output"].is_set() ? std::vector{chosen} : *call.engine.outputs().outputs(),
                           [reply = call.reply](const Result<>& shown) {
                               reply(shown.transform([] { return nlohmann::json{{"ok", true}}; }));
                           });
    return {};
}

Result<> preview_all(const Call& call) {
    const int width = call.params["width"].is_set() ? call.params["width"].integer_in(1, 1920) : 320;
    LIMN_TRY(call.check());
    const auto outputs = call.engine.outputs().outputs();
    const auto pictures = std::make_shared<nlohmann::json>(nlohmann::json::array());
    // Pictures come in the order in which they were asked for. An output that is removed meanwhile is left out.
    for (const warp::PlacedOutput& output : *outputs) {
        const auto deliver = [pictures, id = output.spec.id, is_last = &output == &outputs->back(),
                              reply = call.reply](const Result<playout::EncodedPicture>& picture) {
            if (picture) {
                pictures->push_back(picture_payload(*picture));
                pictures->back()["id"] = id;
            }
            if (is_last) reply(nlohmann::json{{"pictures", *pictures}});
        };
        call.engine.frame_capture().capture({.width = width,
                                             .encoding = playout::EncodedPicture::Encoding::jpeg,
                                             .deliver = deliver,
                                             .is_streamed = true,
                                             .output = output.spec.id});
    }
    return {};
}

}  // namespace limn::control::output
