#include "control/rpc_connection.hpp"

#include <algorithm>

#include "control/host_methods.hpp"
#include "control/methods.hpp"

namespace limn::control {
namespace {

using Json = nlohmann::json;

std::string envelope(const Json& id, const char* key, Json body) {
    Json message{{"jsonrpc", "2.0"}, {"id", id}};
    message[key] = std::move(body);
    return std::string(trimmed(json::line(message)));
}

std::string error_text(const Json& id, const Error& error, const Json& more = nullptr) {
    int code = -32000;
    if (error.code == Code::parse_error) code = -32700;
    if (error.code == Code::unknown_method) code = -32601;
    Json data{{"reason", limn::name_of(error.code)}};
    if (!more.is_null()) data.update(more);
    return envelope(id, "error", {{"code", code}, {"message", error.message}, {"data", data}});
}

Result<Json> read_request(std::string_view message) {
    Report report;
    const auto document = json::Document::parse(message, "the request", report);
    if (document && !document->root()["method"].is_string()) document->root().expected("an object with a method");
    if (document && !report.failed()) return document->root().raw();
    return fail(Code::parse_error, R"({}; send one object, such as {{"id": 1, "method": "rpc.methods"}})",
                report.text());
}

void run(const Method& method, Service& service, Peer& peer, const Json& params, const Reply& reply,
         const RefuseWithData& refuse) {
    Report report;
    const auto document = json::Document::of(params.empty() ? Json::object() : params, "params", report);
    if (!document.root().is_object()) document.root().expected("an object");
    const Call call{service, service.engine, peer, document.root(), report, reply, refuse};
    if (const Result<> done = call.check().and_then([&] { return method.run(call); }); !done)
        reply(std::unexpected(done.error()));
}

}  // namespace

RpcConnection::RpcConnection(Service* service, std::uint64_t id, Senders senders, HostMethods* host)
    : service_(service),
      host_(host),
      send_reply_(std::move(senders.send_reply)),
      peer_(std::make_shared<Peer>(Peer{.id = id,
                                        .send_event = std::move(senders.send_event),
                                        .send_picture = std::move(senders.send_picture),
                                        .urls = std::move(senders.urls)})) {}

void RpcConnection::receive(std::string_view message) const {
    Result<Json> request = read_request(message);
    if (!request) {
        send_reply_(error_text(nullptr, request.error()));
        return;
    }
    const Json id = (*request)["id"];
    const std::string name = (*request)["method"];
    const Reply reply = [id, send = send_reply_](Result<Json> result) {
        send(result ? envelope(id, "result", *std::move(result)) : error_text(id, result.error()));
    };
    if (host_ != nullptr && host_->has(name)) {
        host_->call(name, std::move((*request)["params"]), reply);
        return;
    }
    const auto method = std::ranges::find(methods(), name, &Method::name);
    if (method == methods().end()) {
        const auto meant = nearest(name, method_names());
        send_reply_(error_text(
            id, {Code::unknown_method, fmt::format("unknown method {}; {}rpc.methods lists them all", quote(name),
                                                   meant ? fmt::format("did you mean {}? ", quote(*meant)) : "")}));
        return;
    }
    if (service_ == nullptr) {
        reply(fail(Code::no_scene, "no show is open; open one on the start page"));
        return;
    }
    const RefuseWithData refuse = [id, send = send_reply_](const Error& error, const Json& data) {
        send(error_text(id, error, data));
    };
    service_->engine.post([&method = *method, &service = *service_, peer = peer_,
                           params = std::move((*request)["params"]), reply,
                           refuse] { run(method, service, *peer, params, reply, refuse); });
}

void RpcConnection::refuse_too_large() const {
    send_reply_(
        error_text(nullptr, {Code::too_large, fmt::format("the message is over the limit of {} MB; send less at a time",
                                                          limits::message_bytes / limits::megabyte)}));
}

void RpcConnection::acknowledge_picture() const {
    if (service_ == nullptr) return;
    service_->engine.post([&service = *service_, id = peer_->id] { service.previews.acknowledge(id); });
}

void RpcConnection::close() const {
    if (service_ == nullptr) return;
    service_->engine.post([&service = *service_, id = peer_->id] {
        service.telemetry.subscribe(id, {}, {});
        service.previews.set(id, std::nullopt);
        service.engine.learner().end(id, service.engine.show().now());
        if (service.scan_owner == id) service.engine.set_scan({});
    });
}

Service& attach_service(engine::Engine& engine) {
    const auto service = std::make_shared<Service>(engine);
    engine.set_observer({service, &service->publisher});
    return *service;
}

}  // namespace limn::control
