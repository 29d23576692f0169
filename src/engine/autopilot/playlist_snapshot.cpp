#include "engine/autopilot/playlist_snapshot.hpp"

#include <nlohmann/json.hpp>

#include "engine/store/frozen_scene.hpp"

namespace limn::engine {
namespace {

Path file_of(const ShowFolder& show) {
    return show.state_dir() / "playlist.looks.json";
}

Freezer freezer_of(const ShowFolder& show) {
    return {show, show.state_dir() / "playlist.packs"};
}

PlaylistSnapshot::Look look_in(const ParsedScene& reading) {
    if (reading.state != ParsedScene::State::whole) return fail(Code::invalid, "{}", reading.report.text());
    reading.report.log();
    return reading.scene;
}

std::optional<nlohmann::json> read_frozen(const Path& file, Report& report) {
    const auto document = json::Document::parse(read_text(file, limits::state_file_bytes).value_or(""), file, report);
    if (!document || !document->root()["version"].expect_version_1()) return std::nullopt;
    return document->root()["looks"].raw();
}

}  // namespace

PlaylistSnapshot PlaylistSnapshot::gather(Playlist playlist, ShowReader& reader, const Path& pack_in_use,
                                          FileStamps& files) {
    PlaylistSnapshot programme{.playlist = std::move(playlist)};
    for (const std::string& name : programme.playlist.looks()) {
        const ParsedScene reading = LookShelf(reader.show()).read(name, reader, pack_in_use);
        files.merge(reading.files);
        programme.looks.emplace(name, look_in(reading));
    }
    return programme;
}

PlaylistSnapshot PlaylistSnapshot::restore(Playlist playlist, const ShowFolder& show, RepairPolicy repair_policy,
                                           std::shared_ptr<const surface::Pack> at_hand) {
    Report report;
    const nlohmann::json frozen = read_saved(show, file_of(show), repair_policy, report, read_frozen).value_or(nullptr);
    report.log();
    PlaylistSnapshot programme{.playlist = std::move(playlist)};
    for (const std::string& name : programme.playlist.looks()) {
        Look& look = programme.looks[name] =
            fail(Code::not_found, "the look {} did not load when the playlist was started", quote(name));
        if (frozen.contains(name))
            look = look_in(freezer_of(show).thaw(frozen[name], "the look " + quote(name), at_hand));
        if (look) at_hand = (*look)->pack;
    }
    return programme;
}

Result<> PlaylistSnapshot::save(const ShowFolder& show) const {
    auto frozen = nlohmann::json::object();
    for (const auto& [name, look] : looks) {
        if (look) frozen[name] = LIMN_TRY(freezer_of(show).freeze(**look));
    }
    LIMN_TRY(save_file(show, file_of(show), json::pretty({{"version", 1}, {"looks", frozen}})));
    return freezer_of(show).drop_packs_but_those_of(frozen);
}

Result<std::shared_ptr<const render::Plan>> PlaylistSnapshot::build(std::size_t index, PlanLoader& plans) const {
    const LookRequest call = LIMN_TRY(playlist.entries[index]);
    return build_look(plans, {.state = ParsedScene::State::whole, .scene = LIMN_TRY(looks.at(call.look))});
}

std::int64_t hash_playlist_files(const Path& playlist, const ShowFolder& show, FileStamps& files) {
    const auto hash_of = [&](const Path& file) {
        return std::to_string(SceneFileState::hash_of(read_text(files.note(file), limits::json_bytes).value_or("")));
    };
    std::string hashes = hash_of(playlist);
    Report ignored;
    for (const std::string& name : Playlist::read(playlist, ignored).value_or(Playlist{}).looks())
        hashes += hash_of(LookShelf(show).file(name));
    return SceneFileState::hash_of(hashes);
}

}  // namespace limn::engine
