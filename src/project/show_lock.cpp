#include "project/show_lock.hpp"

#include <thread>

#include "platform/log.hpp"

namespace limn::project {
namespace {

Result<FolderLock> lock_now(const Path& root) {
    std::optional<FolderLock> lock = LIMN_TRY(FolderLock::try_take(root));
    if (lock) return *std::move(lock);
    return fail(Code::system, "{}: another limn is already playing this show; its pid is in {}", root.string(),
                (root / ".wzrd/status.json").string());
}

}  // namespace

Result<std::shared_ptr<ShowLock>> ShowLock::take(const Path& root) {
    if (!is_writable(path_exists(root / ".wzrd") ? root / ".wzrd" : root)) {
        log::warning(fmt::format("{}: is read-only; the show plays, and nothing is saved", root.string()));
        return nullptr;
    }
    // An engine whose supervisor was killed takes a moment to save and go.
    Result<FolderLock> lock = lock_now(root);
    for (int attempt = 0; !lock && attempt < 30; ++attempt) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        lock = lock_now(root);
    }
    return std::make_shared<ShowLock>(root, LIMN_TRY(std::move(lock)));
}

Result<> ShowLock::renew() {
    const std::scoped_lock guard(mutex_);
    if (!lock_.covers(root_)) lock_ = LIMN_TRY(lock_now(root_));
    return {};
}

}  // namespace limn::project
