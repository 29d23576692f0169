#include "control/server.hpp"

#include <atomic>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <deque>
#include <set>
#include <thread>

#include "base/limits.hpp"
#include "control/access.hpp"
#include "control/rpc_connection.hpp"
#include "control/static_files.hpp"
#include "platform/network.hpp"
#include "platform/program_path.hpp"

namespace limn::control {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::ip::tcp;
using namespace std::chrono_literals;

class Connection;

struct Server::State {
    [[nodiscard]] std::vector<std::string> urls() const;
    void accept();
    [[nodiscard]] Result<> bind(const tcp::endpoint& place);
    void release_port();
    [[nodiscard]] Result<> set_shared(bool should_share);

    asio::io_context io{1};
    tcp::acceptor acceptor{io};
    asio::steady_timer pause{io};
    tcp::endpoint endpoint;
    std::string token;
    std::atomic<bool> is_shared = false;
    Service* service = nullptr;
    HostMethods* host = nullptr;
    /// With those that have not yet said what they want.
    std::set<std::shared_ptr<Connection>> connections;
    std::size_t rpc_count = 0;
    std::uint64_t last_rpc_id = 0;
    std::thread thread;
};

namespace {

bool is_loopback(const asio::ip::address& address) {
    if (address.is_v6() && address.to_v6().is_v4_mapped())
        return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6()).is_loopback();
    return address.is_loopback();
}

}  // namespace

/// One socket: an HTTP request, and then perhaps a session.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(Server::State& server, tcp::socket socket) : server_(server), stream_(std::move(socket)) {}

    void start() {
        beast::error_code ignored;
        close_on_exec(socket().native_handle());
        std::ignore = socket().set_option(tcp::no_delay(true), ignored);
        // Not WebSocket pings, which a simple client answers only while it reads.
        std::ignore = socket().set_option(asio::socket_base::keep_alive(true), ignored);
        stream_.next_layer().expires_after(10s);
        http::async_read(stream_.next_layer(), inbox_, request_, then(&Connection::answer_request));
    }

    void close_if_remote() {
        if (!is_from_loopback()) close();
    }

