#include "control/server.hpp"

#include <fcntl.h>

#include <future>

#include "tests/support/show.hpp"

namespace limn::test {
namespace {

/// A copy of each open descriptor, such as a child holds while another thread is starting it.
std::vector<FileDescriptor> copy_descriptors() {
#ifndef __linux__
    SKIP("only on Linux is a child started with copies of the descriptors");
#endif
    constexpr int first_copy = 128;
    std::vector<FileDescriptor> copies;
    copies.reserve(first_copy);
    for (int fd = 0; fd < first_copy; ++fd) copies.emplace_back(::fcntl(fd, F_DUPFD_CLOEXEC, first_copy));
    return copies;
}

TEST_CASE("A child that is being started does not hold the server's port", "[server]") {
    auto server = must(control::Server::listen(must(Address::parse("127.0.0.1:0")), ""));
    const Address address = server->address();
    for (const bool is_shared : {true, false}) {
        const auto copies = copy_descriptors();
        const auto outcome = std::make_shared<std::promise<Result<>>>();
        server->set_shared(is_shared, [outcome](const Result<>& done) { outcome->set_value(done); });
        must(outcome->get_future().get());
        CHECK(server->is_shared() == is_shared);
        CHECK(!control::Server::listen(address, ""));
    }

    // The start page hands its port to a show in this way.
    const auto copies = copy_descriptors();
    server.reset();
    CHECK(control::Server::listen(address, ""));
}

}  // namespace
}  // namespace limn::test
