#include "hosts/start/recent_shows.hpp"

#include <nlohmann/json.hpp>

#include "base/clock.hpp"
#include "formats/content_hash.hpp"
#include "formats/json.hpp"
#include "platform/folder_lock.hpp"
#include "platform/log.hpp"
#include "platform/user_folders.hpp"

namespace limn::hosts {
namespace {

Path recent_file() {
    return user_state_folder() / "recent.json";
}

Result<> rewrite_recent(const Path& scene, bool is_kept) {
    constexpr std::size_t max_shows = 24;
    std::error_code reported_by_lock;
    std::filesystem::create_directories(user_state_folder(), reported_by_lock);
    const FolderLock lock = LIMN_TRY(FolderLock::take(user_state_folder()));
    auto shows = nlohmann::json::array();
    if (is_kept) shows.push_back({{"scene", scene.string()}, {"opened_ms", unix_ms()}});
    for (const RecentShow& show : recent_shows()) {
        if (show.scene != scene && shows.size() < max_shows)
            shows.push_back({{"scene", show.scene.string()}, {"opened_ms", show.opened_ms}});
    }
    return write_file(recent_file(), json::pretty({{"version", 1}, {"shows", shows}}));
}

void warn_if_unlisted(const Result<>& written) {
    if (!written) log::warning(written.error().within("the recent shows").message);
}

}  // namespace

std::vector<RecentShow> recent_shows() {
    Report report;
    const auto document = json::Document::read(recent_file(), report);
    std::vector<RecentShow> shows;
    if (!document || !document->root()["version"].expect_version_1()) return shows;
    for (const json::Node& show : document->root()["shows"].items()) {
        if (show["scene"].is_string()) shows.push_back({show["scene"].string(), show["opened_ms"].integer(0)});
    }
    return shows;
}

void remember_show(const Path& scene) {
    warn_if_unlisted(rewrite_recent(scene, true));
}

void forget_show(const Path& scene) {
    warn_if_unlisted(rewrite_recent(scene, false));
}

std::string show_id(const Path& scene) {
    return content_hash(scene.string());
}

std::string show_name(const Path& scene) {
    const std::string folder = scene.parent_path().filename();
    return scene.filename() == "scene.json" ? folder : fmt::format("{} ({})", folder, scene.stem().string());
}

}  // namespace limn::hosts
