#include "engine/store/disk.hpp"

#include "base/log.hpp"

namespace limn::engine {

void Disk::write(const std::string& topic, Write write) {
    if (!may_write_) return;
    const std::scoped_lock lock(mutex_);
    if (!waiting_.insert_or_assign(topic, std::move(write)).second) return;
    thread_.post([this, topic] {
        std::unique_lock held(mutex_);
        const Write latest = std::move(waiting_.extract(topic).mapped());
        held.unlock();
        Result<> outcome = latest();
        if (!outcome && outcomes_[topic]) log::warning(outcome.error().message);
        outcomes_[topic] = std::move(outcome);
    });
}

void Disk::append(Write write) {
    if (!may_write_) return;
    thread_.post([write = std::move(write)] {
        if (const auto written = write(); !written) log::warning(written.error().message);
    });
}

void Disk::then(const std::string& topic, std::function<void(Result<>)> done) {
    thread_.post([this, topic, done = std::move(done)] {
        done(may_write_ ? outcomes_[topic] : fail(Code::system, "the show's folder is read-only"));
    });
}

}  // namespace limn::engine
