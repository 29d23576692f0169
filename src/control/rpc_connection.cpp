#include "control/rpc_connection.hpp"

#include <algorithm>

#include "control/methods.hpp"

namespace limn::control {
namespace {

using Json = nlohmann::json;

constexpr int not_a_request = -32700;
constexpr int no_such_method = -32601;
constexpr int refused = -32000;

std::string envelope(const Json& id, const char* key, Json body) {
    Json message{{"jsonrpc", "2.0"}, {"id", id}};
    message[key] = std::move(body);
    return std::string(trimmed(json::line(message)));
}

std::string error_text(const Json& id, int code, std::string_view message) {
    return envelope(id, "error", {{"code", code}, {"message", message}});
}

Result<Json> read_request(std::string_view message) {
    Report report;
    const auto document = json::Document::parse(message, "the request", report);
    if (document && !document->root()["method"].is_string()) document->root().expected("an object with a method");
    if (document && !report.failed()) return document->root().raw();
    return fail(Code::invalid, R"({}; send one object, such as {{"id": 1, "method": "rpc.methods"}})", report.text());
}

void run(const Method& method, engine::Engine& engine, Peer& peer, const Json& params, const engine::Reply& reply) {
    Report report;
    const auto document = json::Document::of(params.empty() ? Json::object() : params, "params", report);
    if (!document.root().is_object()) document.root().expected("an object");
    const Call call{engine, peer, document.root(), report, reply};
    if (const Result<> done = call.check().and_then([&] { return method.run(call); }); !done)
        reply(std::unexpected(done.error()));
}

}  // namespace

RpcConnection::RpcConnection(engine::Engine& engine, std::uint64_t id, Senders senders)
    : engine_(engine),
      send_reply_(std::move(senders.send_reply)),
      peer_(std::make_shared<Peer>(Peer{.id = id,
                                        .send_event = std::move(senders.send_event),
                                        .send_picture = std::move(senders.send_picture),
                                        .urls = std::move(senders.urls)})) {}

void RpcConnection::receive(std::string_view message) const {
    Result<Json> request = read_request(message);
    if (!request) {
        send_reply_(error_text(nullptr, not_a_request, request.error().message));
        return;
    }
    const Json id = (*request)["id"];
    const std::string name = (*request)["method"];
    const auto method = std::ranges::find(methods(), name, &Method::name);
    if (method == methods().end()) {
        const auto meant = nearest(name, method_names());
        send_reply_(error_text(id, no_such_method,
                               fmt::format("unknown method {}; {}rpc.methods lists them all", quote(name),
                                           meant ? fmt::format("did you mean {}? ", quote(*meant)) : "")));
        return;
    }
    const engine::Reply reply = [id, send = send_reply_](Result<Json> result) {
        send(result ? envelope(id, "result", *std::move(result)) : error_text(id, refused, result.error().message));
    };
    engine_.post([&method = *method, &engine = engine_, peer = peer_, params = std::move((*request)["params"]), reply] {
        run(method, engine, *peer, params, reply);
    });
}

void RpcConnection::refuse_too_large() const {
    send_reply_(error_text(nullptr, refused,
                           fmt::format("the message is over the limit of {} MB; send less at a time",
                                       limits::message_bytes / limits::megabyte)));
}

void RpcConnection::acknowledge_picture() const {
    engine_.post([&engine = engine_, id = peer_->id] { engine.previews().acknowledge(id); });
}

void RpcConnection::close() const {
    engine_.post([&engine = engine_, id = peer_->id] {
        engine.telemetry().subscribe(id, {}, {});
        engine.previews().set(id, std::nullopt);
        engine.desk().end_scan_of(id);
    });
}

}  // namespace limn::control
