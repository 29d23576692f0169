#include "state/media_keeper.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "platform/log.hpp"

namespace limn::state {

void MediaKeeper::keep(Files files, bool again) {
    const std::scoped_lock lock(mutex_);
    if (budget_bytes_ == 0 || (files == wanted_ && !again)) return;
    wanted_ = std::move(files);
    for (const auto& file : wanted_) {
        thread_.post([this, weak = std::weak_ptr(file)] {
            if (const auto held = weak.lock(); held && is_wanted(held)) copy(held);
        });
    }
}

bool MediaKeeper::is_wanted(const std::shared_ptr<MediaFile>& file) {
    if (is_closing_ && file->bytes() > 32 * limits::megabyte) return false;
    const std::scoped_lock lock(mutex_);
    return std::ranges::contains(wanted_, file);
}

bool MediaKeeper::has_room_for(std::uintmax_t bytes) const {
    std::error_code problem;
    std::uintmax_t used = 0;
    for (const Path& object : entries_of(objects_.folder())) {
        const std::uintmax_t size = object.extension() == ".media" ? std::filesystem::file_size(object, problem) : 0;
        used += problem ? 0 : size;
    }
    const std::uintmax_t available = std::filesystem::space(objects_.folder(), problem).available;
    return !problem && used + bytes <= budget_bytes_ && bytes + min_free_bytes <= available;
}

void MediaKeeper::copy(const std::shared_ptr<MediaFile>& file) {
    const Path object = objects_.folder() / ObjectStore::media_name(file->id());
    if ((file->is_kept() && path_exists(object)) || !objects_.show().check_may_write()) return;
    const Result<> kept = file->keep_as(object, has_room_for(file->bytes()), [&] { return is_wanted(file); });
    if (kept || !is_wanted(file) || !unkept_.insert(file->path()).second) return;
    log::warning(fmt::format("{}: no copy is kept, so live will follow changes to it: {}", file->path().string(),
                             kept.error().code == Code::too_large
                                 ? "it is past mediaBudgetMb, or the disk is nearly full"
                                 : kept.error().message));
}

}  // namespace limn::state
