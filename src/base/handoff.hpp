#pragma once

#include <mutex>
#include <utility>

namespace limn {

/// Passes the latest value to one reader that must never wait. The value that the reader gives up stays
/// here, so that its memory is freed on a writer's thread.
template <class T>
class Handoff {
public:
    void put(T value) {
        const std::scoped_lock lock(mutex_);
        std::swap(slot_, value);
        fresh_ = true;
    }

    /// Frees what the reader gave up.
    void collect() {
        T retired{};
        const std::scoped_lock lock(mutex_);
        if (!fresh_) std::swap(slot_, retired);
    }

    /// Exchanges `current` for a newer value if there is one. A value being written is left for the next call.
    bool take(T& current) {
        const std::unique_lock lock(mutex_, std::try_to_lock);
        if (!lock || !fresh_) return false;
        std::swap(slot_, current);
        fresh_ = false;
        return true;
    }

private:
    std::mutex mutex_;
    T slot_{};
    bool fresh_ = false;
};

}  // namespace limn
