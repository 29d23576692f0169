#include "media/video.hpp"

#include <catch2/generators/catch_generators.hpp>
#include <cstdlib>
#include <fstream>

#include "formats/still.hpp"
#include "gpu/readback.hpp"
#include "images/video_feed.hpp"
#include "media/hap_frame.hpp"
#include "render/compositor.hpp"
#include "tests/support/live_show.hpp"
#include "tests/support/program.hpp"
#include "tests/support/rapidcheck.hpp"

namespace limn::test {
namespace {

using namespace std::chrono_literals;
using Texels = Clip::Texels;

/// The system's. That of the build environment does not encode HAP.
constexpr auto ffmpeg_program = "/usr/bin/ffmpeg";

void ffmpeg(Args argv) {
    if (!path_exists(ffmpeg_program)) SKIP("there is no " << ffmpeg_program);
    argv.insert(argv.begin(), {ffmpeg_program, "-v", "error", "-y"});
    REQUIRE(Program(argv).wait() == 0);
}

/// Twelve frames at 30 a second, of a lavfi source.
void make_clip(const Path& file, const std::string& source, Args codec) {
    codec.insert(codec.begin(), {"-f", "lavfi", "-i", source, "-frames:v", "12", "-r", "30"});
    codec.push_back(file);
    ffmpeg(codec);
}

constexpr auto test_card = "testsrc2=size=128x72:rate=30";
/// Frame N is a grey of 20 N.
constexpr auto counter = "color=size=32x32:rate=30,format=rgb24,geq=r=20*N:g=20*N:b=20*N";

int counted(Rgb grey) {
    return (grey[1] + 10) / 20;
}

std::string clip_on(std::string_view layer, std::string_view file, std::string_view more = "") {
    return binding(layer, R"("videoClip")", fmt::format(R"({{"image": {{"clip": "{}"{}}}}})", file, more));
}

Clip::Format format_of(const Path& file) {
    return must(media::open_video(must(MediaFile::open(file)), true))->format;
}

struct Fixture : Rig {
    /// The mean difference, out of 255, between what is projected and the frame as the ffmpeg program decodes it.
    double difference_from_ffmpeg(const Path& file, std::size_t frame) {
        const Clip::Format format = format_of(file);
        ffmpeg({"-i", file, "-vf", fmt::format("select=eq(n\\,{})", frame), "-frames:v", "1", "-pix_fmt", "rgba",
                show / "frame.png"});
        Image expected = must(read_image(show / "frame.png"));
        premultiply(expected.bytes);

        show.set_masks({box_mask(format.size, Rect::covering(format.size))});
        show.set_bindings(clip_on("0", file.string()));
        const Image shown = still(show, {.seconds = format.starts.at(frame) + 0.001});
        REQUIRE(shown.size == expected.size);
        double sum = 0;
        for (std::size_t at = 0; at < shown.bytes.size(); ++at)
            sum += std::abs(shown.bytes[at] - expected.bytes[(at / 3 * 4) + (at % 3)]);
        return sum / static_cast<double>(shown.bytes.size());
    }

