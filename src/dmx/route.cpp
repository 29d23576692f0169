#include "dmx/route.hpp"

#include "dmx/packets.hpp"
#include "platform/detached.hpp"
#include "platform/log.hpp"

namespace limn::dmx {

using namespace std::chrono_literals;

bool Route::prepare(OwnPorts& ports, Instant now) {
    if (const Result<> opened = open(ports); !opened) note_failure(opened.error(), now);
    if (!is_multicast()) find_host(now);
    return socket_ && (host_ || is_multicast());
}

Result<> Route::open(OwnPorts& ports) {
    if (socket_) return {};
    Endpoint::Host from{};
    if (!destination_.address.empty()) from = LIMN_TRY(Endpoint::parse_host(destination_.address));
    socket_ = LIMN_TRY(UdpSocket::for_sending(from));
    ports.add(socket_->port());
    return {};
}

void Route::find_host(Instant now) {
    if (lookup_.valid()) {
        if (lookup_.wait_for(0s) != std::future_status::ready) return;
        const Result<Endpoint::Host> found = lookup_.get();
        if (found) host_ = *found;
        // An address that was found before is better than none.
        if (!found && !host_) note_failure(found.error(), now);
        // A node may be given another address in the middle of a show.
        next_lookup_ = now + (found ? 30s : 2s);
    } else if (now < next_lookup_) {
        return;
    } else if (const auto numeric = Endpoint::parse_host(destination_.host)) {
        host_ = *numeric;
        next_lookup_ = Instant::max();
    } else {
        lookup_ = run_detached([name = destination_.host] { return Endpoint::resolve(name); });
    }
}

void Route::send(std::string_view packet, int universe, Instant now) {
    if (!socket_) return;
    const Endpoint to{host_.value_or(multicast_group(universe)), destination_.port.value_or(standard_port(protocol()))};
    if (const Result<> sent = socket_->send(packet, to); !sent) {
        note_failure(sent.error(), now);
    } else if (!problem_.empty() && now - failed_at_ > 5s) {
        // Sending to a node that is off fails only now and then, and that is one problem.
        problem_.clear();
        log::info(fmt::format("{}: sending to {} again", label_of(protocol()), to.text()));
    }
}

void Route::note_failure(const Error& error, Instant now) {
    failed_at_ = now;
    if (!problem_.empty()) return;
    problem_ = fmt::format("{}: {}", label_of(protocol()), error.message);
    if (is_multicast() && destination_.address.empty())
        problem_ += R"(; set "address" to this machine's on the lights' network)";
    log::warning(problem_ + "; limn keeps trying");
}

}  // namespace limn::dmx
