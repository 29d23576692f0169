#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>

#include "base/error.hpp"
#include "base/work_queue.hpp"

namespace limn::engine {

/// The thread that writes the engine's state, so that a slow disk holds up nothing else. It finishes its writes
/// before it is destroyed.
class Disk {
public:
    using Write = std::function<Result<>()>;

    /// In a read-only show nothing is written, and nothing more is said of it.
    explicit Disk(bool may_write) : may_write_(may_write) {}

    /// Replaces a write of the same `topic` that has not begun. A failure is logged, once while it lasts.
    void write(const std::string& topic, Write write);
    /// A write that nothing replaces.
    void append(Write write);
    /// After the writes posted so far, on this thread. It gets how the last write of `topic` went.
    void then(const std::string& topic, std::function<void(Result<>)> done);

private:
    bool may_write_;
    std::mutex mutex_;
    std::map<std::string, Write> waiting_;
    std::map<std::string, Result<>> outcomes_;
    WorkQueue thread_;
};

}  // namespace limn::engine
