#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "platform/files.hpp"

namespace limn {

/// A child process whose standard input is a socket to us, which both ends read and write. It has a process
/// group of its own, so a Ctrl+C reaches only us. It inherits no descriptor but the standard output and error.
/// It is killed when this is destroyed.
class Process {
public:
    enum class Output : std::uint8_t { shared, discarded };

    /// No shell is involved. Any thread may call this, and the other threads keep running meanwhile.
    [[nodiscard]] static Result<Process> spawn(const Path& program, const std::vector<std::string>& arguments,
                                               Output output);

    /// Returns false if the child has closed its end.
    [[nodiscard]] bool send(std::string_view bytes) const;
    /// Returns an empty string if no whole line came in time, and nothing once the child has closed its end.
    [[nodiscard]] std::optional<std::string> read_line(std::chrono::milliseconds timeout);

    /// Waits for the child, and kills it after `timeout`. Returns its exit code, or 128 plus the signal's number.
    int finish(std::chrono::milliseconds timeout);

private:
    Process() = default;

    struct Killer {
        void operator()(const pid_t* pid) const;
    };

    std::unique_ptr<const pid_t, Killer> pid_;
    FileDescriptor socket_;
    std::string unread_;
};

}  // namespace limn
