#include "engine/autopilot/progress.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>

#include "engine/autopilot/playlist_snapshot.hpp"
#include "platform/log.hpp"

namespace limn::engine {
namespace {

std::optional<Progress> read_progress(const Path& file, Report& report) {
    const auto document = json::Document::parse(read_text(file, limits::state_file_bytes).value_or(""), file, report);
    if (!document || !document->root()["version"].expect_version_1()) return std::nullopt;
    const json::Node root = document->root();
    const Progress progress{
        .state =
            root["state"].choice<Progress::State>("state", Progress::state_names).value_or(Progress::State::stopped),
        .playlist = root["playlist"].string(),
        .step = static_cast<std::uint64_t>(std::max<std::int64_t>(root["step"].integer(), 0)),
        .seed = static_cast<std::uint32_t>(root["seed"].integer()),
        .done = root["done"].number_in(0, 1),
        .seen = root["seen"].integer(),
        .is_from_flag = root["from_flag"].boolean()};
    return report.failed() ? std::nullopt : std::optional(progress);
}

Opening resumed(Progress progress) {
    Report ignored;
    auto playlist = Playlist::parse(progress.playlist, "the playlist", ignored);
    if (progress.state == Progress::State::stopped || !playlist || playlist->entries.empty()) return {};
    return {.progress = std::move(progress), .playlist = *std::move(playlist), .is_restored = true};
}

Opening by_flag(const ShowFolder& show, const Path& file, Progress saved, bool has_two_legs) {
    FileStamps unwatched;
    const std::int64_t hash = hash_playlist_files(file, show, unwatched);
    const bool was_running = saved.state != Progress::State::stopped;
    saved.state = Progress::State::playing;
    saved.is_from_flag = true;
    // With one leg, what plays is whatever the files say.
    if (has_two_legs && was_running && saved.seen == hash) return resumed(saved);

    Report report;
    auto playlist = Playlist::read(file, report);
    report.log();
    if (!playlist) {
        log::error(playlist.error().message);
        return resumed(saved);
    }
    if (!was_running || saved.playlist != playlist->text)
        saved = {
            .state = saved.state, .playlist = playlist->text, .seed = std::random_device()(), .is_from_flag = true};
    saved.seen = hash;
    return {.progress = saved, .playlist = *std::move(playlist)};
}

}  // namespace

bool Progress::was_running(const ShowFolder& show) {
    Report ignored;
    return read_saved(show, file_of(show), RepairPolicy::none, ignored, read_progress).value_or(Progress{}).state !=
           State::stopped;
}

Result<> Progress::save(const ShowFolder& show) const {
    if (state == State::stopped && playlist.empty() && !path_exists(file_of(show))) return {};
    return save_file(show, file_of(show),
                     json::pretty({{"version", 1},
                                   {"state", state_names[std::to_underlying(state)]},
                                   {"playlist", playlist},
                                   {"step", step},
                                   {"seed", seed},
                                   {"done", done},
                                   {"seen", seen},
                                   {"from_flag", is_from_flag}}));
}

Opening Opening::choose(const ShowFolder& show, const StartPlan& plan, const std::optional<Path>& flag) {
    Report report;
    std::optional<Progress> saved =
        read_saved(show, Progress::file_of(show), plan.repair_policy, report, read_progress);
    report.log();
    if (saved && plan.kind >= StartKind::fall_back) {
        // The look that was playing may be what keeps killing the engine.
        ++saved->step;
        saved->done = 0;
    }
    const bool is_cold = plan.kind == StartKind::cold;
    const bool was_let_play = !saved || saved->state == Progress::State::playing;
    if (flag && (is_cold || !saved || (was_let_play && !plan.has_two_legs)))
        return by_flag(show, *flag, saved.value_or(Progress{}), plan.has_two_legs);
    const bool goes_on = saved && (!is_cold || (plan.has_two_legs && !saved->is_from_flag));
    return goes_on ? resumed(*saved) : Opening{};
}

}  // namespace limn::engine
