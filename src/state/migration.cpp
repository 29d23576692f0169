#include "state/migration.hpp"

#include <nlohmann/json.hpp>

#include "platform/log.hpp"
#include "project/playlist_file.hpp"
#include "project/session_file.hpp"
#include "project/shared_packs.hpp"
#include "state/frozen_look.hpp"
#include "surface/pack_file.hpp"

namespace limn::state {
namespace {

using project::ShowFolder;
using show::PlaylistProgress;

constexpr Names<6> shared_files{
    "scene_file.json", "knobs_during_probation.json", "knobs_of_look_before.json", "design.by_agent", "lock", "scenes"};
constexpr Names<5> files_of_a_scene{"live.json", "playlist.state.json", "playlist.looks.json", "packs",
                                    "playlist.packs"};

std::optional<nlohmann::json> read_version_1(const Path& file, Report& report) {
    const auto document = json::Document::parse(read_text(file, limits::state_file_bytes).value_or(""), file, report);
    if (!document || !document->root()["version"].expect_version_1()) return std::nullopt;
    return document->root().raw();
}

std::optional<surface::Pack> read_pack_archive(const Path& file, Report& report) {
    return surface::load_archive(read_file(file, limits::state_file_bytes).value_or(""), file, report);
}

class SeparateFiles {
public:
    explicit SeparateFiles(const ShowFolder& show) : show_(show) {}

    /// The folder of each scene file's own state.
    [[nodiscard]] std::map<std::string, Path> scene_folders() const {
        std::map<std::string, Path> folders;
        for (const Path& folder : entries_of(show_.state_dir() / "scenes")) folders[folder.filename()] = folder;
        const auto exists = [&](std::string_view name) { return path_exists(show_.state_dir() / name); };
        if (std::ranges::any_of(files_of_a_scene, exists) || (folders.empty() && exists("scene_file.json")))
            folders["scene.json"] = show_.state_dir();
        return folders;
    }

    SceneFileRecord scene_file_record() {
        const auto file = document(show_.state_dir() / "scene_file.json");
        return {file.root()["seen"].integer(0), file.root()["accepted"].integer(0), file.root()["left"].integer(0)};
    }

    /// The scene file that the record is of. If that has been edited since, it is the one with the newest restart
    /// points.
    std::string last_played() {
        const SceneFileRecord record = scene_file_record();
        std::pair<std::filesystem::file_time_type, std::string> newest{std::filesystem::file_time_type::min(),
                                                                       "scene.json"};
        for (const auto& [name, folder] : scene_folders()) {
            const std::int64_t hash = hash_of_scene(name);
            if (hash == record.seen || hash == record.left) return name;
            std::error_code ignored;
            newest = std::max(newest, std::pair(std::filesystem::last_write_time(folder / "live.json", ignored), name));
        }
        return newest.second;
    }

    SceneState read(const std::string& name, const Path& folder) {
        SceneState state{.show = {.points = read_points(folder), .playlist = read_progress(folder)}};
        if (name == last_played()) {
            state.file = scene_file_record();
            state.is_draft_by_agent = path_exists(show_.state_dir() / "design.by_agent");
        } else {
            // Nothing says when this file was last edited. Its promoted look is the safer one to play.
            state.file = {.seen = hash_of_scene(name), .accepted = hash_of_scene(name)};
        }
        return state;
    }

    Knobs session_knobs() { return knobs_in(show_.session()).value_or(Knobs{}); }

    Report report;

private:
    template <class T>
    std::optional<T> read_saved(const Path& file, std::optional<T> (*parse)(const Path&, Report&)) {
        return project::read_saved(show_, file, project::RepairPolicy::none, report, parse);
    }

    json::Document document(const Path& file) {
        return json::Document::of(read_saved(file, read_version_1).value_or(nlohmann::json::object()), file,
                                  unreported_);
    }

    [[nodiscard]] std::int64_t hash_of_scene(const std::string& name) const {
        return SceneFileRecord::hash_of(read_text(show_.root() / name, limits::json_bytes).value_or(""));
    }

    std::optional<Knobs> knobs_in(const Path& file) {
        return project::read_saved(show_, file, project::RepairPolicy::none, unreported_, project::read_session)
            .transform([](const project::OperatorState& session) { return session.knobs; });
    }

