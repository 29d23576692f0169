#include "hosts/listen/sound_devices.hpp"

#include <SDL3/SDL.h>

#include <algorithm>

#include "base/text.hpp"

namespace limn::hosts {
namespace {

struct Listed {
    SDL_AudioDeviceID id;
    std::string name;
};

std::vector<Listed> listed(SDL_AudioDeviceID* (*get_devices)(int*)) {
    int count = 0;
    SDL_AudioDeviceID* ids = get_devices(&count);
    std::vector<Listed> list;
    for (const SDL_AudioDeviceID id : std::span(ids, count)) {
        if (const char* name = SDL_GetAudioDeviceName(id)) list.push_back({id, name});
    }
    SDL_free(ids);
    return list;
}

/// Monitors come last: a sound card's has the card's name in it too, and would be found in place of its input.
std::vector<Listed> inputs() {
    std::vector<Listed> list = listed(SDL_GetAudioRecordingDevices);
    std::ranges::stable_partition(list, [](const Listed& input) { return !input.name.starts_with("Monitor of "); });
    return list;
}

std::string name_of(SDL_AudioStream* stream) {
    const char* name = SDL_GetAudioDeviceName(SDL_GetAudioStreamDevice(stream));
    return name != nullptr ? name : "the default device";
}

Result<SDL_AudioDeviceID> choose_input(const std::string& part) {
    if (part.empty()) return SDL_AUDIO_DEVICE_DEFAULT_RECORDING;
    const std::vector<Listed> all = inputs();
    if (const auto exact = std::ranges::find(all, part, &Listed::name); exact != all.end()) return exact->id;
    std::vector<std::string_view> names;
    for (const Listed& input : all) {
        if (in_lower_case(input.name).contains(in_lower_case(part))) return input.id;
        names.emplace_back(input.name);
    }
    return fail(Code::not_found, "no sound input is named {}; {}", quote(part), advice(part, names));
}

}  // namespace

Result<std::unique_ptr<SoundDevice>> SoundDevice::start() {
    SDL_SetAppMetadata("limn listen", LIMN_VERSION, "limn");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_AUDIO_INCLUDE_MONITORS, "1");
    // 5 ms. SDL's own choice would make every kick 20 ms late.
    SDL_SetHint(SDL_HINT_AUDIO_DEVICE_SAMPLE_FRAMES, "256");
    std::unique_ptr<SoundDevice> device(new SoundDevice);
    if (!SDL_Init(SDL_INIT_AUDIO)) return fail(Code::not_found, "there is no sound system: {}", SDL_GetError());
    return device;
}

SoundDevice::~SoundDevice() {
    SDL_DestroyAudioStream(stream_);
    SDL_Quit();
}

Result<> SoundDevice::open(std::uint32_t id, int sample_rate) {
    const SDL_AudioSpec spec{.format = SDL_AUDIO_F32, .channels = 2, .freq = sample_rate};
    stream_ = SDL_OpenAudioDeviceStream(id, &spec, nullptr, nullptr);
    if (stream_ == nullptr || !SDL_ResumeAudioStreamDevice(stream_))
        return fail(Code::not_found, "no sound device opens: {}", SDL_GetError());
    opened_id_ = id;
    name_ = printable(name_of(stream_));
    return {};
}

Result<std::vector<std::string>> SoundDevice::input_names() {
    const auto system = LIMN_TRY(start());
    return input_names_while_open();
}

std::vector<std::string> SoundDevice::input_names_while_open() {
    std::vector<std::string> names;
    for (const Listed& input : inputs()) names.push_back(input.name);
    return names;
}

Result<std::unique_ptr<SoundDevice>> SoundDevice::open_input(const std::string& name, int sample_rate) {
    auto device = LIMN_TRY(start());
    device->wanted_ = name;
    LIMN_TRY(device->open(LIMN_TRY(choose_input(name)), sample_rate));
    return device;
}

Result<std::unique_ptr<SoundDevice>> SoundDevice::open_output(int sample_rate) {
    auto device = LIMN_TRY(start());
    LIMN_TRY(device->open(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, sample_rate));
    return device;
}

Result<> SoundDevice::check() {
    bool have_devices_changed = false;
    for (SDL_Event event; SDL_PollEvent(&event);)
        have_devices_changed |=
            event.type == SDL_EVENT_AUDIO_DEVICE_ADDED || event.type == SDL_EVENT_AUDIO_DEVICE_REMOVED;
    // SDL moves a stream of the default device when the system chooses another.
    const std::string name = name_of(stream_);
    name_ = printable(name);
    if (!have_devices_changed) return {};

    // A stream whose device has gone goes on in silence. SDL does not tell it so if it is of the default device,
    // since it expects another default, which a sound server that has ended never names.
    const bool is_output = opened_id_ == SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK;
    const std::vector<Listed> devices = is_output ? listed(SDL_GetAudioPlaybackDevices) : inputs();
    if (std::ranges::find(devices, name, &Listed::name) == devices.end())
        return fail(Code::not_found, "{} has gone", name_);
    if (!is_output && LIMN_TRY(choose_input(wanted_)) != opened_id_)
        return fail(Code::not_found, "another input than {} now answers to {}", name_, quote(wanted_));
    return {};
}

Result<std::span<const float>> SoundDevice::record() {
    const int bytes =
        SDL_GetAudioStreamData(stream_, recorded_.data(), static_cast<int>(std::span(recorded_).size_bytes()));
    if (bytes < 0) return fail(Code::system, "{}: {}", name_, SDL_GetError());
    return std::span(recorded_).first(bytes / sizeof(float));
}

void SoundDevice::play(std::span<const float> samples) {
    SDL_PutAudioStreamData(stream_, samples.data(), static_cast<int>(samples.size_bytes()));
}

std::size_t SoundDevice::queued_samples() const {
    return std::max(SDL_GetAudioStreamQueued(stream_), 0) / sizeof(float);
}

}  // namespace limn::hosts
