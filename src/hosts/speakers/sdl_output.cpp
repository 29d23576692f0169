#include "hosts/speakers/sdl_output.hpp"

#include <SDL3/SDL.h>

#include <algorithm>
#include <mutex>
#include <thread>

#include "base/text.hpp"

namespace limn::hosts {
namespace {

/// SDL counts the users of a subsystem, but without a lock.
std::mutex sdl_audio_mutex;

class SdlOutput final : public sound::Output {
public:
    ~SdlOutput() override {
        SDL_DestroyAudioStream(stream_);
        const std::scoped_lock lock(sdl_audio_mutex);
        if (is_connected_) SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }

    Result<> connect() {
        const std::scoped_lock lock(sdl_audio_mutex);
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        is_connected_ = SDL_InitSubSystem(SDL_INIT_AUDIO);
        if (!is_connected_) return fail(Code::not_found, "there is no sound system: {}", SDL_GetError());
        list_devices();
        return {};
    }

    [[nodiscard]] const std::vector<sound::Device>& devices() const override { return devices_; }

    Result<> start(const sound::Device& device) override {
        constexpr SDL_AudioSpec spec{.format = SDL_AUDIO_F32, .channels = sound::channels, .freq = sound::sample_rate};
        device_ = device;
        // Even the default device is opened by its own id, or SDL would move the stream when the default changes.
        stream_ = SDL_OpenAudioDeviceStream(std::stoul(device.id.substr(id_prefix.size())), &spec, note_request, this);
        if (stream_ == nullptr || !SDL_ResumeAudioStreamDevice(stream_))
            return fail(Code::not_found, "{} does not open: {}", quote(device.name), SDL_GetError());
        return {};
    }

    Result<Writable> wait() override {
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
        if (steady_now() >= next_listing_) list_devices();
        if (!std::ranges::contains(devices_, device_.id, &sound::Device::id))
            return fail(Code::not_found, "{} has gone", quote(device_.name));
        SDL_LockAudioStream(stream_);
        const Writable writable{buffer_frames - queued_frames(), std::exchange(timing_, std::nullopt)};
        SDL_UnlockAudioStream(stream_);
        return writable;
    }

    Result<> write(std::span<const float> samples) override {
        SDL_LockAudioStream(stream_);
        const bool is_put = SDL_PutAudioStreamData(stream_, samples.data(), static_cast<int>(samples.size_bytes()));
        written_ += std::ssize(samples) / sound::channels;
        SDL_UnlockAudioStream(stream_);
        if (!is_put) return fail(Code::system, "{}: {}", quote(device_.name), SDL_GetError());
        return {};
    }

private:
    static constexpr int frame_bytes = sound::channels * sizeof(float);
    /// So that a number which the user types is taken for a part of a name.
    static constexpr std::string_view id_prefix = "sdl:";

    [[nodiscard]] sound::Frames queued_frames() const {
        return std::max(SDL_GetAudioStreamQueued(stream_), 0) / frame_bytes;
    }

    /// Runs on SDL's thread, with the stream locked, just before the device takes a buffer. That buffer is heard when
    /// the one before it has been.
    static void note_request(void* self, SDL_AudioStream* /*stream*/, int /*missing_bytes*/, int total_bytes) {
        SdlOutput& output = *static_cast<SdlOutput*>(self);
        output.timing_ = {output.written_ - output.queued_frames(),
                          steady_now() + from_seconds(sound::seconds_in(total_bytes / frame_bytes))};
    }

    void list_devices() {
        next_listing_ = steady_now() + std::chrono::milliseconds(250);
        const char* const usual = SDL_GetAudioDeviceName(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK);
        int count = 0;
        SDL_AudioDeviceID* const ids = SDL_GetAudioPlaybackDevices(&count);
        devices_.clear();
        for (const SDL_AudioDeviceID id : std::span(ids, count)) {
            if (const char* name = SDL_GetAudioDeviceName(id))
                devices_.push_back(
                    {fmt::format("{}{}", id_prefix, id), name, usual != nullptr && std::string_view(name) == usual});
        }
        SDL_free(ids);
    }

    bool is_connected_ = false;
    std::vector<sound::Device> devices_;
    Instant next_listing_{};
    sound::Device device_;
    SDL_AudioStream* stream_ = nullptr;
    /// The stream's lock guards these two.
    sound::Frames written_ = 0;
    std::optional<sound::Timing> timing_;
};

}  // namespace

Result<std::unique_ptr<sound::Output>> connect_to_sdl() {
    auto output = std::make_unique<SdlOutput>();
    LIMN_TRY(output->connect());
    return output;
}

}  // namespace limn::hosts
