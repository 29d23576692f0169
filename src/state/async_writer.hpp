#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>

#include "base/error.hpp"
#include "platform/work_queue.hpp"

namespace limn::state {

/// Logs a save that nobody waits for and that failed. A cause, such as a full disk, is told once for all files.
void warn_if_unsaved(const Result<>& saved);

/// The thread that writes the engine's state, so that a slow disk holds up nothing else. It finishes its writes
/// before it is destroyed.
class AsyncWriter {
public:
    using Write = std::function<Result<>()>;

    /// In a read-only show nothing is written, and nothing more is said of it.
    explicit AsyncWriter(bool may_write) : may_write_(may_write) {}
    ~AsyncWriter();

    /// Replaces a write of the same `topic` that has not begun. One that fails is tried until it works.
    void write(const std::string& topic, Write write);
    /// A write that nothing replaces, and that is tried once.
    void append(Write write);
    /// Calls `done` on the writer's thread, after the writes posted so far, with how the last write of `topic` went.
    void then(const std::string& topic, std::function<void(Result<>)> done);

private:
    struct Failure {
        Write write;
        Error error;
    };

    void attempt(const std::string& topic, Write write);
    void keep_retrying();

    bool may_write_;
    std::mutex mutex_;
    std::condition_variable closed_;
    bool is_closed_ = false;
    bool is_retry_waiting_ = false;
    std::map<std::string, Write> waiting_;
    /// Only `thread_` uses it.
    std::map<std::string, Failure> failures_;
    WorkQueue thread_;
    std::thread retry_timer_{&AsyncWriter::keep_retrying, this};
};

}  // namespace limn::state
