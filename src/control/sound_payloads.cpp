#include "control/sound_payloads.hpp"

namespace limn::control {
namespace {

nlohmann::json output_health(const sound::Player::Status& status) {
    using enum sound::Player::Status::State;
    if (status.state == closed || status.state == opening) return nullptr;
    return {{"status", status.state == playing ? "ok" : "down"}, {"detail", status.detail}};
}

}  // namespace

nlohmann::json sound_health_payload(const engine::SoundKeeper& sound) {
    nlohmann::json health{{"sound_output", output_health(sound.status(show::Side::live))},
                          {"design_output", output_health(sound.status(show::Side::design))}};
    if (sound.is_switched_off()) health["sound_output"] = {{"status", "warn"}, {"detail", "no sound output is chosen"}};
    // Clients go through all the keys of `connectivity`, and expect a status in each.
    std::erase_if(health.get_ref<nlohmann::json::object_t&>(), [](const auto& each) { return each.second.is_null(); });
    return health;
}

nlohmann::json samples_payload(std::span<const float> samples) {
    std::string bytes;
    bytes.reserve(2 * samples.size());
    for (const float sample : samples) {
        const auto bits = static_cast<std::uint16_t>(sound::to_16_bits(sample));
        bytes += {static_cast<char>(bits & 0xFFU), static_cast<char>(bits >> 8U)};
    }
    return {{"sample_rate", sound::sample_rate}, {"pcm_b64", base64(bytes)}};
}

}  // namespace limn::control
