#include "hosts/speakers/system_output.hpp"

#include <cstdlib>

#include "hosts/speakers/pulse_output.hpp"
#include "hosts/speakers/sdl_output.hpp"

namespace limn::hosts {

Result<std::unique_ptr<sound::Output>> connect_to_speakers() {
#ifndef __APPLE__
    const char* const set = std::getenv("SDL_AUDIO_DRIVER");
    const std::string_view driver = set != nullptr ? set : "";
    if (driver.empty() || driver == "pulseaudio" || driver == "pipewire") return connect_to_pulse();
#endif
    return connect_to_sdl();
}

Result<std::vector<sound::Device>> list_speakers() {
    return connect_to_speakers().transform([](const auto& output) { return output->devices(); });
}

}  // namespace limn::hosts
