#include "dmx/sender.hpp"

#include <algorithm>
#include <condition_variable>
#include <list>
#include <mutex>
#include <ranges>
#include <thread>
#include <utility>

#include "dmx/packets.hpp"
#include "dmx/route.hpp"
#include "platform/network.hpp"

namespace limn::dmx {
namespace {

using namespace std::chrono_literals;

/// A stream ends with this many dark packets, and in sACN as many again that terminate it. The dark ones must come
/// first, since a receiver ignores the levels of the others.
constexpr int ending_repeats = 3;
/// A DMX line carries no more than 44 frames a second.
constexpr auto min_period = 23ms;
constexpr auto discovery_period = 10s;

/// Every stream that is being sent or ended. A stream is one universe on one route.
class Streams {
public:
    Streams(SourceIdentity source, std::shared_ptr<OwnPorts> ports)
        : source_(std::move(source)), ports_(std::move(ports)) {}

    /// Starts the streams that are asked for, and begins to end all others.
    void update(const std::vector<Destination>& destinations, const Universes& levels) {
        for (Link& link : links_) {
            for (auto& [universe, stream] : link.streams) stream.is_wanted = false;
        }
        for (const Destination& destination : destinations) {
            for (const auto& [universe, unused] : levels) {
                if (destination.takes(universe))
                    link_to(destination).streams[universe] = {.priority = destination.priority};
            }
        }
    }

    /// Sends one packet of each stream that is ending and, if `are_levels_due`, of each other stream.
    void send(const Universes& levels, bool are_levels_due, Instant now) {
        for (Link& link : links_) link.is_ready = link.route.prepare(*ports_, now);
        // A receiver that is now named another way gets both the old stream's end and the new stream. It stays lit
        // only if levels follow each packet of the end at once, with a later number.
        const Numbers ended = send_endings(now);
        Numbers numbers;
        for (Link& link : links_) {
            const Protocol protocol = link.route.protocol();
            for (const auto& [universe, stream] : link.streams) {
                if (stream.is_wanted && (are_levels_due || ended.contains({protocol, universe})))
                    send_packet(link,
                                {.universe = universe, .levels = levels.at(universe), .priority = stream.priority},
                                numbers, now);
            }
            const int last = protocol == Protocol::sacn ? 2 * ending_repeats : ending_repeats;
            std::erase_if(link.streams, [&](const auto& entry) { return entry.second.ending_packets == last; });
            if (link.is_ready && link.route.is_multicast()) announce(link, now);
        }
        std::erase_if(links_, [](const Link& link) { return link.streams.empty(); });
    }

    [[nodiscard]] bool is_empty() const { return links_.empty(); }

    [[nodiscard]] bool is_any_ending() const {
        return std::ranges::any_of(links_, [](const Link& link) {
            return std::ranges::any_of(link.streams, [](const auto& entry) { return !entry.second.is_wanted; });
        });
    }

    [[nodiscard]] std::vector<std::string> problems() const {
        std::vector<std::string> found;
        for (const Link& link : links_) {
            if (!link.route.problem().empty()) found.push_back(link.route.problem());
        }
        return found;
    }

private:
    struct Stream {
        int priority = default_priority;
        bool is_wanted = true;
        int ending_packets = 0;
    };
    struct Link {
        Route route;
        std::map<int, Stream> streams;
        Instant next_discovery{};
        bool is_ready = false;
    };
    /// A sequence number for each universe of each protocol.
    using Numbers = std::map<std::pair<Protocol, int>, std::uint8_t>;

    /// Whether the universe is about to be sent to a host whose name is still being looked up.
    [[nodiscard]] bool awaits_host(Protocol protocol, int universe) const {
        return std::ranges::any_of(links_, [&](const Link& link) {
            const auto stream = link.streams.find(universe);
            return link.route.protocol() == protocol && link.route.awaits_host() && stream != link.streams.end() &&
                   stream->second.is_wanted;
        });
    }

    /// Sends the next packet of each stream that is ending, and gives their sequence numbers.
    Numbers send_endings(Instant now) {
        Numbers numbers;
        for (Link& link : links_) {
            for (auto& [universe, stream] : link.streams) {
                if (stream.is_wanted || awaits_host(link.route.protocol(), universe)) continue;
                const bool is_terminated = ++stream.ending_packets > ending_repeats;
                send_packet(link, {.universe = universe, .priority = stream.priority, .is_terminated = is_terminated},
                            numbers, now);
            }
        }
        return numbers;
    }

    /// A universe has one sequence, wherever it goes, so the packets of one round share its entry in `numbers`.
    void send_packet(Link& link, LevelPacket packet, Numbers& numbers, Instant now) {
        if (!link.is_ready) return;
        const Protocol protocol = link.route.protocol();
        const auto [number, is_new] = numbers.try_emplace({protocol, packet.universe});
        if (is_new) number->second = next_sequence(protocol, packet.universe);
        packet.sequence = number->second;
        link.route.send(level_packet(protocol, packet, source_), packet.universe, now);
    }

