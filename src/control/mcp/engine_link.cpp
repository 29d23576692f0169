#include "control/mcp/engine_link.hpp"

#include <fmt/chrono.h>

#include "base/text.hpp"
#include "formats/json.hpp"

namespace limn::control::mcp {

using Json = nlohmann::json;
using namespace std::chrono_literals;

Result<Json> EngineLink::checked(Result<Json> answer) {
    if (answer || answer.error().code != Code::disconnected) return answer;
    client_.reset();
    lost_at_ = lost_at_.value_or(std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()));
    return fail(
        Code::disconnected,
        "engine unreachable since {:%FT%TZ} ({}). Try again shortly; if that fails, the operator must run limn with "
        "--ws-addr. Once it answers, get_scene_context shows whether an edit arrived",
        *lost_at_, answer.error().message);
}

Result<Json> EngineLink::greet() {
    if (!client_) client_ = LIMN_TRY(Client::connect(address_, token_));
    return client_->call("hello", {{"actor", "agent"}}, 10s);
}

Result<> EngineLink::reach() {
    has_restarted_ = false;
    auto greeting = greet();
    if (!greeting && std::exchange(client_, nullptr)) greeting = greet();
    const std::int64_t epoch = LIMN_TRY(checked(greeting)).at("epoch");
    lost_at_.reset();
    has_restarted_ = epoch_ != 0 && epoch_ != epoch;
    epoch_ = epoch;
    read_epoch_ = read_epoch_.value_or(epoch);
    return {};
}

Result<Json> EngineLink::call(std::string_view method, const Json& params, std::chrono::seconds timeout) {
    if (!client_) return fail(Code::disconnected, "the engine has gone");
    return checked(client_->call(method, params, timeout));
}

Result<Json> EngineLink::sample(std::string_view channel) {
    LIMN_TRY(call("telemetry.subscribe", {{"channels", {channel}}}));
    Json payload = LIMN_TRY(checked(client_->next_event(10s)));
    LIMN_TRY(call("telemetry.unsubscribe"));
    return payload;
}

Result<std::string> EngineLink::status() {
    const Json stamp = LIMN_TRY(call("hello", {{"actor", "agent"}}));
    const Json fps = LIMN_TRY(sample("fps"));
    const Json deck = LIMN_TRY(sample("deck"));
    const Json load = LIMN_TRY(sample("hot_reload"));
    const Json masters = LIMN_TRY(call("master.list"));
    return fmt::format(
        "engine {} | epoch {} | rev {} | {:.0f} fps | deck {} | last apply: {} {} | design masters {}",
        printable(address_.substr(0, address_.find('?'))), epoch_, stamp.at("rev").dump(), fps.at("fps").get<double>(),
        deck.at("promote").get<std::string>(), load.at("target").get<std::string>(),
        load.at("ok") == true ? "ok" : "FAILED: " + printable(load.at("message").get<std::string>(), 400),
        masters.at("design").dump());
}

}  // namespace limn::control::mcp
