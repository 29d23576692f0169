#include <algorithm>
#include <set>

#include "control/methods.hpp"
#include "control/payloads.hpp"

namespace limn::control::connection {

using Json = nlohmann::json;

Result<> hello(const Call& call) {
    const auto actor = call.params["actor"].choice<engine::Actor>("actor", engine::actor_names);
    LIMN_TRY(call.check());
    call.peer.actor = actor.value_or(call.peer.actor);
    return call.answer(stamped(call.engine.edits().changes(), {{"ok", true}, {"actor", call.params["actor"].raw()}}));
}

Result<> list_methods(const Call& call) {
    return call.answer({{"methods", method_names()}});
}

Result<> list_urls(const Call& call) {
    return call.answer({{"urls", call.peer.urls()}});
}

Result<> list_log(const Call& call) {
    Json lines = Json::array();
    for (const engine::LogLine& line : call.engine.recent_log()) lines.push_back(log_payload(line));
    return call.answer({{"lines", lines}});
}

Result<> list_channels(const Call& call) {
    return call.answer({{"channels", topic_names}});
}

Result<> subscribe(const Call& call) {
    constexpr std::size_t max_names = 256;
    std::set<std::string> names;
    for (const json::Node& name : call.params["channels"].items(max_names)) names.insert(name.string());
    LIMN_TRY(call.check());
    std::set<Topic> topics;
    for (std::size_t i = 0; i < topic_names.size(); ++i) {
        if (names.contains(std::string(topic_names[i]))) topics.insert(static_cast<Topic>(i));
    }

    // The answer goes first, and the sticky payloads after it.
    call.reply(Json{{"ok", true}, {"subscription_id", call.peer.id}, {"channels", names}});
    const auto sink = [send = call.peer.send_event](Topic topic, const Json& payload) {
        send(fmt::format(R"({{"jsonrpc":"2.0","method":"telemetry.event","params":{{"channel":"{}","payload":{}}}}})",
                         topic_names[std::to_underlying(topic)], trimmed(json::line(payload))));
    };
    call.service.telemetry.subscribe(call.peer.id, std::move(topics), sink);
    return {};
}

Result<> unsubscribe(const Call& call) {
    call.service.telemetry.subscribe(call.peer.id, {}, {});
    return call.answer({{"ok", true}});
}

}  // namespace limn::control::connection
