#include "pjlink/client.hpp"

#include "pjlink/messages.hpp"
#include "platform/detached.hpp"
#include "platform/tcp_connection.hpp"

namespace limn::pjlink {
namespace {

template <class T = void>
using OrFault = std::expected<T, Fault>;

/// What the other side sent is left out, since it may be any service at all.
Fault not_pjlink() {
    return {"does not speak PJLink at this address", "Check its address and its port, which is usually 4352."};
}

Fault unreachable(const Error& error) {
    if (error.code == Code::too_large) return not_pjlink();
    if (error.code == Code::not_found)
        return {"cannot be reached: " + error.message, "Check the name, or give its IP address instead."};
    return {"cannot be reached: " + error.message,
            "Check its mains, its network cable and its address. In its menu, switch on PJLink and the network in "
            "standby."};
}

/// A projector is busy whenever it warms up or cools down, so that is no fault.
std::optional<Fault> fault_of(const Reply& refusal) {
    if (refusal.kind == Reply::Kind::busy) return std::nullopt;
    if (refusal.kind == Reply::Kind::failure)
        return Fault{"reports that it has failed", "Look at its status lights. Unplugging it for a minute may help."};
    return Fault{"does not accept PJLink's power command", "In its menu, allow control by PJLink."};
}

class Conversation {
public:
    explicit Conversation(const Projector& projector) : projector_(projector) {}

    OrFault<Reply> ask(std::string_view command, std::string_view parameter = "?") {
        // Some projectors hang up after every answer.
        if (connection_) {
            const Result<std::string> line = exchange(*connection_, "", command, parameter);
            if (line || line.error().code != Code::disconnected) return read_reply(line, command);
            connection_.reset();
        }
        // The specification gives a projector 2 s to answer.
        constexpr std::chrono::seconds timeout{5};
        TcpConnection& connection = connection_.emplace(
            LIMN_TRY(TcpConnection::open(projector_.host, projector_.port, timeout).transform_error(unreachable)));
        const std::string digest = LIMN_TRY(answer_greeting(connection));
        return read_reply(exchange(connection, digest, command, parameter), command);
    }

    /// The value, which is empty if the projector will not give it.
    OrFault<std::string> query(std::string_view command) { return LIMN_TRY(ask(command)).value; }

private:
    OrFault<std::string> answer_greeting(TcpConnection& connection) const {
        const auto greeting = parse_greeting(LIMN_TRY(connection.read_line('\r').transform_error(unreachable)));
        if (!greeting) return std::unexpected(not_pjlink());
        if (greeting->seed.empty()) return "";
        if (projector_.password.empty())
            return std::unexpected(Fault{"needs a password", "Give limn the PJLink password from its network menu."});
        return password_digest(greeting->seed, projector_.password);
    }

    static Result<std::string> exchange(TcpConnection& connection, std::string_view digest, std::string_view command,
                                        std::string_view parameter) {
        LIMN_TRY(connection.write(fmt::format("{}%1{} {}\r", digest, command, parameter)));
        return connection.read_line('\r');
    }

    static OrFault<Reply> read_reply(const Result<std::string>& line, std::string_view command) {
        const std::optional<Reply> reply = parse_reply(LIMN_TRY(line.transform_error(unreachable)), command);
        if (!reply) return std::unexpected(not_pjlink());
        if (reply->kind == Reply::Kind::wrong_password) {
            return std::unexpected(
                Fault{"refuses the password", "Give limn the PJLink password from its network menu."});
        }
        return *reply;
    }

    const Projector& projector_;
    std::optional<TcpConnection> connection_;
};

OrFault<> read_power(Conversation& conversation, Status& status) {
    const Reply reply = LIMN_TRY(conversation.ask("POWR"));
    status.power = parse_power(reply.value);
    if (reply.kind != Reply::Kind::value) status.problem = fault_of(reply);
    if (reply.kind == Reply::Kind::value && !status.power) return std::unexpected(not_pjlink());
    return {};
}

OrFault<> switch_power(Conversation& conversation, bool is_on, PollResult& result) {
    const std::optional<Power> before = result.status.power;
    if (before && before != (is_on ? Power::off : Power::on)) return {};
    const Reply reply = LIMN_TRY(conversation.ask("POWR", is_on ? "1" : "0"));
    const bool is_accepted = reply.kind == Reply::Kind::value;
    result.command = is_accepted ? PollResult::Command::accepted : PollResult::Command::refused;
    if (!is_accepted) result.status.problem = fault_of(reply);
    return {};
}

OrFault<> read_details(Conversation& conversation, Status& status) {
    status.parts = parse_part_health(LIMN_TRY(conversation.query("ERST")));
    const Reply lamps = LIMN_TRY(conversation.ask("LAMP"));
    status.lamp_hours = lamps.kind == Reply::Kind::unknown_command ? std::vector<int>() : parse_lamp_hours(lamps.value);
    if (const std::string name = LIMN_TRY(conversation.query("NAME")); !name.empty()) status.name = printable(name);
    const std::string maker = LIMN_TRY(conversation.query("INF1"));
    const std::string product = maker + ' ' + LIMN_TRY(conversation.query("INF2"));
    if (!trimmed(product).empty()) status.product = printable(trimmed(product));
    return {};
}

OrFault<> run_poll(const Projector& projector, const Poll& poll, PollResult& result) {
    Conversation conversation(projector);
    LIMN_TRY(read_power(conversation, result.status));
    if (poll.switch_on) LIMN_TRY(switch_power(conversation, *poll.switch_on, result));
    // A projector that has just been switched may answer nothing for a while, and one in standby only some questions.
    if (result.command != PollResult::Command::accepted) std::ignore = read_details(conversation, result.status);
    return {};
}

}  // namespace

std::future<PollResult> start_poll(Projector projector, Poll poll) {
    return run_detached([projector = std::move(projector), poll] {
        PollResult result;
        if (const OrFault<> done = run_poll(projector, poll, result); !done) result.status.problem = done.error();
        return result;
    });
}

}  // namespace limn::pjlink
