#include "platform/tcp_connection.hpp"

#include <netdb.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>

#include <cstring>
#include <optional>
#include <vector>

#include "platform/detached.hpp"
#include "platform/network.hpp"

namespace limn {
namespace {

/// Asio's resolver cannot be given up on, since its io_context waits for the lookup's thread.
Result<std::vector<Address>> look_up_host(const std::string& host, std::chrono::seconds timeout) {
    auto lookup = run_detached([host] {
        const addrinfo wanted{.ai_socktype = SOCK_STREAM};
        addrinfo* first = nullptr;
        std::vector<Address> found;
        if (::getaddrinfo(host.c_str(), nullptr, &wanted, &first) != 0) return found;
        for (const addrinfo* entry = first; entry != nullptr; entry = entry->ai_next)
            found.emplace_back(*entry->ai_addr);
        ::freeaddrinfo(first);
        return found;
    });
    if (lookup.wait_for(timeout) != std::future_status::ready)
        return fail(Code::not_found, "its name was not found in {} s", timeout.count());
    std::vector<Address> addresses = lookup.get();
    if (addresses.empty()) return fail(Code::not_found, "its name is not known on this network");
    return addresses;
}

}  // namespace

struct TcpConnection::State {
    /// Runs the operation that `start` begins with the handler that it is given.
    Result<> finish(const auto& start) {
        namespace errors = boost::asio::error;
        std::optional<boost::system::error_code> outcome;
        start([&outcome](const boost::system::error_code& problem, auto...) { outcome = problem; });
        context.restart();
        context.run_for(timeout);
        if (!outcome) {
            close();
            context.restart();
            context.run();
            return fail(Code::system, "no answer in {} s", timeout.count());
        }
        if (*outcome == errors::eof || *outcome == errors::connection_reset || *outcome == errors::broken_pipe)
            return fail(Code::disconnected, "it hung up");
        if (*outcome == errors::not_found) return fail(Code::too_large, "it sent a line with no end");
        if (*outcome) return fail(Code::system, "{}", outcome->message());
        return {};
    }

    Result<> connect(const Address& address) {
        boost::asio::ip::tcp::endpoint endpoint;
        std::memcpy(endpoint.data(), address.raw(), address.raw_size());
        close();
        boost::system::error_code problem;
        std::ignore = socket.open(endpoint.protocol(), problem);
        if (problem) return fail(Code::system, "{}", problem.message());
        close_on_exec(socket.native_handle());
        return finish([&](auto handler) { socket.async_connect(endpoint, handler); });
    }

    void close() {
        boost::system::error_code ignored;
        std::ignore = socket.close(ignored);
    }

    std::chrono::seconds timeout{};
    boost::asio::io_context context;
    boost::asio::ip::tcp::socket socket{context};
    std::string unread;
};

TcpConnection::TcpConnection(std::chrono::seconds timeout) : state_(std::make_unique<State>()) {
    state_->timeout = timeout;
}
TcpConnection::TcpConnection(TcpConnection&& other) noexcept = default;
TcpConnection& TcpConnection::operator=(TcpConnection&& other) noexcept = default;
TcpConnection::~TcpConnection() = default;

Result<TcpConnection> TcpConnection::open(const std::string& host, std::uint16_t port, std::chrono::seconds timeout) {
    const std::vector<Address> addresses = LIMN_TRY(look_up_host(host, timeout));
    try {
        TcpConnection connection(timeout);
        Result<> connected;
        for (const Address& address : addresses) {
            connected = connection.state_->connect(address.with_port(port));
            if (connected) break;
        }
        LIMN_TRY(connected);
        return connection;
    } catch (const boost::system::system_error& problem) {
        // Asio throws if the process has no file descriptors left.
        return fail(Code::system, "{}", problem.code().message());
    }
}

Result<> TcpConnection::write(std::string_view bytes) {
    return state_->finish(
        [&](auto handler) { boost::asio::async_write(state_->socket, boost::asio::buffer(bytes), handler); });
}

Result<std::string> TcpConnection::read_line(char end) {
    constexpr std::size_t max_bytes = 1024;
    std::string& unread = state_->unread;
    LIMN_TRY(state_->finish([&](auto handler) {
        boost::asio::async_read_until(state_->socket, boost::asio::dynamic_buffer(unread, max_bytes), end, handler);
    }));
    std::string line = unread.substr(0, unread.find(end));
    unread.erase(0, line.size() + 1);
    return line;
}

}  // namespace limn
