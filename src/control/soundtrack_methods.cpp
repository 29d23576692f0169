#include <algorithm>
#include <cmath>

#include "control/methods.hpp"

namespace limn::control::media {
namespace {

std::vector<double> loudness_in_db(const scene::Soundtrack& track, double step_s) {
    constexpr double min_db = -90;
    const auto start_of = [&](std::size_t step) {
        const auto index = std::lround(static_cast<double>(step) * step_s * scene::Soundtrack::values_a_second);
        return std::min<std::size_t>(index, track.loudness.size());
    };
    std::vector<double> levels;
    for (std::size_t step = 0; start_of(step) < track.loudness.size(); ++step) {
        const auto values = std::span(track.loudness).subspan(start_of(step), start_of(step + 1) - start_of(step));
        double energy = 0;
        for (const double value : values) energy += value * value / static_cast<double>(values.size());
        levels.push_back(std::round(10 * std::max(10 * std::log10(energy), min_db)) / 10);
    }
    return levels;
}

std::string peaks_in_base64(const scene::Soundtrack& track) {
    std::string bytes;
    for (const float peak : track.peaks) bytes.push_back(static_cast<char>(std::lround(255 * peak)));
    return base64(bytes);
}

nlohmann::json soundtrack_payload(const scene::Scene& scene, double step_s, bool has_waveform) {
    static const scene::Soundtrack silence;
    const scene::Soundtrack& track = scene.soundtrack ? *scene.soundtrack : silence;
    nlohmann::json payload{{"id", nullptr},           {"file", nullptr},
                           {"problem", nullptr},      {"length", scene.length_s},
                           {"sound_length", nullptr}, {"loudness_db", loudness_in_db(track, step_s)}};
    for (std::size_t band = 0; band < band_count; ++band) payload["onsets"][band_names[band]] = track.onsets[band];
    if (has_waveform) payload["peaks_b64"] = peaks_in_base64(track);
    if (scene.soundtrack) payload["sound_length"] = track.length_s;
    if (!scene.sound) return payload;

    const auto from_show = [&](const std::string& text) { return replaced(text, (scene.folder / "").string(), ""); };
    payload["file"] = from_show(scene.sound->file);
    if (!scene.sound->problem.empty()) payload["problem"] = from_show(scene.sound->problem);
    if (const auto file = scene.media.find(scene.sound->file); file != scene.media.end() && file->second)
        payload["id"] = file->second->id();
    return payload;
}

}  // namespace

Result<> describe_sound(const Call& call) {
    const bool has_waveform = call.params["waveform"].boolean(false);
    const double step_s = call.params["step"].is_set() ? call.params["step"].number_in(0.05, 60) : 1;
    LIMN_TRY(call.check());
    return call.answer_in_bulk(
        [=, scene = call.engine.edits().scene()] { return soundtrack_payload(scene, step_s, has_waveform); });
}

}  // namespace limn::control::media
