#include "dmx/receiver.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "dmx/merger.hpp"
#include "platform/log.hpp"

namespace limn::dmx {
namespace {

using namespace std::chrono_literals;

constexpr auto max_wait = 50ms;

/// The port of one Reception.
class Listener {
public:
    Listener(Reception reception, std::shared_ptr<const OwnPorts> own)
        : reception_(std::move(reception)),
          own_(std::move(own)),
          port_(reception_.port.value_or(standard_port(reception_.protocol))) {}

    [[nodiscard]] bool is_open() const { return socket_.has_value(); }
    [[nodiscard]] const std::string& problem() const { return problem_; }

    /// Once a second, opens the port if it was busy, and follows the interfaces as they come up.
    void maintain(Instant now) {
        if (now < next_maintenance_) return;
        next_maintenance_ = now + 1s;
        const Result<> ready = open().and_then([&] { return join_groups(); });
        const std::string_view label = label_of(reception_.protocol);
        const std::string problem = ready ? "" : fmt::format("{} in: {}", label, ready.error().message);
        if (problem == problem_) return;
        problem_ = problem;
        if (ready) log::info(fmt::format("{} in: listening on port {}", label, port_));
        if (!ready) log::warning(problem + "; limn keeps trying");
    }

    /// Waits for one datagram, and gives what it changes.
    [[nodiscard]] std::optional<DmxChange> receive(Merger& merger) {
        const auto datagram = socket_ ? socket_->receive(max_wait) : std::nullopt;
        if (!datagram || !came_by_chosen_interface(*datagram) || is_own(datagram->from)) return std::nullopt;
        const Instant now = steady_now();
        const Result<Packet> packet = parse_packet(reception_.protocol, datagram->bytes);
        if (!packet) {
            warn_of_packet(packet.error(), datagram->from, now);
        } else if (const auto* levels = std::get_if<LevelPacket>(&*packet)) {
            return merger.receive(*levels, datagram->from, now);
        } else if (std::holds_alternative<Poll>(*packet)) {
            answer_poll(*datagram, now);
        }
        return std::nullopt;
    }

private:
    Result<> open() {
        interfaces_ = NetworkInterface::all();
        if (!reception_.address.empty()) chosen_ = LIMN_TRY(Endpoint::parse_host(reception_.address));
        // A socket that is bound to one address gets no broadcast or multicast, so the interface is checked later.
        const Endpoint local{Endpoint{chosen_}.is_loopback() ? chosen_ : Endpoint::Host{}, port_};
        if (!socket_) socket_ = LIMN_TRY(UdpSocket::for_listening(local));
        if (local.host != chosen_ && !std::ranges::contains(interfaces_, chosen_, &NetworkInterface::host))
            return fail(Code::not_found, "no network interface has the address {}", reception_.address);
        return {};
    }

    [[nodiscard]] bool is_chosen(const NetworkInterface& interface) const {
        return chosen_ == Endpoint::Host{} || interface.host == chosen_;
    }

    [[nodiscard]] Result<> join_groups() const {
        if (reception_.protocol != Protocol::sacn || !socket_) return {};
        for (const NetworkInterface& interface : interfaces_) {
            if (!interface.carries_multicast || !is_chosen(interface)) continue;
            for (const int universe : reception_.universes) {
                if (const auto joined = socket_->join(multicast_group(universe), interface); !joined)
                    return fail(Code::system, R"({}; set "address" to this machine's on the desk's network)",
                                joined.error().message);
            }
        }
        return {};
    }

    /// Null if the datagram did not come by one that is listened on.
    [[nodiscard]] const NetworkInterface* interface_of(const UdpSocket::Datagram& datagram) const {
        const NetworkInterface* found = nullptr;
        for (const NetworkInterface& interface : interfaces_) {
            if (!is_chosen(interface) || (interface.index != datagram.interface && interface.host != datagram.to))
                continue;
            // Of an interface's several addresses, the desk can reach the one that is most like its own.
            const auto likeness = [&](const NetworkInterface& one) {
                return std::ranges::mismatch(one.host, datagram.from.host).in1 - one.host.begin();
            };
            if (found == nullptr || likeness(interface) > likeness(*found)) found = &interface;
        }
        return found;
    }

