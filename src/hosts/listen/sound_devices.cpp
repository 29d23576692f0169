#include "hosts/listen/sound_devices.hpp"

#include <SDL3/SDL.h>

#include <algorithm>

#include "base/text.hpp"

namespace limn::hosts {
namespace {

struct Input {
    SDL_AudioDeviceID id;
    std::string name;
};

std::vector<Input> inputs() {
    int count = 0;
    SDL_AudioDeviceID* ids = SDL_GetAudioRecordingDevices(&count);
    std::vector<Input> list;
    for (const SDL_AudioDeviceID id : std::span(ids, count)) {
        if (const char* name = SDL_GetAudioDeviceName(id)) list.push_back({id, name});
    }
    SDL_free(ids);
    return list;
}

Result<SDL_AudioDeviceID> choose_input(const std::string& part) {
    if (part.empty()) return SDL_AUDIO_DEVICE_DEFAULT_RECORDING;
    const std::vector<Input> all = inputs();
    std::vector<std::string_view> names;
    for (const Input& input : all) {
        if (in_lower_case(input.name).contains(in_lower_case(part))) return input.id;
        names.emplace_back(input.name);
    }
    return fail(Code::not_found, "no sound input is named {}; {}", quote(part), advice(part, names));
}

}  // namespace

Result<std::unique_ptr<SoundDevice>> SoundDevice::start() {
    SDL_SetAppMetadata("limn listen", LIMN_VERSION, "limn");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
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
    const char* name = SDL_GetAudioDeviceName(SDL_GetAudioStreamDevice(stream_));
    name_ = printable(name != nullptr ? name : "the default device");
    return {};
}

Result<std::vector<std::string>> SoundDevice::input_names() {
    const auto system = LIMN_TRY(start());
    std::vector<std::string> names;
    for (const Input& input : inputs()) names.push_back(input.name);
    return names;
}

Result<std::unique_ptr<SoundDevice>> SoundDevice::open_input(const std::string& name, int sample_rate) {
    auto device = LIMN_TRY(start());
    LIMN_TRY(device->open(LIMN_TRY(choose_input(name)), sample_rate));
    return device;
}

Result<std::unique_ptr<SoundDevice>> SoundDevice::open_output(int sample_rate) {
    auto device = LIMN_TRY(start());
    LIMN_TRY(device->open(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, sample_rate));
    return device;
}

Result<std::span<const float>> SoundDevice::record() {
    // SDL goes on giving silence from a device that has been unplugged.
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_EVENT_AUDIO_DEVICE_REMOVED && event.adevice.which == SDL_GetAudioStreamDevice(stream_))
            return fail(Code::not_found, "{} has gone", name_);
    }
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
