#include <iostream>
#include <nlohmann/json.hpp>

#include "control/client.hpp"
#include "control/mcp/stdio_server.hpp"
#include "formats/json.hpp"
#include "hosts/cli/commands.hpp"

namespace limn::hosts {
namespace {

Result<nlohmann::json> call(const RemoteFlags& flags, std::string_view method, const nlohmann::json& params) {
    return LIMN_TRY(control::Client::connect(flags.address, LIMN_TRY(flags.find_token())))->call(method, params);
}

}  // namespace

Result<> call_engine(const RemoteFlags& flags, const std::string& method, const std::string& params) {
    Report report;
    const auto document = json::Document::parse(params, "the params", report);
    if (!document) return fail(Code::invalid, R"({}; give JSON, such as '{{"leg": "live"}}')", report.text());
    fmt::print("{}", json::pretty(LIMN_TRY(call(flags, method, document->root().raw()))));
    return {};
}

Result<> serve_assistant(const RemoteFlags& flags) {
    control::mcp::serve(std::cin, std::cout, flags.address, LIMN_TRY(flags.find_token()));
    return {};
}

Result<> print_urls(const RemoteFlags& flags) {
    Report report;
    const auto answer = json::Document::of(LIMN_TRY(call(flags, "engine.url", nullptr)), "the answer", report);
    for (const json::Node& url : answer.root()["urls"].items()) fmt::println("{}", printable(url.string(), 400));
    return {};
}

}  // namespace limn::hosts
