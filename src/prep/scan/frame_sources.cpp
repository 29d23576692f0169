#include "prep/scan/frame_sources.hpp"

#include <algorithm>
#include <charconv>
#include <memory>
#include <opencv2/imgproc.hpp>
#include <opencv2/videoio.hpp>

#include "base/clock.hpp"
#include "base/text.hpp"
#include "formats/picture_folder.hpp"
#include "platform/camera_access.hpp"
#include "platform/log.hpp"

namespace limn::prep {
namespace {

struct Moment {
    double ms = 0;
    double brightness = 0;
};
using Trace = std::vector<Moment>;

Result<cv::Mat> next_frame(cv::VideoCapture& video) {
    cv::Mat frame;
    if (!video.read(frame)) return fail(Code::system, "the pictures stopped before the scan's end");
    cv::cvtColor(frame, frame, cv::COLOR_BGR2RGB);
    return frame;
}

Result<std::shared_ptr<cv::VideoCapture>> open_video(const Path& file) {
    auto video = std::make_shared<cv::VideoCapture>(std::filesystem::absolute(file), cv::CAP_FFMPEG);
    if (!video->isOpened()) return fail(Code::invalid, "{}: is neither a video nor a folder of photos", file.string());
    video->set(cv::CAP_PROP_ORIENTATION_AUTO, 1);
    return video;
}

/// When the brightness changed most, the way of `sign`.
std::vector<double> sharpest_changes(const Trace& trace, double sign, std::size_t max) {
    const auto step = [&](std::size_t index) { return sign * (trace[index].brightness - trace[index - 1].brightness); };
    std::vector<std::pair<double, double>> changes;
    for (std::size_t index = 2; index + 1 < trace.size(); ++index) {
        if (step(index) > 0 && step(index) >= step(index - 1) && step(index) > step(index + 1))
            changes.emplace_back(step(index - 1) + step(index) + step(index + 1),
                                 (trace[index - 1].ms + trace[index].ms) / 2);
    }
    std::ranges::sort(changes, std::greater<>());
    std::vector<double> times;
    for (const auto& [size, ms] : std::span(changes).first(std::min(changes.size(), max))) times.push_back(ms);
    return times;
}

/// The frame in the middle of each pattern, if the first white ends at `begin_ms` and the last starts at `end_ms`.
std::vector<std::size_t> middles(const Trace& trace, std::size_t count, double begin_ms, double end_ms) {
    std::vector<std::size_t> frames;
    for (std::size_t index = 0; index < count; ++index) {
        const double ms =
            std::lerp(begin_ms, end_ms, (static_cast<double>(index) - 0.5) / static_cast<double>(count - 2));
        const auto after = std::ranges::lower_bound(trace.begin() + 1, trace.end() - 1, ms, {}, &Moment::ms);
        frames.push_back(after - trace.begin() - (after->ms - ms > ms - (after - 1)->ms ? 1 : 0));
    }
    return frames;
}

/// How far one output's `frames` are from its sequence. Each pattern and its inverse together give as much light as
/// white and black.
double sequence_misfit(const Trace& trace, std::span<const std::size_t> frames) {
    const double white = trace[frames[0]].brightness;
    const double black = trace[frames[1]].brightness;
    const auto miss = [&](std::size_t from_end, double level) {
        return std::abs(trace[frames[frames.size() - from_end]].brightness - level);
    };
    // It ends with fine stripes, black and white.
    double worst =
        std::max({miss(1, white), miss(2, black), miss(3, (white + black) / 2), miss(4, (white + black) / 2)});
    for (std::size_t index = 2; index < frames.size(); index += 2)
        worst = std::max(
            worst, std::abs(trace[frames[index]].brightness + trace[frames[index + 1]].brightness - white - black) / 2);
    return worst;
}

/// The worst misfit of any output, as a share of the brightest one's light. So an output that the camera cannot see
/// does not hide the sequence, and the decoder can name it.
double misfit_of(const Trace& trace, std::span<const std::size_t> frames, std::span<const std::size_t> lengths) {
    if (std::ranges::adjacent_find(frames, std::greater_equal<>()) != frames.end()) return INFINITY;
    double worst = std::abs(trace[frames.back()].brightness - trace[frames.front()].brightness);
    double contrast = 0;
    std::size_t first = 0;
    for (const std::size_t length : lengths) {
        worst = std::max(worst, sequence_misfit(trace, frames.subspan(first, length)));
        contrast = std::max(contrast, trace[frames[first]].brightness - trace[frames[first + 1]].brightness);
        first += length + scan_levels.size() - 1;
    }
    return contrast > 1 ? worst / contrast : INFINITY;
}

Result<ScanFrameSource> video_footage(const Path& file, std::span<const OutputSetup> outputs, std::size_t count) {
    std::vector<std::size_t> lengths;
    for (const OutputSetup& output : outputs) lengths.push_back(scan_sequence(output.size).size());
    log::info("finding the patterns in the video");
    std::shared_ptr<cv::VideoCapture> video = LIMN_TRY(open_video(file));
    Trace trace;
    for (cv::Mat frame; video->read(frame);) {
        // In linear light, where blurred stripes are as bright as sharp ones.
        const double light = std::pow(cv::norm(frame, cv::NORM_L2), 2) / static_cast<double>(frame.total()) / 255;
        trace.push_back({video->get(cv::CAP_PROP_POS_MSEC), light});
    }
    std::vector<std::size_t> best;
    double min_misfit = 0.25;
    const std::vector<double> rises = sharpest_changes(trace, 1, 32 * outputs.size());
    for (const double begin_ms : sharpest_changes(trace, -1, 32 * outputs.size())) {
        for (const double end_ms : rises) {
            const std::vector<std::size_t> frames = middles(trace, count, begin_ms, end_ms);
            const double misfit = misfit_of(trace, frames, lengths);
            if (misfit < min_misfit) best = frames;
            min_misfit = std::min(min_misfit, misfit);
        }
    }
    if (best.empty())
        return fail(Code::invalid,
                    "{}: does not show the whole sequence, or is too dark; film all of `limn scan project`, from the "
                    "first white to the last, with the exposure locked{}",
                    file.string(),
                    outputs.size() > 1 ? fmt::format(". Both whites are those of the output {}, which must be in view",
                                                     quote(outputs.front().id))
                                       : "");
    return [video = LIMN_TRY(open_video(file)), best](std::size_t index) {
        for (std::size_t frame = index == 0 ? 0 : best[index - 1] + 1; frame < best[index]; ++frame) video->grab();
        return next_frame(*video);
    };
}

/// Such as `1920x1080`, or `left (1920x1080) and right (1280x720)`.
std::string sizes_of(std::span<const OutputSetup> outputs) {
    std::string text;
    for (const OutputSetup& output : outputs) {
        const std::string size = fmt::format("{}x{}", output.size.width, output.size.height);
        if (!text.empty()) text += &output == &outputs.back() ? " and " : ", ";
        text += outputs.size() > 1 ? fmt::format("{} ({})", output.id, size) : size;
    }
    return text;
}

}  // namespace

Result<ScanFrameSource> recorded_frames(const Path& source, std::span<const OutputSetup> outputs) {
    const std::size_t count = scan_steps(outputs).size();
    if (!path_exists(source)) return fail(Code::not_found, "{}: is not there", source.string());
    if (!std::filesystem::is_directory(source)) return video_footage(source, outputs, count);
    const std::vector<Path> photos = pictures_in(source);
    if (photos.size() != count)
        return fail(Code::invalid,
                    "{}: has {} photos, but a scan of {} has {}; keep one of each pattern of `limn scan project`",
                    source.string(), photos.size(), sizes_of(outputs), count);
    return [photos](std::size_t index) { return read_photo(photos[index]); };
}

Result<ScanFrameSource> camera_frames(const std::string& camera, std::chrono::nanoseconds hold,
                                      std::function<Result<>(std::size_t)> show) {
    int device = 0;
    const bool is_device =
        std::from_chars(camera.data(), camera.data() + camera.size(), device).ptr == camera.data() + camera.size();
    if (is_device) LIMN_TRY(wait_for_camera_access(system_camera_permission()));
    const auto video = is_device ? std::make_shared<cv::VideoCapture>(device)
                                 : std::make_shared<cv::VideoCapture>(camera, cv::CAP_FFMPEG);
    if (!video->isOpened())
        return fail(Code::not_found, "the camera {} does not open; give a device's number, from 0, or a stream's URL",
                    quote(camera));
    if (is_device) {
        video->set(cv::CAP_PROP_FOURCC, cv::VideoWriter::fourcc('M', 'J', 'P', 'G'));
        video->set(cv::CAP_PROP_FRAME_WIDTH, 1920);
        video->set(cv::CAP_PROP_FRAME_HEIGHT, 1080);
    }
    return [video, hold, show = std::move(show)](std::size_t index) -> Result<cv::Mat> {
        LIMN_TRY(show(index));
        // Reading on empties the queue of older frames. A camera takes a while to settle on its first.
        const Instant until = steady_now() + (index == 0 ? 4 * hold : hold);
        while (steady_now() < until && video->grab()) {
        }
        return next_frame(*video);
    };
}

}  // namespace limn::prep
