#include "playout/contact_sheet.hpp"

#include <algorithm>
#include <cmath>

#include "formats/lettering.hpp"
#include "render/plan.hpp"

namespace limn::playout {
namespace {

constexpr int gutter_px = 4;
constexpr int margin_px = 4;

std::string caption_of(double seconds, std::optional<double> kick_at) {
    if (!kick_at || seconds < *kick_at) return fmt::format("{:g} s", seconds);
    if (seconds == *kick_at) return fmt::format("{:g} s, kick", seconds);
    return fmt::format("{:g} s, kick +{:.3g}", seconds, seconds - *kick_at);
}

int columns_for(std::size_t count) {
    return static_cast<int>(std::ceil(std::sqrt(count)));
}

Image laid_out(const ContactSheet& sheet, const std::vector<Image>& frames) {
    const int count = static_cast<int>(frames.size());
    const int columns = columns_for(frames.size());
    const Size frame = frames.front().size;
    const int caption_px = caption_size("", 2).height + margin_px;
    const Size card{std::max(frame.width, caption_size("00.00 s, kick +0.00", 2).width), caption_px + frame.height};
    const Size cell{card.width + gutter_px, card.height + gutter_px};
    const int rows = (count + columns - 1) / columns;
    Image page = Image::blank({(columns * cell.width) - gutter_px, (rows * cell.height) - gutter_px}, 3);
    std::ranges::fill(page.bytes, 96);
    for (int index = 0; index < count; ++index) {
        const int x = index % columns * cell.width;
        const int y = index / columns * cell.height;
        for (int row = 0; row < caption_px; ++row) std::fill_n(page.at(x, y + row), 3 * card.width, 0);
        draw_caption(page, x + margin_px, y + margin_px, caption_of(sheet.times[index], sheet.kick_at), 2);
        for (int row = 0; row < frame.height; ++row)
            std::copy_n(frames[index].at(0, row), 3 * frame.width, page.at(x, y + caption_px + row));
    }
    return page;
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

        scene::Evaluator evaluator;
        const Transport transport{.seconds = seconds, .bpm = scene.bpm};
        // What has gathered until then has done so in silence.
        evaluator.seek(scene, {transport, {}, *leg.knobs});
        const scene::Signals signals{transport, audio, *leg.knobs, &cues, from_seconds(was_struck ? since_kick : 0)};
        offline_frames.push_back(std::make_shared<OfflineFrame>(leg.plan, evaluator.evaluate(scene, signals)));
    }
    return offline_frames;
}

void ContactSheet::capture(FrameCapture& frame_capture,
                           const std::vector<std::shared_ptr<const OfflineFrame>>& offline_frames,
                           const std::function<void(Result<EncodedPicture>)>& deliver) const {
    constexpr int longer_side_px = 1440;
    const Size canvas = offline_frames.front()->plan->scene->pack->size;
    const int width =
        longer_side_px / columns_for(offline_frames.size()) * canvas.width / std::max(canvas.width, canvas.height);
    std::vector<FrameCapture::CaptureRequest> requests;
    requests.reserve(offline_frames.size());
    for (const auto& offline_frame : offline_frames)
        requests.push_back(
            {.width = std::max(width, 1), .encoding = EncodedPicture::Encoding::jpeg, .offline_frame = offline_frame});
    frame_capture.capture_series(
        std::move(requests),
        [sheet = *this](const std::vector<Image>& frames) {
            return EncodedPicture::small_jpeg(laid_out(sheet, frames));
        },
        deliver);
}

}  // namespace limn::playout
