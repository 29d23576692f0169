#include "control/mcp/stdio_server.hpp"

#include <algorithm>
#include <istream>
#include <ostream>

#include "base/embedded.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "control/mcp/tools.hpp"
#include "control/mcp_files.hpp"
#include "formats/json.hpp"
#include "formats/report.hpp"

namespace limn::control::mcp {
namespace {

using Json = nlohmann::json;

constexpr std::string_view stateless_version = "2026-07-28";
constexpr Names<4> handshake_versions{"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};
constexpr std::string_view guide_uri = "limn://guide";
constexpr std::string_view instructions =
    "limn projects light onto named regions of a real surface. You edit its design leg, which only the operator sees; "
    "they alone send it to the projector. Start with get_scene_context and get_preview with the view map. Bind a "
    "bundled effect where one will do, and read the resource limn://guide before you write WGSL. Judge each change "
    "with get_preview. Light is added: black is no light, so keep most of the surface dark. Where the surface has a "
    "photo, give bindings a detail, and favour the effects that read it. If the regions do not follow the things in "
    "that photo, add some with select_at_points, find_similar or propose_regions.";

struct Refusal {
    enum Kind : std::int16_t {
        not_json = -32700,
        no_request = -32600,
        no_method = -32601,
        bad_params = -32602,
        no_resource = -32002,
        no_version = -32022
    };
    Kind code;
    std::string message;
    Json data;
};
using Outcome = std::expected<Json, Refusal>;

std::unexpected<Refusal> refuse(Refusal::Kind code, std::string message, Json data = nullptr) {
    return std::unexpected(Refusal{code, std::move(message), std::move(data)});
}

Json server_info() {
    return {{"name", "limn"}, {"version", LIMN_VERSION}};
}

Json introduction() {
    return {{"capabilities", {{"tools", Json::object()}, {"resources", Json::object()}}},
            {"instructions", instructions}};
}

Json guide() {
    std::string text;
    for (const EmbeddedFile& file : mcp_files) {
        if (file.path.ends_with(".md")) text.append(file.text).append("\n");
    }
    return {{"uri", guide_uri}, {"mimeType", "text/markdown"}, {"text", text}};
}

/// What never changes while this program runs.
Outcome look_up(const std::string& method, const json::Node& params, bool is_stateless) {
    if (method == "server/discover" && is_stateless) {
        Json result = introduction();
        result["supportedVersions"] = Json::array({stateless_version});
        return result;
    }
    if (method == "tools/list") return Json{{"tools", tool_list()}};
    if (method == "resources/templates/list") return Json{{"resourceTemplates", Json::array()}};
    if (method == "resources/list") {
        const Json entry{
            {"uri", guide_uri},
            {"name", "guide"},
            {"title", "Writing effects and scenes"},
            {"mimeType", "text/markdown"},
            {"description", "The WGSL contract, the drivers, the bundled effects and helpers, and worked effects"}};
        return Json{{"resources", Json::array({entry})}};
    }
    if (method != "resources/read") return refuse(Refusal::no_method, "unknown method " + quote(method));
    if (params["uri"].raw() == guide_uri) return Json{{"contents", Json::array({guide()})}};
    return refuse(is_stateless ? Refusal::bad_params : Refusal::no_resource,
                  fmt::format("the only resource is {}", guide_uri), {{"uri", params["uri"].raw()}});
}

Outcome run_tool(EngineLink& engine, const json::Node& params) {
    const auto result = call_tool(engine, params["name"].string(), params["arguments"].raw());
    return result ? Outcome(*result) : refuse(Refusal::bad_params, result.error().message);
}

Outcome answer_with_handshake(EngineLink& engine, const std::string& method, const json::Node& params) {
    if (method == "ping") return Json::object();
    if (method == "tools/call") return run_tool(engine, params);
    if (method != "initialize") return look_up(method, params, false);
    const std::string asked = params["protocolVersion"].string();
    Json result = introduction();
    result["protocolVersion"] = std::ranges::contains(handshake_versions, asked) ? asked : handshake_versions.front();
    result["serverInfo"] = server_info();
    return result;
}

Outcome answer(EngineLink& engine, const std::string& method, const json::Node& params) {
    const json::Node version = params["_meta"]["io.modelcontextprotocol/protocolVersion"];
    if (!version.is_set() || method == "initialize") return answer_with_handshake(engine, method, params);
    if (version.raw() != stateless_version)
        return refuse(Refusal::no_version, "Unsupported protocol version",
                      {{"supported", Json::array({stateless_version})}, {"requested", version.raw()}});
    if (!params["_meta"]["io.modelcontextprotocol/clientCapabilities"].is_object())
        return refuse(Refusal::bad_params, "_meta lacks io.modelcontextprotocol/clientCapabilities");

    constexpr int an_hour_ms = 3'600'000;
    Json result = LIMN_TRY(method == "tools/call" ? run_tool(engine, params) : look_up(method, params, true));
    if (method != "tools/call") result.update({{"ttlMs", an_hour_ms}, {"cacheScope", "public"}});
    result.update({{"resultType", "complete"}, {"_meta", {{"io.modelcontextprotocol/serverInfo", server_info()}}}});
    return result;
}

Json envelope(const Json& id, const Outcome& outcome) {
    if (outcome) return {{"jsonrpc", "2.0"}, {"id", id}, {"result", *outcome}};
    Json error{{"code", outcome.error().code}, {"message", outcome.error().message}};
    if (!outcome.error().data.is_null()) error["data"] = outcome.error().data;
    return {{"jsonrpc", "2.0"}, {"id", id}, {"error", error}};
}

/// Null for what wants no reply.
Json reply_to(EngineLink& engine, std::string_view line) {
    if (line.size() > limits::message_bytes)
        return envelope(nullptr, refuse(Refusal::no_request, fmt::format("the message is over the limit of {} MB",
                                                                         limits::message_bytes / limits::megabyte)));
    Report report;
    const auto document = json::Document::parse(without_byte_order_mark(line), "the message", report);
    if (!document) return envelope(nullptr, refuse(Refusal::not_json, report.text()));
    const json::Node message = document->root();
    if (!message["result"].is_missing() || !message["error"].is_missing()) return nullptr;
    if (!message["method"].is_string())
        return envelope(message["id"].raw(), refuse(Refusal::no_request, "expected one object with a method"));
    if (message["id"].is_missing()) return nullptr;
    return envelope(message["id"].raw(), answer(engine, message["method"].string(), message["params"]));
}

}  // namespace

void serve(std::istream& in, std::ostream& out, const std::string& address, const std::string& token) {
    EngineLink engine(address, token);
    for (std::string line; out && std::getline(in, line);) {
        if (trimmed(line).empty()) continue;
        if (const Json reply = reply_to(engine, line); !reply.is_null()) out << json::line(reply) << std::flush;
    }
}

}  // namespace limn::control::mcp
