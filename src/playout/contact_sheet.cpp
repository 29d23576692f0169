#include "playout/contact_sheet.hpp"

#include <algorithm>
#include <cmath>

#include "input/audio_feed.hpp"
#include "playout/sheet_layout.hpp"
#include "render/plan.hpp"

namespace limn::playout {
namespace {

std::string caption_of(double seconds, std::optional<double> kick_at) {
    if (!kick_at || seconds < *kick_at) return fmt::format("{:g} s", seconds);
    if (seconds == *kick_at) return fmt::format("{:g} s, kick", seconds);
    return fmt::format("{:g} s, kick +{:.3g}", seconds, seconds - *kick_at);
}

}  // namespace

std::vector<std::shared_ptr<const OfflineFrame>> ContactSheet::evaluate(const Leg& leg) const {
    constexpr double ring_s = 0.22;
    constexpr double held_s = 0.5;
    const scene::Scene& scene = *leg.plan->scene;
    std::vector<std::shared_ptr<const OfflineFrame>> offline_frames;
    for (const double seconds : times) {
        const double since_kick = kick_at && seconds >= *kick_at ? seconds - *kick_at : Audio::never;
        const bool was_struck = since_kick != Audio::never;
        Audio audio;
        audio.seconds_since_onset.front() = since_kick;
        audio.levels.front() = std::exp(-since_kick / ring_s);
        ControlStates cues;
        if (cue && was_struck) cues.receive({*cue, {1}}, {});
        if (cue && was_struck && since_kick >= held_s) cues.receive({*cue, {0}}, from_seconds(held_s));
        if (cue && was_struck && cue->kind == Control::Kind::dmx) {
            DmxLevels levels{};
            std::fill_n(&levels[cue->number - 1], cue->is_fine ? 2 : 1, since_kick < held_s ? 255 : 0);
            cues.restore(cue->channel, levels);
        }

        scene::Evaluator evaluator;
        const Transport transport = scene.transport_at(seconds);
        // What has gathered until then has done so in silence.
        evaluator.seek(scene, {transport, {}, *leg.knobs});
        if (has_beat) audio = input::synthetic_beat(transport.beats(), transport.bpm);
        const scene::Signals signals{transport, audio, *leg.knobs, &cues, from_seconds(was_struck ? since_kick : 0)};
        offline_frames.push_back(std::make_shared<OfflineFrame>(leg.plan, evaluator.evaluate(scene, signals)));
    }
    return offline_frames;
}

void ContactSheet::capture(FrameCapture& frame_capture,
                           const std::vector<std::shared_ptr<const OfflineFrame>>& offline_frames,
                           const std::function<void(Result<EncodedPicture>)>& deliver) const {
    const Size canvas = offline_frames.front()->plan->scene->pack->size;
    // A page with a title has wide margins.
    const int frames_px = longer_side_px.value_or(small_side_px) * (title.empty() ? 8 : 7) / 8;
    const int width =
        frames_px / sheet_columns(offline_frames.size()) * canvas.width / std::max(canvas.width, canvas.height);
    std::vector<FrameCapture::CaptureRequest> requests;
    requests.reserve(offline_frames.size());
    for (const auto& offline_frame : offline_frames)
        requests.push_back({.width = std::max(width, 1),
                            .encoding = EncodedPicture::Encoding::jpeg,
                            .ambient = ambient,
                            .offline_frame = offline_frame});
    frame_capture.capture_series(
        std::move(requests),
        [sheet = *this](const std::vector<Image>& frames) -> Result<EncodedPicture> {
            std::vector<std::string> captions;
            captions.reserve(sheet.times.size());
            for (const double seconds : sheet.times) captions.push_back(caption_of(seconds, sheet.kick_at));
            Image page = lay_out_sheet(frames, captions, sheet.title);
            if (!sheet.longer_side_px) return EncodedPicture::small_jpeg(std::move(page));
            return EncodedPicture{EncodedPicture::Encoding::jpeg, page.size, LIMN_TRY(encode_jpeg(page))};
        },
        deliver);
}

}  // namespace limn::playout