    Show show;
};

TEST_CASE_METHOD(Fixture, "HAP clips from elsewhere look as FFmpeg decodes them") {
    const char* data = std::getenv("LIMN_TEST_DATA");
    const Path file = Path(data != nullptr ? data : "") / "hap" / GENERATE("Hap1.mov", "HapAlpha.mov");
    if (!path_exists(file)) SKIP("there is no $LIMN_TEST_DATA/hap");
    CHECK(format_of(file).texels != Texels::rgba);
    for (const std::size_t frame : {0, 7}) CHECK(difference_from_ffmpeg(file, frame) < 3);
}

TEST_CASE_METHOD(Fixture, "Each kind of HAP stays compressed, and looks as FFmpeg decodes it") {
    const auto [format, texels, chunks, compressor] =
        GENERATE(table<std::string, Texels, std::string, std::string>({{"hap", Texels::bc1, "1", "none"},
                                                                       {"hap", Texels::bc1, "4", "snappy"},
                                                                       {"hap_alpha", Texels::bc3, "3", "snappy"},
                                                                       {"hap_q", Texels::bc3_ycocg, "1", "snappy"},
                                                                       {"hap_q", Texels::bc3_ycocg, "6", "snappy"}}));
    CAPTURE(format, chunks);
    const Path file = show / "clip.mov";
    make_clip(file, test_card + std::string(",format=rgba,geq=r='r(X,Y)':g='g(X,Y)':b='b(X,Y)':a=2*X"),
              {"-c:v", "hap", "-format", format, "-chunks", chunks, "-compressor", compressor});
    CHECK(format_of(file).texels == texels);
    CHECK(difference_from_ffmpeg(file, 5) < 3);

    // FFmpeg encodes only whole blocks, so the size in the header is made smaller, as other encoders write it.
    show.write("odd.mov", replaced(show.read("clip.mov"), big_endian(128, 2) + big_endian(72, 2),
                                   big_endian(126, 2) + big_endian(69, 2)));
    CHECK(format_of(show / "odd.mov").size == Size{126, 69});
    CHECK(difference_from_ffmpeg(show / "odd.mov", 5) < 3);
}

TEST_CASE_METHOD(Fixture, "Other codecs play too") {
    const auto [name, codec] = GENERATE(table<std::string, std::string>(
        {{"a.mp4", "libx264"}, {"a.mov", "qtrle"}, {"a.webm", "libvpx-vp9"}, {"a.gif", "gif"}}));
    CAPTURE(name);
    make_clip(show / name, "gradients=size=128x72:rate=30:speed=0.2:seed=1:c0=red:c1=blue", {"-c:v", codec});
    CHECK(difference_from_ffmpeg(show / name, 7) < 3);
}

/// Frame N of the counter is known by the first plane's first sample.
int counted_in(Clip& clip, std::size_t frame) {
    const PlaneFormat& format = clip.format.planes;
    const float level = (*must(clip.frame(frame))[0].data - format.black[0]) * format.to_rgb[0][0];
    return static_cast<int>(std::lround(255 * level / 20));
}

TEST_CASE("Every frame comes at its time, the last one too, in a loop and after a seek, whatever the codec") {
    const auto [name, codec] = GENERATE(table<std::string, Args>({
        {"a.mp4", {"libx264", "-g", "5", "-x264-params", "open-gop=1:b-adapt=0:scenecut=0"}},
        {"a.mov", {"libx265", "-g", "5", "-x265-params", "log-level=0:scenecut=0"}},
        {"a.avi", {"libx264", "-g", "5"}},
        {"b.avi", {"mpeg4", "-bf", "2", "-g", "6", "-q:v", "1", "-sc_threshold", "1000000000"}},
        {"a.mpg", {"mpeg2video", "-bf", "2", "-g", "6", "-q:v", "1", "-sc_threshold", "1000000000"}},
        {"b.mpg", {"mpeg1video", "-q:v", "1"}},
        {"c.mpg", {"libx264", "-g", "5"}},
        {"a.ts", {"libx264", "-g", "5"}},
        {"b.ts", {"mpeg2video", "-bf", "2", "-q:v", "1"}},
        {"a.flv", {"libx264"}},
        {"a.mkv", {"libx264", "-g", "5"}},
        {"a.webm", {"libvpx", "-g", "5"}},
        {"a.wmv", {"wmv2", "-q:v", "1"}},
        {"a.ogv", {"libtheora", "-q:v", "9", "-g", "5"}},
        {"b.mov", {"qtrle"}},
        {"a.gif", {"gif", "-pix_fmt", "gray"}},
        {"a.apng", {"apng"}},
    }));
    CAPTURE(name);
    const Folder folder;
    Args flags{"-pix_fmt", name == "b.mov" || name == "a.apng" ? "rgb24" : "yuv420p", "-c:v"};
    flags.append_range(codec);
    make_clip(folder / name, counter, flags);
    const auto clip = must(media::open_video(must(MediaFile::open(folder / name)), true));
    for (const int first : {0, 0, 11, 4, 9, 5, 10, 3, 7, 1}) {
        for (int step = 0; step < (first == 0 ? 12 : 2); ++step) {
            const int frame = (first + step) % 12;
            CAPTURE(first, frame);
            CHECK(counted_in(*clip, clip->format.frame_at((first + step + 0.5) / 30)) == frame);
        }
    }
}

TEST_CASE("A damaged frame is an error, and the frames after it still come") {
    const Folder folder;
    make_clip(folder / "a.mov", counter, {"-c:v", "png"});
    std::string content = folder.read("a.mov");
    std::size_t fifth = 0;
    for (int frame = 0; frame < 5; ++frame) fifth = content.find("IHDR", fifth + 1);
    folder.write("a.mov", content.replace(fifth - 12, 16, 16, 'x'));
    const auto clip = must(media::open_video(must(MediaFile::open(folder / "a.mov")), true));
    for (int frame = 0; frame < 24; ++frame) {
        if (frame % 12 == 4) {
            CHECK_THAT(error_of(clip->frame(4)), ContainsSubstring("is damaged"));
        } else {
            CHECK(counted_in(*clip, frame % 12) == frame % 12);
        }
    }
}

TEST_CASE_METHOD(Fixture, "A hundred loops keep every frame in order, and regions that share a clip decode it once") {
    const auto [name, codec, rate] = GENERATE(
        table<std::string, std::string, int>({{"a.mov", "hap", 1}, {"a.mov", "hap", -1}, {"a.mp4", "libx264", 1}}));
    CAPTURE(name, rate);
    make_clip(show / name, counter, {"-c:v", codec});
    const std::string keys = fmt::format(R"(, "rate": {})", rate);
    show.set_bindings(clip_on("left", name, keys) + "," + clip_on("right", name, keys));
    const auto built = plan(show.reading());
    auto compositor = must(render::Compositor::create(*device));
    scene::Evaluator evaluator;

    constexpr int frames = 1200;
    int out_of_order = 0;
    for (int frame = 0; frame < frames; ++frame) {
        const auto& values = evaluator.evaluate(*built->scene, {{.seconds = (frame + 0.5) / 30}, {}, {}});
        compositor.await_clips(*built, values);
        gpu::Commands commands(*device);
        must(compositor.draw(commands, *built, values));
        must(commands.submit());
        const std::vector<float> light = must(gpu::read_half_floats(*device, *compositor.composite()));
        for (const int x : {16, 48}) {
            const long shown = std::lround(255 * linear_to_srgb(light[(4 * ((16 * 64) + x)) + 1]) / 20);
            out_of_order += shown != (rate > 0 ? frame % 12 : 11 - (frame % 12)) ? 1 : 0;
        }
    }
    CHECK(out_of_order == 0);
    CHECK(built->draws[0].images[0] == built->draws[1].images[0]);
    CHECK(dynamic_cast<const images::VideoFeed&>(*built->draws[0].images[0]).frames_decoded() <= frames + 8);
}

/// Draws the frame of the counter that is due, and returns the number that the left region shows.
long draw_counter(gpu::Device& device, render::Compositor& compositor, const render::Plan& plan, int frame) {
    scene::Evaluator evaluator;
    const auto& values = evaluator.evaluate(*plan.scene, {{.seconds = (frame + 0.5) / 30}, {}, {}});
    REQUIRE(eventually([&] { return compositor.follow_clips(plan, values); }));
    gpu::Commands commands(device);
    must(compositor.draw(commands, plan, values));
    must(commands.submit());
    const std::vector<float> light = must(gpu::read_half_floats(device, *compositor.composite()));
    return std::lround(255 * linear_to_srgb(light[(4 * ((16 * 64) + 16)) + 1]) / 20);
}

TEST_CASE_METHOD(Fixture, "A playing clip that has been kept survives an export over its file") {
    const auto [name, codec] = GENERATE(table<std::string, std::string>({{"a.mov", "hap"}, {"a.mp4", "libx264"}}));
    CAPTURE(name);
    make_clip(show / name, counter, {"-c:v", codec});
    show.set_bindings(clip_on("left", name));
    const auto built = plan(show.reading());
    auto compositor = must(render::Compositor::create(*device));
    for (int frame = 0; frame < 48; ++frame) {
        if (frame == 3) {
            must(built->scene->media.at(show / name)->keep_as(show / "kept.media", true, [] { return true; }));
            std::ofstream(show / name) << "half of an export";
        }
        CHECK(draw_counter(*device, compositor, *built, frame) == frame % 12);
    }
}

TEST_CASE_METHOD(Fixture, "Four legs play a clip at different places when the GPU memory budget is full") {
    make_clip(show / "a.mov", counter, {"-c:v", "hap"});
    show.set_bindings(clip_on("left", "a.mov"));
    const auto built = plan(show.reading());
    std::vector<gpu::Device::Reservation> other_content;
    for (std::size_t bytes = limits::gpu_bytes; bytes > 0; bytes /= 2) {
        const gpu::ContentScope scope;
        other_content.push_back(device->reserve("other content", bytes).value_or(nullptr));
    }
    std::array<std::unique_ptr<render::Compositor>, 4> legs;
    for (auto& leg : legs) leg = std::make_unique<render::Compositor>(must(render::Compositor::create(*device)));
    for (int frame = 0; frame < 24; ++frame) {
        for (int leg = 0; leg < 4; ++leg)
            CHECK(draw_counter(*device, *legs[leg], *built, frame + (3 * leg)) == (frame + (3 * leg)) % 12);
    }
}

TEST_CASE_METHOD(LiveShow, "A clip plays on through an edit of its rate") {
    make_clip(show / "a.mov", counter, {"-c:v", "hap"});
    show.set_bindings(clip_on("left", "a.mov"));
    start({.open_video = media::open_video});
    REQUIRE(eventually([&] { return status().ok; }));
    frame(110ms);
    CHECK(eventually([&] { return counted(left()) == 3; }));
    show.set_bindings(clip_on("left", "a.mov", R"(, "rate": 2)"));
    REQUIRE(eventually([&] { return status().rev == 1; }));
    frame();
    frame(100ms);
    CHECK(eventually([&] { return counted(left()) == 9; }));
}

TEST_CASE_METHOD(Fixture, "A clip that cannot play leaves its region dark and is named, and the rest plays") {
    make_clip(show / "whole.mov", test_card, {"-c:v", "hap"});
    make_clip(show / "indexed.mov", test_card, {"-c:v", "hap", "-movflags", "faststart"});

    const auto half_of = [&](const char* name) { return show.read(name).substr(0, show.read(name).size() / 2); };
    show.write("cut.mov", half_of("whole.mov"));
    show.write("cut-indexed.mov", half_of("indexed.mov"));
    show.write("cut.png", half_of("pack/left.png"));
    show.write("empty.mov", "");
    show.write("words.mov", "no video at all");
    show.write("unknown.mov", replaced(show.read("whole.mov"), "Hap1", "Qqq7"));
    show.write("list.mov", "ffconcat version 1.0\nfile whole.mov\n");
    for (const std::string name : {"missing.mov", "cut.mov", "cut-indexed.mov", "cut.png", "empty.mov", "words.mov",
                                   "unknown.mov", "list.mov", "pack"}) {
        CAPTURE(name);
        show.set_bindings(clip_on("left", name) + "," + binding("right", R"("tint")", R"({"color": "#fff"})"));
        CHECK_THAT(plan(show.reading())->warnings.at(0).text, ContainsSubstring(name));
        const Image picture = still(show);
        CHECK(pixel(picture, 16, 16) == Rgb{});
        CHECK(pixel(picture, 48, 16) == Rgb{255, 255, 255});
    }
}

TEST_CASE_METHOD(Fixture, "A still is fitted inside its region, or covers it") {
    must(write_png(show / "wide.png", box_mask({32, 8}, {0, 0, 32, 8})));
    show.set_bindings(clip_on("left", "wide.png") + "," + clip_on("right", "wide.png", R"(, "fit": "cover")"));
    const Image picture = still(show);
    CHECK(pixel(picture, 16, 16) == Rgb{255, 255, 255});
    CHECK(pixel(picture, 16, 9) == Rgb{});
    CHECK(pixel(picture, 48, 9) == Rgb{255, 255, 255});
}

TEST_CASE("A HAP frame's chunks may lie anywhere, and damage never writes out of bounds") {
    const std::vector<std::uint8_t> whole{42, 0, 0, 0xCB, 30, 0, 0, 1, 2, 0, 0, 2, 0xA, 0xA, 8, 0, 0, 3, 4, 0, 0, 0, 4,
                                          0,  0, 0, 8,    0,  0, 4, 4, 0, 0, 0, 0, 0,   0,   0, 5, 6, 7, 8, 1, 2, 3, 4};
    std::vector<std::uint8_t> block(8);
    must(media::unpack_hap(whole, Texels::bc1, block));
    CHECK(block == std::vector<std::uint8_t>{1, 2, 3, 4, 5, 6, 7, 8});
    CHECK(rc::check([&](std::uint8_t place, std::uint8_t value) {
        std::vector<std::uint8_t> frame = whole;
        frame[place % frame.size()] = value;
        std::vector<std::uint8_t> guarded(24, 0xEE);
        std::ignore = media::unpack_hap(frame, Texels::bc1, std::span(guarded).subspan(8, 8));
        guarded.erase(guarded.begin() + 8, guarded.begin() + 16);
        RC_ASSERT(guarded == std::vector<std::uint8_t>(16, 0xEE));
    }));
}

}  // namespace
}  // namespace limn::test