    /// A look was then the same manifest as now, with no media, and with its pack in a folder beside it.
    show::LookPtr read_look(const json::Node& manifest, const Path& packs) {
        const Path archive = packs / Path(manifest["pack"].string()).filename();
        std::shared_ptr<const surface::Pack>& pack = packs_[archive];
        if (auto read = pack ? std::nullopt : read_saved(archive, read_pack_archive))
            pack = project::share_pack(*std::move(read));
        if (!pack) return nullptr;
        const project::ParsedScene parsed = scene_from_manifest(manifest.raw(), {.pack = pack}, show_);
        if (parsed.state == project::ParsedScene::State::whole) return freeze(parsed.scene);
        report.append(parsed.report, Severity::warning);
        return nullptr;
    }

    std::vector<show::RestartPoint> read_points(const Path& folder) {
        std::vector<show::RestartPoint> points;
        const auto file = document(folder / "live.json");
        for (const json::Node& manifest : file.root()["looks"].items()) {
            const auto own_knobs = knobs_in(
                show_.state_dir() / (points.empty() ? "knobs_during_probation.json" : "knobs_of_look_before.json"));
            if (show::LookPtr look = read_look(manifest, folder / "packs"))
                points.push_back({std::move(look), own_knobs.value_or(session_knobs())});
        }
        return points;
    }

    PlaylistProgress read_progress(const Path& folder) {
        using State = PlaylistProgress::State;
        const auto file = document(folder / "playlist.state.json");
        const json::Node root = file.root();
        const State state =
            root["state"].choice<State>("state", PlaylistProgress::state_names).value_or(State::stopped);
        auto playlist = project::parse_playlist(root["playlist"].string(), "the playlist", unreported_);
        if (state == State::stopped || !playlist || playlist->entries.empty()) return {};

        show::ArmedPlaylist armed{.playlist = *std::move(playlist)};
        const auto looks = document(folder / "playlist.looks.json");
        for (const auto& [name, manifest] : looks.root()["looks"].members()) {
            if (show::LookPtr look = read_look(manifest, folder / "playlist.packs"))
                armed.looks[name] = std::move(look);
        }
        PlaylistProgress progress{.state = state,
                                  .step = static_cast<std::uint64_t>(std::max<std::int64_t>(root["step"].integer(), 0)),
                                  .seed = static_cast<std::uint32_t>(root["seed"].integer()),
                                  .done = std::clamp(root["done"].number(), 0.0, 1.0),
                                  .is_from_flag = root["from_flag"].boolean()};
        const std::size_t index = armed.playlist.index_at(progress.step, progress.seed);
        if (const auto& entry = armed.playlist.entries[index]; entry && entry->length && progress.done > 0)
            progress.current = {.look = entry->look, .length = *entry->length, .index = index};
        progress.armed = std::make_shared<show::ArmedPlaylist>(std::move(armed));
        return progress;
    }

    const ShowFolder& show_;
    Report unreported_;
    std::map<Path, std::shared_ptr<const surface::Pack>> packs_;
};

/// Its JSON goes to the history, in case it held a look that could not be read.
Result<> remove_tree(const ShowFolder& show, const Path& path) {
    for (const Path& entry : entries_of(path)) LIMN_TRY(remove_tree(show, entry));
    if (!path_exists(path)) return {};
    if (path.extension() == ".json" && !std::filesystem::is_directory(path)) LIMN_TRY(show.keep_in_history(path));
    return project::remove_saved_file(show, path);
}

}  // namespace

std::optional<MigratedState> read_separate_files(const ShowFolder& show) {
    SeparateFiles files(show);
    MigratedState state;
    for (const auto& [name, folder] : files.scene_folders()) state.scenes[name] = files.read(name, folder);
    if (state.scenes.empty()) return std::nullopt;
    state.session_knobs = files.session_knobs();
    state.owner_of_draft = files.last_played();
    files.report.log();
    return state;
}

Result<> remove_separate_files(const ShowFolder& show) {
    for (const std::string_view name : files_of_a_scene) LIMN_TRY(remove_tree(show, show.state_dir() / name));
    for (const std::string_view name : shared_files) LIMN_TRY(remove_tree(show, show.state_dir() / name));
    return {};
}

Result<> move_shared_draft(const ShowFolder& show, const std::string& owner) {
    const Path shared = ShowFolder{.scene = show.root() / "scene.json"}.draft();
    const Path own = ShowFolder{.scene = show.root() / owner}.draft();
    if (own == shared || !path_exists(shared)) return {};
    LIMN_TRY(project::save_file(show, own, LIMN_TRY(read_file(shared, limits::json_bytes))));
    return project::remove_saved_file(show, shared);
}

}  // namespace limn::state