    Link& link_to(const Destination& destination) {
        const auto found =
            std::ranges::find_if(links_, [&](const Link& link) { return link.route.leads_to(destination); });
        return found != links_.end() ? *found : links_.emplace_back(Route(destination));
    }

    std::uint8_t next_sequence(Protocol protocol, int universe) {
        std::uint8_t& sequence = sequences_[{protocol, universe}];
        // In Art-Net, 0 would turn the numbering off.
        if (++sequence == 0 && protocol == Protocol::artnet) sequence = 1;
        return sequence;
    }

    void announce(Link& link, Instant now) const {
        if (now < link.next_discovery) return;
        link.next_discovery = now + discovery_period;
        std::vector<int> universes;
        for (const auto& [universe, stream] : link.streams) {
            if (stream.is_wanted) universes.push_back(universe);
        }
        for (const std::string& packet : discovery_packets(universes, source_))
            link.route.send(packet, discovery_universe, now);
    }

    SourceIdentity source_;
    std::shared_ptr<OwnPorts> ports_;
    std::list<Link> links_;
    Numbers sequences_;
};

}  // namespace

struct Sender::State {
    void run() {
        Streams streams(SourceIdentity::from(host_name() + show_folder, name_on_network()), ports);
        Instant levels_due{};
        Instant levels_sent{};
        std::unique_lock lock(mutex);
        // What was put just before the stop is still taken up, so that its streams are ended too.
        for (bool has_seen_stop = false; !has_seen_stop || !streams.is_empty();) {
            const std::vector<Destination> wanted =
                std::exchange(has_seen_stop, is_stopping) ? std::vector<Destination>() : destinations;
            const std::shared_ptr<const Universes> latest = levels;
            const Instant now = steady_now();
            if (std::exchange(is_urgent, false))
                levels_due = std::min(levels_due, std::max(now, levels_sent + min_period));
            const bool are_levels_due = now >= levels_due;
            // Counting from when they were due keeps the rate steady. After a stall, no burst makes up for it.
            if (are_levels_due) levels_due = (now - levels_due < period / 2 ? levels_due : now) + period;
            if (are_levels_due) levels_sent = now;
            lock.unlock();

            streams.update(wanted, *latest);
            streams.send(*latest, are_levels_due, now);
            const bool is_ending = streams.is_any_ending();
            if (is_ending) std::this_thread::sleep_for(min_period);

            lock.lock();
            problems = streams.problems();
            if (is_ending) continue;
            const auto is_woken = [&] { return is_stopping || is_urgent; };
            wake.wait_for(lock, levels_due - steady_now(), is_woken);
            if (streams.is_empty()) wake.wait(lock, is_woken);
        }
    }

    std::string show_folder;
    std::shared_ptr<OwnPorts> ports = std::make_shared<OwnPorts>();
    std::thread thread;

    std::mutex mutex;
    std::condition_variable wake;
    std::vector<Destination> destinations;
    std::chrono::nanoseconds period{};
    std::shared_ptr<const Universes> levels = std::make_shared<Universes>();
    std::vector<std::string> problems;
    bool is_urgent = false;
    bool is_stopping = false;
};

Sender::Sender(const std::string& show_folder) : state_(std::make_unique<State>(show_folder)) {}

Sender::~Sender() {
    stop();
}

void Sender::stop() {
    {
        const std::scoped_lock lock(state_->mutex);
        state_->is_stopping = true;
    }
    state_->wake.notify_one();
    if (state_->thread.joinable()) state_->thread.join();
}

void Sender::put(std::vector<Destination> destinations, double rate_hz, Universes levels, bool is_urgent) {
    std::shared_ptr<const Universes> latest = std::make_shared<Universes>(std::move(levels));
    // Receivers give up on a source that is much slower than once a second.
    const std::chrono::nanoseconds period = from_seconds(1 / std::max(rate_hz, 1.0));
    const std::scoped_lock lock(state_->mutex);
    if (state_->is_stopping) return;
    if (is_urgent || destinations != state_->destinations || period != state_->period ||
        !std::ranges::equal(std::views::keys(*latest), std::views::keys(*state_->levels))) {
        state_->is_urgent = true;
        state_->wake.notify_one();
    }
    state_->destinations = std::move(destinations);
    state_->period = period;
    state_->levels.swap(latest);
    if (!state_->destinations.empty() && !state_->thread.joinable())
        state_->thread = std::thread(&State::run, state_.get());
}

std::vector<std::string> Sender::problems() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->problems;
}

std::shared_ptr<const OwnPorts> Sender::ports() const {
    return state_->ports;
}

}  // namespace limn::dmx
