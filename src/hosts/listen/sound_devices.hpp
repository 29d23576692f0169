#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/error.hpp"

struct SDL_AudioStream;

namespace limn::hosts {

/// One of this machine's sound inputs or outputs, as stereo floats. One at a time in a process.
class SoundDevice {
public:
    [[nodiscard]] static Result<std::vector<std::string>> input_names();
    /// By its name or else a part of it, in any case, and a real input before an output's monitor.
    /// With none, the system's default.
    [[nodiscard]] static Result<std::unique_ptr<SoundDevice>> open_input(const std::string& name, int sample_rate);
    [[nodiscard]] static Result<std::unique_ptr<SoundDevice>> open_output(int sample_rate);
    ~SoundDevice();

    [[nodiscard]] const std::string& name() const { return name_; }
    /// As input_names, which cannot be used while a device is open.
    [[nodiscard]] static std::vector<std::string> input_names_while_open();
    /// Call it often. It fails once the device or the sound server has gone, or another input suits the name better.
    [[nodiscard]] Result<> check();
    /// What has come in, perhaps nothing.
    [[nodiscard]] Result<std::span<const float>> record();
    void play(std::span<const float> samples);
    /// How much of that has yet to be heard.
    [[nodiscard]] std::size_t queued_samples() const;

private:
    SoundDevice() = default;
    [[nodiscard]] static Result<std::unique_ptr<SoundDevice>> start();
    Result<> open(std::uint32_t id, int sample_rate);

    SDL_AudioStream* stream_ = nullptr;
    std::uint32_t opened_id_ = 0;
    /// The part of a name that it was chosen by.
    std::string wanted_;
    std::string name_;
    std::vector<float> recorded_ = std::vector<float>(16384);
};

}  // namespace limn::hosts
