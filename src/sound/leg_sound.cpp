#include "sound/leg_sound.hpp"

#include <algorithm>
#include <thread>

#include "scene/evaluator.hpp"

namespace limn::sound {

LegSound::LegSound(std::shared_ptr<const scene::Scene> scene, const Decode& decode, const ClipLength& clip_length)
    : scene_(std::move(scene)) {
    const auto add = [&](const Path& file, Source source) {
        const auto media = scene_->media.find(file);
        if (media == scene_->media.end() || !media->second || source.volume <= 0 || source.voice.length <= 0) return;
        source.voice.sound = decode(media->second);
        sources_.push_back(std::move(source));
    };
    const Frames length = scene_->length_s.transform(frames_in).value_or(Voice::endless);
    // A sound with no soundtrack cannot be read, and the scene has warned of it.
    if (const auto& own = scene_->sound; own && scene_->soundtrack)
        add(own->file, {.voice = {.length = length}, .volume = own->volume});
    for (std::size_t index = 0; index < scene_->bindings.size(); ++index) {
        const scene::Binding& binding = scene_->bindings[index];
        for (std::size_t slot = 0; slot < binding.images.size(); ++slot) {
            const std::optional<scene::ImageInput>& image = binding.images[slot];
            if (!image || image->volume <= 0) continue;
            const Voice voice{.start = frames_in(image->start_s),
                              .length = frames_in(clip_length(index, slot).value_or(0)),
                              .loops = image->loops};
            add(image->file, {.voice = voice, .volume = image->volume, .binding = &binding});
        }
    }
}

bool LegSound::is_over(Frames position) const {
    return position >= scene_->length_s.transform(frames_in).value_or(Voice::endless) ||
           std::ranges::all_of(sources_, [&](const Source& source) { return source.voice.is_over(position); });
}

void LegSound::play(Mixer& mixer, Frames origin, double gain, const scene::Signals& signals,
                    scene::Integrators& integrators) const {
    const double seconds = signals.transport.seconds;
    const Audio heard = scene_->heard_at(seconds, signals.audio);
    const scene::Signals own{signals.transport, heard, signals.knobs, signals.cues, signals.now};
    const bool any_solo = scene::has_solo(*scene_, signals.knobs);
    for (const auto& [placed, volume, binding] : sources_) {
        Voice voice = placed;
        voice.start += origin;
        double level = gain * volume;
        if (binding != nullptr) {
            level *= std::clamp(scene::value_of(binding->opacity, own, integrators), 0.0, 1.0) *
                     scene::mixed_level(*binding, signals.knobs, any_solo);
        }
        mixer.play(voice, level);
    }
    integrators.keep_current(seconds);
}

std::vector<float> LegSound::mix_offline(Frames from, Frames count, Transport tempo, const Knobs& knobs) const {
    // The blocks before the stretch bring each gain to where an earlier stretch left it.
    constexpr Frames run_up_blocks = 16;
    const Frames first = std::max<Frames>((from / block_frames) - run_up_blocks, 0) * block_frames;
    const Audio silence;
    Mixer mixer;
    scene::Integrators integrators;
    std::vector<float> samples;
    for (Frames frame = first; frame < from + count; frame += block_frames) {
        while (!std::ranges::all_of(sources_, [&](const Source& source) { return source.voice.is_ready(frame); }))
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        tempo.seconds = seconds_in(frame + block_frames);
        if (!is_over(frame)) play(mixer, 0, 1, {tempo, silence, knobs}, integrators);
        samples.append_range(mixer.mix(frame));
    }
    samples.erase(samples.begin(), samples.begin() + ((from - first) * channels));
    samples.resize(count * channels);
    return samples;
}

}  // namespace limn::sound
