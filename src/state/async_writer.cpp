#include "state/async_writer.hpp"

#include <chrono>
#include <set>
#include <utility>

#include "platform/log.hpp"

namespace limn::state {
namespace {

/// Why saves have failed since they last all worked. There is one log for the process, so there is one of these.
class ReportedCauses {
public:
    static ReportedCauses& instance() {
        static ReportedCauses causes;
        return causes;
    }

    /// The cause is the message's last part, after the file and the action.
    bool add(const std::string& message) {
        const std::scoped_lock lock(mutex_);
        return causes_.insert(message.substr(message.rfind(':') + 1)).second;
    }

    void clear() {
        const std::scoped_lock lock(mutex_);
        causes_.clear();
    }

private:
    std::mutex mutex_;
    std::set<std::string> causes_;
};

}  // namespace

void warn_if_unsaved(const Result<>& saved) {
    if (!saved && ReportedCauses::instance().add(saved.error().message))
        log::warning(saved.error().message + "; the show plays on, and is saved when it can be");
}

AsyncWriter::~AsyncWriter() {
    std::unique_lock lock(mutex_);
    is_closed_ = true;
    lock.unlock();
    closed_.notify_one();
    retry_timer_.join();
}

void AsyncWriter::write(const std::string& topic, Write write) {
    if (!may_write_) return;
    const std::scoped_lock lock(mutex_);
    if (!waiting_.insert_or_assign(topic, std::move(write)).second) return;
    thread_.post([this, topic] {
        std::unique_lock held(mutex_);
        Write latest = std::move(waiting_.extract(topic).mapped());
        held.unlock();
        attempt(topic, std::move(latest));
    });
}

void AsyncWriter::append(Write write) {
    if (may_write_) thread_.post([write = std::move(write)] { warn_if_unsaved(write()); });
}

void AsyncWriter::then(const std::string& topic, std::function<void(Result<>)> done) {
    thread_.post([this, topic, done = std::move(done)] {
        if (!may_write_) {
            done(fail(Code::system, "the show's folder is read-only"));
        } else {
            done(failures_.contains(topic) ? std::unexpected(failures_.at(topic).error) : Result<>());
        }
    });
}

void AsyncWriter::attempt(const std::string& topic, Write write) {
    const Result<> saved = write();
    warn_if_unsaved(saved);
    if (!saved) {
        failures_.insert_or_assign(topic, Failure{std::move(write), saved.error()});
    } else if (failures_.erase(topic) > 0 && failures_.empty()) {
        ReportedCauses::instance().clear();
        log::info("saving works again");
    }
}

void AsyncWriter::keep_retrying() {
    std::unique_lock lock(mutex_);
    for (bool is_last = false; !is_last;) {
        is_last = closed_.wait_for(lock, std::chrono::seconds(1), [this] { return is_closed_; });
        // They must not pile up behind a disk that hangs.
        if (std::exchange(is_retry_waiting_, true)) continue;
        thread_.post([this] {
            for (auto& [topic, failure] : std::map(failures_)) attempt(topic, std::move(failure.write));
            const std::scoped_lock held(mutex_);
            is_retry_waiting_ = false;
        });
    }
}

}  // namespace limn::state
