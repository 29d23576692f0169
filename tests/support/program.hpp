#pragma once

#include <sys/types.h>

#include "tests/support/show.hpp"

namespace limn::test {

using Args = std::vector<std::string>;

/// A running program, with a home folder of its own. It is killed if it outlives this.
class Program {
public:
    /// `environment` holds NAME=value.
    explicit Program(const Args& command, const Args& environment = {});
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    /// Its exit code, or 128 and the signal.
    int wait(std::chrono::minutes timeout = usual_timeout);
    int stop(int signal);

    [[nodiscard]] std::string out() const { return home.read("stdout"); }
    [[nodiscard]] std::string err() const { return home.read("stderr"); }

    Folder home;
    pid_t pid = 0;
};

/// limn, with these arguments.
Args limn(Args arguments);

/// Sends a UDP packet to a port of this machine.
void send_udp(int port, std::string_view packet);
int free_udp_port();

/// OSC's encodings.
std::string osc_string(std::string_view text);
std::string big_endian(std::uint64_t value, int bytes);
std::string osc_levels(float low, float mid, float high);

}  // namespace limn::test
