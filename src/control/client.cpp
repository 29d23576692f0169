#include "control/client.hpp"

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/websocket.hpp>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "formats/json.hpp"

namespace limn::control {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace websocket = beast::websocket;

struct Client::State {
    /// A handler for the one operation that finish() then waits for. Beast has time limits only on those.
    struct Done {
        beast::error_code& outcome;

        void operator()(beast::error_code problem, const auto&... /*results*/) const { outcome = problem; }
    };

    [[nodiscard]] Done done() { return {outcome}; }

    [[nodiscard]] Result<> finish() {
        io.restart();
        io.run();
        if (!outcome) return {};
        return fail(Code::disconnected, "no engine answers at {}: {}", printable(authority), outcome.message());
    }

    [[nodiscard]] Result<> write(std::string_view message, bool is_binary) {
        stream.binary(is_binary);
        stream.async_write(asio::buffer(message), done());
        return finish();
    }

    [[nodiscard]] Result<std::string> read_bytes() {
        beast::flat_buffer inbox;
        stream.async_read(inbox, done());
        LIMN_TRY(finish());
        // Any binary message acknowledges a picture.
        if (stream.got_binary()) LIMN_TRY(write("1", true));
        return beast::buffers_to_string(inbox.data());
    }

    [[nodiscard]] Result<nlohmann::json> read() {
        return nlohmann::json::parse(LIMN_TRY(read_bytes()), nullptr, false);
    }

    asio::io_context io{1};
    websocket::stream<beast::tcp_stream, false> stream{io};
    beast::error_code outcome;
    std::string authority;
    std::uint64_t last_id = 0;
};

Client::Client(std::unique_ptr<State> state) : state_(std::move(state)) {}

Client::~Client() = default;

Result<std::unique_ptr<Client>> Client::connect(std::string_view where, std::string_view token) {
    if (const std::size_t scheme = where.find("://"); scheme != std::string_view::npos) where.remove_prefix(scheme + 3);
    const std::size_t slash = std::min(where.find('/'), where.size());
    const std::string target = !token.empty() ? fmt::format("/?token={}", token) : std::string(where.substr(slash));
    std::string authority(where.substr(0, slash));
    // The engine's own --ws-addr, where that means every address.
    if (authority.starts_with("0.0.0.0:") || authority.starts_with("[::]:"))
        authority = "127.0.0.1" + authority.substr(authority.rfind(':'));
    const std::size_t colon = authority.rfind(':');
    const bool is_plain = std::ranges::all_of(authority + target, [](char c) { return c > ' ' && c <= '~'; });
    if (colon == std::string::npos || !is_plain)
        return fail(Code::invalid, "expected HOST:PORT and a token without spaces, found {}", quote(where));

    auto state = std::make_unique<State>();
    state->authority = authority;
    const std::string host = replaced(replaced(authority.substr(0, colon), "[", ""), "]", "");
    const auto endpoints =
        asio::ip::tcp::resolver(state->io).resolve(host, authority.substr(colon + 1), state->outcome);
    LIMN_TRY(state->finish());
    beast::tcp_stream& tcp = state->stream.next_layer();
    tcp.expires_after(std::chrono::seconds(20));
    tcp.async_connect(endpoints, state->done());
    LIMN_TRY(state->finish());
    std::ignore = tcp.socket().set_option(asio::ip::tcp::no_delay(true), state->outcome);

    websocket::response_type response;
    state->stream.read_message_max(0);
    state->stream.async_handshake(response, authority, target.empty() ? "/" : target, state->done());
    const Result<> shaken = state->finish();
    if (!shaken && !response.body().empty())
        return fail(Code::invalid, "{} refused: {}", authority, printable(trimmed(response.body()), 200));
    LIMN_TRY(shaken);
    return std::unique_ptr<Client>(new Client(std::move(state)));
}

Result<nlohmann::json> Client::call(std::string_view method, const nlohmann::json& params,
                                    std::chrono::seconds timeout) {
    const std::string request =
        json::line({{"jsonrpc", "2.0"}, {"id", ++state_->last_id}, {"method", method}, {"params", params}});
    state_->stream.next_layer().expires_after(timeout);
    LIMN_TRY(state_->write(request, false));
    while (true) {
        nlohmann::json message = LIMN_TRY(state_->read());
        if (message.contains("result")) return std::move(message["result"]);
        const nlohmann::json::json_pointer cause("/error/message");
        const nlohmann::json::json_pointer reason("/error/data/reason");
        if (message.contains(cause) && message[cause].is_string())
            return fail(code_named(message.value(reason, "")), "{}", message[cause].get<std::string>());
    }
}

Result<nlohmann::json> Client::next_event(std::chrono::seconds timeout) {
    const nlohmann::json::json_pointer payload("/params/payload");
    state_->stream.next_layer().expires_after(timeout);
    while (true) {
        nlohmann::json message = LIMN_TRY(state_->read());
        if (message.contains(payload)) return std::move(message[payload]);
    }
}

Result<std::string> Client::next_picture(std::chrono::seconds timeout) {
    state_->stream.next_layer().expires_after(timeout);
    while (true) {
        Result<std::string> message = state_->read_bytes();
        if (!message || state_->stream.got_binary()) return message;
    }
}

}  // namespace limn::control