private:
    enum class Kind : std::uint8_t { reply, event, picture };
    struct Outgoing {
        /// Unlike a reply, it is not waited for.
        [[nodiscard]] bool is_event() const { return kind != Kind::reply; }

        std::string text;
        Kind kind = Kind::reply;
    };

    /// A handler that goes on with `step`, or after any error closes.
    struct Next {
        std::shared_ptr<Connection> connection;
        void (Connection::*step)();

        void operator()(beast::error_code problem, std::size_t /*bytes*/ = 0) const {
            ((*connection).*(problem ? &Connection::close : step))();
        }
    };

    Next then(void (Connection::*step)()) { return {shared_from_this(), step}; }
    tcp::socket& socket() { return stream_.next_layer().socket(); }

    [[nodiscard]] bool is_from_loopback() {
        beast::error_code problem;
        const tcp::endpoint peer = socket().remote_endpoint(problem);
        return !problem && is_loopback(peer.address());
    }

    [[nodiscard]] Result<> check_access() {
        std::vector<std::string> names = own_names();
        names.push_back(server_.endpoint.address().to_string());
        RequestInfo request{.is_loopback = is_from_loopback(),
                            .host = request_[http::field::host],
                            .authorization = request_[http::field::authorization],
                            .target = request_.target(),
                            .needs_no_token = !beast::websocket::is_upgrade(request_) && is_asset(request_.target())};
        if (request_.contains(http::field::origin)) request.origin = request_[http::field::origin];
        return allow_request(request, names, server_.token);
    }

    void answer_request() {
        if (const Result<> admitted = check_access(); !admitted) {
            refuse(http::status::forbidden, admitted.error().message);
        } else if (!beast::websocket::is_upgrade(request_)) {
            send_static_file();
        } else if (server_.rpc_count >= limits::connections) {
            refuse(http::status::service_unavailable,
                   fmt::format("the limit of {} connections is reached; close one", limits::connections));
        } else {
            open_rpc();
        }
    }

    void send_static_file() {
        if (request_.method() != http::verb::get) {
            refuse(http::status::method_not_allowed, "only GET is served");
            return;
        }
        const std::string_view target = request_.target();
        const bool is_start_page = server_.service == nullptr && target.substr(0, target.find('?')) == "/";
        auto file = read_static_file(shared_folder() / "ui", is_start_page ? "/start.html" : target,
                                     request_[http::field::accept_encoding].contains("gzip"));
        if (!file) {
            refuse(http::status::not_found, file.error().message);
            return;
        }
        response_ = {http::status::ok, request_.version(), std::move(file->content)};
        if (file->is_gzipped) response_.set(http::field::content_encoding, "gzip");
        response_.set(http::field::vary, "Accept-Encoding");
        response_.set(http::field::cache_control,
                      is_asset(request_.target()) ? "max-age=31536000, immutable" : "no-store");
        response_.set("Content-Security-Policy",
                      "default-src 'self' data: blob:; script-src 'self'; style-src 'self' 'unsafe-inline'; "
                      "connect-src 'self' ws: data: blob:; frame-ancestors 'none'");
        // Its address holds the token.
        response_.set("Referrer-Policy", "same-origin");
        respond(file->type);
    }

    void refuse(http::status status, const std::string& reason) {
        response_ = {status, request_.version(), reason + '\n'};
        respond("text/plain; charset=utf-8");
    }

    void respond(std::string_view type) {
        response_.set(http::field::content_type, type);
        response_.set("X-Content-Type-Options", "nosniff");
        response_.keep_alive(false);
        response_.prepare_payload();
        stream_.next_layer().expires_after(2min);
        http::async_write(stream_.next_layer(), response_, then(&Connection::close));
    }

    std::function<void(std::string)> sender(Kind kind) {
        return [&io = server_.io, weak = weak_from_this(), kind](std::string text) {
            asio::post(io, [weak, message = Outgoing{std::move(text), kind}]() mutable {
                if (const auto self = weak.lock()) self->send(std::move(message));
            });
        };
    }

    void open_rpc() {
        ++server_.rpc_count;
        rpc_ = std::make_unique<RpcConnection>(
            server_.service, ++server_.last_rpc_id,
            RpcConnection::Senders{sender(Kind::reply), sender(Kind::event), sender(Kind::picture),
                                   [&server = server_] { return server.urls(); }},
            server_.host);
        inbox_.clear();
        stream_.next_layer().expires_never();
        // The limit is ours to keep, so that a message over it gets an answer.
        stream_.read_message_max(0);
        stream_.auto_fragment(false);
        stream_.async_accept(request_, then(&Connection::read));
    }

    void read() { stream_.async_read_some(inbox_, limits::megabyte, then(&Connection::take_part)); }

    void take_part() {
        is_too_large_ |= inbox_.size() > limits::message_bytes;
        if (is_too_large_ || !stream_.got_text()) inbox_.clear();
        const bool is_whole = stream_.is_message_done();
        const bool was_too_large = std::exchange(is_too_large_, is_too_large_ && !is_whole);
        if (is_whole && !stream_.got_text() && rpc_) rpc_->acknowledge_picture();
        if (!is_whole || !stream_.got_text() || !rpc_) {
            read();
            return;
        }
        if (was_too_large) {
            rpc_->refuse_too_large();
        } else {
            rpc_->receive({static_cast<const char*>(inbox_.data().data()), inbox_.size()});
        }
        inbox_.clear();
        if (inbox_.capacity() > limits::megabyte) inbox_.shrink_to_fit();
    }

    void send(Outgoing message) {
        if (!rpc_ || (message.is_event() && unsent_events_ >= limits::unsent_events)) {
            if (rpc_ && message.kind == Kind::picture) rpc_->acknowledge_picture();
            return;
        }
        (message.is_event() ? unsent_events_ : unsent_reply_bytes_) += weight_of(message);
        is_read_due_ |= !message.is_event();
        outbox_.push_back(std::move(message));
        if (outbox_.size() == 1) write();
        read_if_due();
    }

    static std::size_t weight_of(const Outgoing& message) { return message.is_event() ? 1 : message.text.size(); }

    /// A client that reads no replies is in the end not read either.
    void read_if_due() {
        if (unsent_reply_bytes_ < limits::message_bytes && std::exchange(is_read_due_, false)) read();
    }

    void write() {
        stream_.binary(outbox_.front().kind == Kind::picture);
        stream_.async_write(asio::buffer(outbox_.front().text), then(&Connection::finish_write));
    }

    void finish_write() {
        (outbox_.front().is_event() ? unsent_events_ : unsent_reply_bytes_) -= weight_of(outbox_.front());
        outbox_.pop_front();
        if (!outbox_.empty()) write();
        read_if_due();
    }

    void close() {
        if (const auto rpc = std::move(rpc_)) {
            rpc->close();
            --server_.rpc_count;
        }
        stream_.next_layer().close();
        server_.connections.erase(shared_from_this());
    }

    Server::State& server_;
    beast::websocket::stream<beast::tcp_stream, false> stream_;
    beast::flat_buffer inbox_;
    http::request<http::empty_body> request_;
    http::response<http::string_body> response_;
    std::unique_ptr<RpcConnection> rpc_;
    std::deque<Outgoing> outbox_;
    std::size_t unsent_events_ = 0;
    std::size_t unsent_reply_bytes_ = 0;
    bool is_too_large_ = false;
    bool is_read_due_ = false;
};

