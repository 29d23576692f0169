// limn-bench-video. It is apart from limn-bench, which must run where FFmpeg is not.

#include "media/video.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <ctime>
#include <list>
#include <numeric>
#include <thread>

#include "bench/sampling.hpp"
#include "bench/synthetic_pack.hpp"
#include "images/kinds.hpp"
#include "images/video_feed.hpp"
#include "media/container.hpp"
#include "platform/log.hpp"
#include "playout/player.hpp"
#include "render/plan_builder.hpp"
#include "scene/scene_file.hpp"

namespace limn::bench {
namespace {

constexpr double played_s = 10;
constexpr int display_hz = 60;

/// Notes all the CPU time of the thread that decodes a clip. The process's would count a software GPU's too.
class MeteredClip final : public Clip {
public:
    MeteredClip(std::unique_ptr<Clip> clip, std::atomic<double>& thread_s)
        : clip_(std::move(clip)), thread_s_(thread_s) {
        format = clip_->format;
    }

    Result<Planes> frame(std::size_t index) override {
        thread_s_ = cpu_seconds(CLOCK_THREAD_CPUTIME_ID);
        return clip_->frame(index);
    }

private:
    std::unique_ptr<Clip> clip_;
    std::atomic<double>& thread_s_;
};

/// The canvas is small, since what a clip costs the CPU does not depend on how large it is shown.
Result<std::shared_ptr<const scene::Scene>> scene_of(const std::vector<Path>& files) {
    const auto pack = std::make_shared<surface::Pack>(synthetic_pack({160, 90}, static_cast<int>(files.size())));
    nlohmann::json content{{"version", 2}};
    for (std::size_t index = 0; index < files.size(); ++index) {
        content["bindings"].push_back({{"id", std::to_string(index)},
                                       {"select", {{"id", pack->layers[index].id}}},
                                       {"effect", "videoClip"},
                                       {"params", {{"image", {{"clip", files[index].string()}}}}}});
    }
    Report report;
    FileStamps stamps;
    scene::EffectLibrary built_ins_only("no effects folder");
    const auto document = json::Document::of(content, "the benchmark", report);
    auto scene = scene::resolve_scene(document.root(), {.pack = pack}, built_ins_only, report, stamps, images::kinds());
    if (report.failed()) return fail(Code::invalid, "{}", report.text());
    return std::make_shared<scene::Scene>(std::move(scene));
}

struct Played {
    double process_cores = 0;
    double decoder_cores = 0;
    double render_cores = 0;
    double median_frame_ms = 0;
    std::size_t decoded = 0;
    std::size_t late = 0;
};

Result<Played> play(gpu::Device& device, const std::vector<Path>& files) {
    std::list<std::atomic<double>> decoders;
    render::PlanBuilder builder(
        device,
        [&](const std::shared_ptr<const MediaFile>& file, bool keeps_compressed) -> Result<std::unique_ptr<Clip>> {
            return std::make_unique<MeteredClip>(LIMN_TRY(media::open_video(file, keeps_compressed)),
                                                 decoders.emplace_back());
        });
    const auto scene = LIMN_TRY(scene_of(files));
    const auto plan = LIMN_TRY(builder.build(scene, std::vector(files.size(), scene::Bounds::mask)));
    if (!plan->warnings.empty()) return fail(Code::invalid, "{}", plan->warnings.front().text);

    gpu::OffscreenOutput output(device, plan->scene->pack->size);
    const auto player = LIMN_TRY(playout::Player::create(device, output));
    playout::Leg leg{.id = 1, .plan = plan};
    leg.clock.set_speed(steady_now(), 1);
    player->render_state.put({.live = leg, .design = leg});

    std::vector<double> frame_ms;
    const auto play_for = [&](double seconds) -> Result<Played> {
        frame_ms.clear();
        const Instant began = steady_now();
        for (int frame = 0; frame < seconds * display_hz; ++frame) {
            std::this_thread::sleep_for(began + from_seconds(1.0 * frame / display_hz) - steady_now());
            const double before = cpu_seconds(CLOCK_THREAD_CPUTIME_ID);
            LIMN_TRY(player->frame(steady_now()));
            frame_ms.push_back(1000 * (cpu_seconds(CLOCK_THREAD_CPUTIME_ID) - before));
        }
        Played so_far{.process_cores = cpu_seconds(CLOCK_PROCESS_CPUTIME_ID) / played_s,
                      .decoder_cores = std::accumulate(decoders.begin(), decoders.end(), 0.0) / played_s};
        for (const render::Draw& draw : plan->draws) {
            const auto& video = dynamic_cast<const images::VideoFeed&>(*draw.images[0]);
            so_far.decoded += video.frames_decoded();
            so_far.late += video.late_frames();
        }
        return so_far;
    };
    const Played warm = LIMN_TRY(play_for(2));
    const Played all = LIMN_TRY(play_for(played_s));
    return Played{.process_cores = all.process_cores - warm.process_cores,
                  .decoder_cores = all.decoder_cores - warm.decoder_cores,
                  .render_cores = std::reduce(frame_ms.begin(), frame_ms.end()) / 1000 / played_s,
                  .median_frame_ms = median_of(frame_ms),
                  .decoded = all.decoded - warm.decoded,
                  .late = all.late - warm.late};
}

/// The CPU time of a frame in FFmpeg's own decoder, which gives RGBA. Nothing is converted or uploaded.
Result<double> ffmpeg_frame_s(const Path& file) {
    const auto container = LIMN_TRY(media::Container::open(LIMN_TRY(MediaFile::open(file)), AVMEDIA_TYPE_VIDEO));
    const media::Codec codec = LIMN_TRY(media::open_decoder(container->stream()));
    const media::Frame frame(av_frame_alloc());
    // The first frames also allocate the decoder's pictures.
    for (int warm_up = 0; warm_up < 8; ++warm_up) LIMN_TRY(container->decode(*codec, *frame));
    const double before = cpu_seconds(CLOCK_PROCESS_CPUTIME_ID);
    int frames = 0;
    while (LIMN_TRY(container->decode(*codec, *frame))) ++frames;
    if (frames == 0) return fail(Code::invalid, "{}: is too short to time", file.string());
    return (cpu_seconds(CLOCK_PROCESS_CPUTIME_ID) - before) / frames;
}

/// The cores that FFmpeg's decoder takes by itself, when it is asked for the frames as they fall due.
Result<double> decoding_cores(const Path& file) {
    const auto container = LIMN_TRY(media::Container::open(LIMN_TRY(MediaFile::open(file)), AVMEDIA_TYPE_VIDEO));
    const media::Codec codec = LIMN_TRY(media::open_decoder(container->stream()));
    const media::Frame frame(av_frame_alloc());
    const double fps = av_q2d(container->stream().avg_frame_rate);
    const auto decode_for = [&](double seconds) -> Result<double> {
        const Instant began = steady_now();
        for (int count = 0; count < seconds * fps; ++count) {
            std::this_thread::sleep_for(began + from_seconds(count / fps) - steady_now());
            if (LIMN_TRY(container->decode(*codec, *frame))) continue;
            avcodec_flush_buffers(codec.get());
            LIMN_TRY(container->seek(0));
            LIMN_TRY(container->decode(*codec, *frame));
        }
        return cpu_seconds(CLOCK_PROCESS_CPUTIME_ID) / played_s;
    };
    const double warm = LIMN_TRY(decode_for(2));
    return LIMN_TRY(decode_for(played_s)) - warm;
}

/// The CPU of the whole process while it plays one clip, over that of decoding the clip alone.
Result<> compare_with_decoding(const Path& file) {
    constexpr int rounds = 3;
    const auto device = LIMN_TRY(gpu::Device::open());
    fmt::println("{}: {} for {} s at {} Hz, in cores", device->adapter().name, file.filename().string(), played_s,
                 display_hz);
    std::vector<double> ratios;
    for (int round = 0; round < rounds; ++round) {
        const double flat_out_s = LIMN_TRY(ffmpeg_frame_s(file));
        const double decoding = LIMN_TRY(decoding_cores(file));
        const Played played = LIMN_TRY(play(*device, {file}));
        ratios.push_back(played.process_cores / decoding);
        fmt::println(
            "playing {:.3f} (upload thread {:.3f}, render thread {:.3f}), decoding alone {:.3f} ({:.3f} with no "
            "pauses), ratio {:.2f}; frames decoded {}, shown late {}",
            played.process_cores, played.decoder_cores, played.render_cores, decoding,
            flat_out_s * static_cast<double>(played.decoded) / played_s, ratios.back(), played.decoded, played.late);
    }
    fmt::println("median ratio {:.2f}", median_of(ratios));
    return {};
}

Result<> run(const std::vector<Path>& files) {
    double ffmpeg_s = 0;
    for (const Path& file : files) ffmpeg_s += LIMN_TRY(ffmpeg_frame_s(file)) / static_cast<double>(files.size());
    const auto device = LIMN_TRY(gpu::Device::open());
    const Played played = LIMN_TRY(play(*device, files));
    const double cores = played.decoder_cores + played.render_cores;
    const double ffmpeg_cores = ffmpeg_s * static_cast<double>(played.decoded) / played_s;
    fmt::println("{}: {} clips for {} s at {} Hz", device->adapter().name, files.size(), played_s, display_hz);
    fmt::println("frames decoded {}, shown late {}", played.decoded, played.late);
    fmt::println("render thread: median {:.3f} ms a frame, mean {:.3f}", played.median_frame_ms,
                 1000 * played.render_cores / display_hz);
    fmt::println("cores: limn {:.3f} (decoders {:.3f}), FFmpeg to RGBA {:.3f}, ratio {:.1f}", cores,
                 played.decoder_cores, ffmpeg_cores, ffmpeg_cores / cores);
    return {};
}

}  // namespace
}  // namespace limn::bench

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    if (argc < 2) {
        fmt::println(stderr, "usage: limn-bench-video HAP_CLIP...\n       limn-bench-video --hdr CLIP");
        return 2;
    }
    const bool is_hdr = argc == 3 && std::string_view(argv[1]) == "--hdr";
    const auto done = is_hdr ? limn::bench::compare_with_decoding(argv[2]) : limn::bench::run({argv + 1, argv + argc});
    if (!done) limn::log::error(done.error().message);
    return done ? 0 : 1;
}
