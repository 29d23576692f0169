#pragma once

#include <mutex>

#include "platform/work_queue.hpp"
#include "state/object_store.hpp"

namespace limn::state {

/// Copies the media of live and armed looks into the objects, on a thread of its own, so that exporting over the
/// author's file does not change them. For any thread.
class MediaKeeper {
public:
    using Files = std::vector<std::shared_ptr<MediaFile>>;

    static constexpr std::int64_t default_budget_mb = 8192;
    /// No copy is made that would leave less of the disk free.
    static constexpr std::uintmax_t min_free_bytes = std::uintmax_t{512} << 20;

    MediaKeeper(const ObjectStore& objects, std::uintmax_t budget_bytes)
        : objects_(objects), budget_bytes_(budget_bytes) {}
    /// Small files are still copied. A long copy is given up.
    ~MediaKeeper() { is_closing_ = true; }

    /// Replaces the files that are wanted, most important first. state.json must name them already, or their copies
    /// would be collected. It does nothing if they are the same as before, unless `again`.
    void keep(Files files, bool again = false);

private:
    void copy(const std::shared_ptr<MediaFile>& file);
    [[nodiscard]] bool has_room_for(std::uintmax_t bytes) const;
    [[nodiscard]] bool is_wanted(const std::shared_ptr<MediaFile>& file);

    const ObjectStore& objects_;
    std::uintmax_t budget_bytes_;
    std::mutex mutex_;
    Files wanted_;
    std::atomic<bool> is_closing_ = false;
    /// The files that have been warned of. Only `thread_` uses it.
    std::set<Path> unkept_;
    WorkQueue thread_;
};

}  // namespace limn::state