void Server::State::accept() {
    acceptor.async_accept([this](beast::error_code problem, tcp::socket socket) {
        if (problem) {
            // Out of file handles, most likely, and trying again at once would spin.
            pause.expires_after(100ms);
            pause.async_wait([this](beast::error_code) { accept(); });
            return;
        }
        if (connections.size() < 3 * limits::connections)
            (*connections.insert(std::make_shared<Connection>(*this, std::move(socket))).first)->start();
        accept();
    });
}

Result<> Server::State::bind(const tcp::endpoint& place) {
    try {
        acceptor = tcp::acceptor(io, place);
    } catch (const boost::system::system_error& problem) {
        return fail(Code::system, "cannot listen on {}: {}", Address(*place.data()).text(), problem.code().message());
    }
    close_on_exec(acceptor.native_handle());
    return {};
}

void Server::State::release_port() {
    stop_listening(acceptor.native_handle());
    beast::error_code ignored;
    std::ignore = acceptor.close(ignored);
}

Result<> Server::State::set_shared(bool should_share) {
    if (should_share == is_shared) return {};
    const tcp::endpoint everywhere(tcp::v4(), endpoint.port());
    // The accept that is waiting fails, and is tried again on the new socket.
    release_port();
    const Result<> bound = bind(should_share ? everywhere : endpoint);
    is_shared = bound && should_share;
    if (!is_shared) {
        for (const auto& connection : std::set(connections)) connection->close_if_remote();
    }
    if (!bound) LIMN_TRY(bind(endpoint));
    return bound;
}

std::vector<std::string> Server::State::urls() const {
    if (!endpoint.address().is_unspecified() && !is_shared)
        return {fmt::format("http://{}/?token={}", Address(*endpoint.data()).text(), token)};
    std::vector<std::string> urls;
    for (const std::string& address : own_addresses()) {
        if (endpoint.address().is_v6() || !address.starts_with('['))
            urls.push_back(fmt::format("http://{}:{}/?token={}", address, endpoint.port(), token));
    }
    return urls;
}

Server::Server(std::unique_ptr<State> state) : state_(std::move(state)) {
    state_->thread = std::thread([&io = state_->io, work = asio::make_work_guard(state_->io)] { io.run(); });
}

Server::~Server() {
    state_->io.stop();
    if (state_->thread.joinable()) state_->thread.join();
    state_->release_port();
}

Result<std::unique_ptr<Server>> Server::listen(const Address& address, std::string token) {
    auto state = std::make_unique<State>();
    LIMN_TRY(state->bind({asio::ip::make_address(address.host()), address.port()}));
    state->endpoint = state->acceptor.local_endpoint();
    state->token = std::move(token);
    return std::unique_ptr<Server>(new Server(std::move(state)));
}

Address Server::address() const {
    return Address(*state_->endpoint.data());
}

std::vector<std::string> Server::urls() const {
    return state_->urls();
}

void Server::serve(engine::Engine& engine, HostMethods* host) {
    asio::post(state_->io, [&state = *state_, &service = attach_service(engine), host] {
        state.service = &service;
        state.host = host;
        state.accept();
    });
}

void Server::serve_start_page(HostMethods& host) {
    asio::post(state_->io, [&state = *state_, &host] {
        state.host = &host;
        state.accept();
    });
}

void Server::set_shared(bool is_shared, std::function<void(Result<>)> done) {
    asio::post(state_->io,
               [&state = *state_, is_shared, done = std::move(done)] { done(state.set_shared(is_shared)); });
}

bool Server::is_shared() const {
    return state_->is_shared;
}

void Server::stop() {
    asio::post(state_->io, [&io = state_->io] { io.stop(); });
    if (state_->thread.joinable()) state_->thread.join();
}

}  // namespace limn::control
