#include "control/fixture_payloads.hpp"
#include "control/methods.hpp"

namespace limn::control::fixtures {

Result<> get(const Call& call) {
    engine::FixtureKeeper& keeper = call.engine.fixtures();
    // A client may come before the file has been read for the first time.
    keeper.when_settled([&keeper, reply = call.reply] { reply(fixtures_payload(keeper)); });
    return {};
}

Result<> set(const Call& call) {
    const json::Node content = call.params["content"];
    if (!content.is_object()) content.expected("an object");
    const json::Node base = call.params["base_hash"];
    auto base_hash = base.is_set() ? std::optional(base.string()) : std::nullopt;
    LIMN_TRY(call.check());
    engine::FixtureKeeper& keeper = call.engine.fixtures();
    keeper.set(content.raw(), std::move(base_hash), [&keeper, reply = call.reply](const Result<>& saved) {
        reply(saved.transform([&] { return fixtures_payload(keeper); }));
    });
    return {};
}

Result<> identify(const Call& call) {
    const std::string id = call.params["id"].string();
    LIMN_TRY(call.check());
    LIMN_TRY(call.engine.fixtures().identify(id));
    return call.answer({{"ok", true}});
}

}  // namespace limn::control::fixtures
