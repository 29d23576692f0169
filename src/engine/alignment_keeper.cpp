#include "engine/alignment_keeper.hpp"

#include "platform/log.hpp"
#include "project/output_settings.hpp"
#include "warp/alignment_file.hpp"

namespace limn::engine {

void AlignmentKeeper::follow_file() {
    parts_.writer.then("alignment", [this, changes = change_count_](const Result<>&) {
        std::optional<warp::Warp> edited = read_if_edited();
        parts_.control.post([this, changes, edited = std::move(edited), stamp = stamp_] {
            // A drag that came meanwhile is newer, and its save moves the edit to the history.
            if (edited && !unsaved_ && changes == change_count_) parts_.on_edit(*edited);
            parts_.watcher.watch("alignment", stamp, [this] { parts_.control.post([this] { follow_file(); }); });
        });
    });
}

std::optional<warp::Warp> AlignmentKeeper::read_if_edited() {
    if (!stamp_.changed()) return std::nullopt;
    stamp_ = stamp_.refreshed();
    const Path file = parts_.folder.alignment();
    if (!path_exists(file)) return std::nullopt;
    Report report;
    std::optional<warp::Warp> warp = warp::read_alignment(file, parts_.folder.root(), report);
    if (!warp) {
        log::warning(report.text() + "; the alignment stays as it was");
        return std::nullopt;
    }
    const std::string text = warp::alignment_text(warp->alignment());
    return std::exchange(known_, text) == text ? std::nullopt : warp;
}

void AlignmentKeeper::note_change(std::shared_ptr<const warp::Warp> warp) {
    unsaved_ = std::move(warp);
    ++change_count_;
}

void AlignmentKeeper::save() {
    if (!unsaved_) return;
    parts_.writer.write("alignment", [this, warp = std::exchange(unsaved_, nullptr)] {
        known_ = warp::alignment_text(warp->alignment());
        return project::save_alignment(parts_.folder, warp->alignment());
    });
}

}  // namespace limn::engine
