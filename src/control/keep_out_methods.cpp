#include "control/methods.hpp"

namespace limn::control::keep_out {

Result<> get(const Call& call) {
    return call.answer_in_bulk([state = call.engine.keep_out().state()]() -> Result<nlohmann::json> {
        nlohmann::json answer{{"data_b64", nullptr}, {"hash", state.hash}, {"fault", state.fault}};
        if (state.mask) answer["data_b64"] = base64(LIMN_TRY(encode_png(*state.mask)));
        return answer;
    });
}

Result<> set(const Call& call) {
    const json::Node data = call.params["data_b64"];
    // A misspelt key must not lift the keep-out.
    if (data.is_missing()) data.expected("a picture in base64, or null");
    std::optional<std::string> file;
    if (data.is_set()) file = from_base64(data.string());
    const json::Node base = call.params["base_hash"];
    const auto base_hash = base.is_set() ? std::optional(base.string()) : std::nullopt;
    LIMN_TRY(call.check());
    engine::KeepOutKeeper& keeper = call.engine.keep_out();
    keeper.set(std::move(file), base_hash, [&keeper, reply = call.reply](const Result<>& outcome) {
        reply(outcome.transform([&] { return nlohmann::json{{"ok", true}, {"hash", keeper.state().hash}}; }));
    });
    return {};
}

}  // namespace limn::control::keep_out
