#include "scene/piece_json.hpp"

#include <algorithm>
#include <utility>

#include "scene/keys_json.hpp"

namespace limn::scene {
namespace {

constexpr double min_length_s = 0.01;
constexpr double max_length_s = 86400;

std::optional<PieceSound> read_sound(const json::Node& node, const Path& folder) {
    if (!node.is_set()) return std::nullopt;
    if (!node.is_string() && !node.is_object()) {
        node.expected(R"(a sound file, as "media/a.flac" or {"file": "media/a.flac"})");
        return std::nullopt;
    }
    if (node.is_object()) node.expect_object({"file", "volume"});
    const json::Node file = node.is_string() ? node : node["file"];
    const PieceSound sound{.file = read_media_path(file, {.folder = folder}),
                           .volume = node["volume"].is_set() ? read_volume(node["volume"]) : 1};
    return file.is_string() ? std::optional(sound) : std::nullopt;
}

std::vector<Marker> read_markers(const json::Node& list) {
    std::vector<Marker> markers;
    for (const json::Node& node : list.items(max_keys)) {
        if (node.expect_object({"at", "name"})) markers.push_back({read_at(node), node["name"].string("")});
    }
    std::ranges::stable_sort(markers, {}, &Marker::at);
    return markers;
}

double read_length(const json::Node& node) {
    return node.is_number() ? node.number_in(min_length_s, max_length_s)
                            : std::clamp(read_time(node), min_length_s, max_length_s);
}

double last_key_or_marker_s(const Scene& scene) {
    double last_s = scene.markers.empty() ? 0 : scene.markers.back().at;
    scene.each_driver_part([&](const Driver& driver) {
        if (!driver.keys) return;
        const double at = driver.keys->last_at();
        last_s = std::max(last_s, driver.counts_beats ? scene.first_beat_s + (at * 60 / scene.bpm) : at);
    });
    return last_s;
}

/// The length of a piece whose sound is missing or damaged, and where that comes from.
std::pair<double, std::string_view> stand_in_length(const json::Node& length, const Scene& scene,
                                                    const LoadedSound& sound) {
    constexpr double last_resort_s = 60;
    if (length.is_set()) return {read_length(length), R"(its "length")"};
    if (sound.stated_s) return {*sound.stated_s, "the length in the file's header"};
    const double heard_s = sound.soundtrack ? sound.soundtrack->length_s : 0;
    if (const auto seen_s = scene.length_s ? scene.length_s : sound.last_seen_s; seen_s > heard_s)
        return {seen_s.value_or(0), "the length that it last had"};
    if (heard_s > 0) return {heard_s, "the length of what can be played"};
    if (const double last_s = last_key_or_marker_s(scene); last_s >= min_length_s)
        return {last_s, "the time of its last key or marker"};
    return {last_resort_s, R"(for want of a "length")"};
}

Result<LoadedSound> load_sound_file(const Scene& scene, const Path& path, const LoadSound& load_sound) {
    // A scene that is over a limit has not had its media opened.
    if (!load_sound || !scene.media.contains(path))
        return LoadedSound{.problem = path.string() + ": has not been decoded"};
    if (const auto error = scene.media_errors.find(path); error != scene.media_errors.end())
        return load_sound(path, std::unexpected(error->second));
    return load_sound(path, scene.media.at(path));
}

}  // namespace

double read_volume(const json::Node& node) {
    constexpr double max_volume = 4;
    return node.number_in(0, max_volume);
}

void read_piece_members(const json::Node& root, Scene& scene) {
    scene.sound = read_sound(root["sound"], scene.folder);
    scene.markers = read_markers(root["markers"]);
    const json::Node first_beat = root["transport"]["first_beat"];
    if (first_beat.is_set() && (scene.sound || root["length"].is_set())) {
        scene.first_beat_s = read_time(first_beat);
    } else if (first_beat.is_set()) {
        first_beat.warning(R"(does nothing, since the scene has no "sound" or "length")");
    }
}

void load_piece(const json::Node& root, Scene& scene, const LoadSound& load_sound) {
    const json::Node length = root["length"];
    if (!scene.sound) {
        scene.length_s = length.is_set() ? std::optional(read_length(length)) : std::nullopt;
        return;
    }
    PieceSound& piece_sound = *scene.sound;
    const Result<LoadedSound> loaded = load_sound_file(scene, piece_sound.file, load_sound);
    if (!loaded) root["sound"].error(loaded.error().message);
    const LoadedSound sound = loaded.value_or(LoadedSound{});
    scene.soundtrack = sound.soundtrack;
    piece_sound.problem = sound.problem;
    if (sound.soundtrack && sound.problem.empty()) {
        scene.length_s = length.is_set() ? read_length(length) : std::max(sound.soundtrack->length_s, min_length_s);
        return;
    }
    const auto [length_s, source] = stand_in_length(length, scene, sound);
    scene.length_s = std::clamp(length_s, min_length_s, max_length_s);
    if (!loaded) return;
    root["sound"].warning(fmt::format("{}; the piece {} {:.6g} s, {}", sound.problem,
                                      sound.soundtrack ? "lasts" : "is silent, and lasts", length_s, source));
}

}  // namespace limn::scene