    [[nodiscard]] bool came_by_chosen_interface(const UdpSocket::Datagram& datagram) const {
        return chosen_ == Endpoint::Host{} || datagram.to == chosen_ || interface_of(datagram) != nullptr;
    }

    [[nodiscard]] bool is_own(const Endpoint& sender) const {
        return own_ && own_->contains(sender.port) &&
               (sender.is_loopback() || std::ranges::contains(interfaces_, sender.host, &NetworkInterface::host));
    }

    void answer_poll(const UdpSocket::Datagram& poll, Instant now) {
        // The answer is far larger than the poll, so a flood of polls must not all be answered.
        constexpr auto cost = 100ms;
        constexpr auto max_debt = 1s;
        const NetworkInterface* interface = interface_of(poll);
        if (interface == nullptr || !socket_ || polls_paid_at_ > now + max_debt) return;
        polls_paid_at_ = std::max(polls_paid_at_, now) + cost;
        // A desk polls again within seconds, so a lost answer does no harm.
        for (const std::string& reply : poll_replies(reception_.universes, interface->host, name_on_network()))
            std::ignore = socket_->send(reply, {poll.from.host, port_});
    }

    void warn_of_packet(const Error& error, const Endpoint& sender, Instant now) {
        if (now < next_warning_) return;
        next_warning_ = now + 1min;
        log::warning(fmt::format("{} in: a packet from {} was ignored, since {} (more are not shown for a minute)",
                                 label_of(reception_.protocol), sender.text(), error.message));
    }

    Reception reception_;
    std::shared_ptr<const OwnPorts> own_;
    std::uint16_t port_;
    Endpoint::Host chosen_{};
    std::vector<NetworkInterface> interfaces_;
    std::optional<UdpSocket> socket_;
    std::string problem_;
    Instant next_maintenance_{};
    Instant next_warning_{};
    Instant polls_paid_at_{};
};

}  // namespace

struct Receiver::State {
    void run() {
        Merger merger;
        std::optional<Listener> listener;
        std::unique_lock lock(mutex);
        while (!is_stopping) {
            if (std::exchange(has_news, false)) {
                listener.reset();
                if (reception) listener.emplace(*reception, own);
                const Reception selected = reception.value_or(Reception{});
                merger.select(selected.protocol, selected.universes);
            }
            lock.unlock();
            if (listener) listen(*listener, merger);
            lock.lock();
            status = {.heard = merger.heard(), .problem = listener ? listener->problem() : ""};
            const auto is_woken = [&] { return has_news || is_stopping; };
            if (!listener) wake.wait(lock, is_woken);
            if (listener && !listener->is_open()) wake.wait_for(lock, max_wait, is_woken);
        }
    }

    void listen(Listener& listener, Merger& merger) const {
        listener.maintain(steady_now());
        if (const auto change = listener.receive(merger)) on_change(*change);
        for (const DmxChange& change : merger.expire(steady_now())) on_change(change);
    }

    OnChange on_change;
    std::thread thread;

    std::mutex mutex;
    std::condition_variable wake;
    std::optional<Reception> reception;
    std::shared_ptr<const OwnPorts> own;
    bool has_news = false;
    bool is_stopping = false;
    Status status;
};

Receiver::Receiver(OnChange on_change) : state_(std::make_unique<State>(std::move(on_change))) {}

Receiver::~Receiver() {
    {
        const std::scoped_lock lock(state_->mutex);
        state_->is_stopping = true;
    }
    state_->wake.notify_one();
    if (state_->thread.joinable()) state_->thread.join();
}

void Receiver::listen(std::optional<Reception> reception, std::shared_ptr<const OwnPorts> own) {
    const std::scoped_lock lock(state_->mutex);
    if (reception == state_->reception && (!reception || own == state_->own)) return;
    state_->reception = std::move(reception);
    state_->own = std::move(own);
    state_->has_news = true;
    if (!state_->thread.joinable()) state_->thread = std::thread(&State::run, state_.get());
    state_->wake.notify_one();
}

Receiver::Status Receiver::status() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->status;
}

}  // namespace limn::dmx
