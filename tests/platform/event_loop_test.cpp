#include "platform/event_loop.hpp"

#include <atomic>
#include <future>

#include "platform/network.hpp"
#include "platform/this_process.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

/// Makes `loop` listen on a free port of the loopback interface.
Address occupy_udp_port(EventLoop& loop) {
    const Address loopback = must(Address::parse("127.0.0.1:0"));
    for (int port = 20000 + (process_id() % 10000);; ++port) {
        REQUIRE(port < 31000);
        if (loop.listen_udp(loopback.with_port(port), [](auto, auto) {})) return loopback.with_port(port);
    }
}

TEST_CASE("The event loop repeats its timers, and runs posted jobs in order until it is stopped") {
    std::atomic<int> ticks = 0;
    std::vector<int> order;
    EventLoop loop;
    loop.every(std::chrono::milliseconds(1), [&] { ++ticks; });
    loop.post([&] { order.push_back(1); });
    loop.start();
    CHECK(eventually([&] { return ticks > 3; }));
    for (const int number : {2, 3}) loop.post([&, number] { order.push_back(number); });
    loop.stop();
    loop.post([&] { order.push_back(4); });
    loop.stop();
    CHECK(order == std::vector{1, 2, 3});
}

TEST_CASE("A busy UDP port can be tried again from the running loop, and failures leak nothing") {
    auto rival = std::make_unique<EventLoop>();
    const Address address = occupy_udp_port(*rival);
    CHECK(!check_udp_port(address));
    std::atomic<int> received = 0;
    EventLoop loop;
    loop.start();
    const auto try_to_listen = [&] {
        const auto outcome = std::make_shared<std::promise<Result<>>>();
        auto answer = outcome->get_future();
        loop.post([&, outcome] {
            outcome->set_value(loop.listen_udp(address, [&](auto packet, auto sender) {
                if (packet == "hello" && sender.starts_with("127.0.0.1:")) ++received;
            }));
        });
        return answer.get();
    };
    CHECK_THAT(error_of(try_to_listen()), ContainsSubstring("cannot listen on " + address.text()));
    const std::size_t descriptors = entries_of("/dev/fd").size();
    for (int attempt = 0; attempt < 50; ++attempt) CHECK(!try_to_listen());
    CHECK(entries_of("/dev/fd").size() == descriptors);

    rival.reset();
    REQUIRE(try_to_listen());
    // The loop is held up while the packets are sent, so that more than one batch is waiting.
    loop.post([&] {
        const UdpSender sender(address);
        for (int packet = 0; packet < 100; ++packet) sender.send("hello");
    });
    CHECK(eventually([&] { return received == 100; }));
}

}  // namespace
}  // namespace limn::test
