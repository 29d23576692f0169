#include "bench/piece_suite.hpp"

#include <algorithm>
#include <map>
#include <thread>

#include "bench/frame_suite.hpp"
#include "bench/live_show.hpp"
#include "bench/sampling.hpp"
#include "bench/synthetic_pack.hpp"
#include "bench/synthetic_plan.hpp"
#include "scene/evaluator.hpp"

namespace limn::bench {
namespace {

using Json = nlohmann::json;

constexpr int key_count = 10'000;
constexpr double piece_s = 20;

/// No value is 0, so every binding is drawn in every frame. The steps are small, so the flash limit has nothing to do.
Json keys_through_piece(int count, int seed) {
    Json keys;
    for (int index = 0; index < count; ++index) {
        keys.push_back({{"at", piece_s * index / count},
                        {"value", 0.45 + (0.01 * (((3 * index) + seed) % 8))},
                        {"ease", scene::ease_names[index % 4]}});
    }
    return {{"driver", "keys"}, {"keys", keys}};
}

/// 250 bindings, with the keys shared among their first `inputs` inputs. One follows the clock, so that the scene with
/// no keys is drawn again in each frame too.
Json keyed_bindings(int inputs) {
    constexpr int count = 250;
    const Json effect = Json::parse(R"({"bounds": "mask",
        "inputs": [{"name": "r", "type": "float"}, {"name": "g", "type": "float"}, {"name": "b", "type": "float"}],
        "wgsl": "fn effect(uv: vec2f, mask: f32) -> vec4f { return vec4f(f_param(0u), f_param(1u), f_param(2u), 1.0) * mask; }"})");
    Json bindings;
    for (int index = 0; index < count; ++index) {
        const auto input = [&](int slot) {
            const int number = (slot * count) + index;
            return number < inputs ? keys_through_piece(key_count / inputs, number) : Json(0.5);
        };
        bindings.push_back({{"id", std::to_string(index)},
                            {"select", {{"tag", std::to_string(index % 100)}}},
                            {"effect", effect},
                            {"opacity", input(0)},
                            {"params", {{"r", input(1)}, {"g", input(2)}, {"b", input(3)}}}});
    }
    bindings.push_back({{"id", "clock"},
                        {"select", {{"tag", "0"}}},
                        {"effect", "hueCycle"},
                        {"params", {{"phase", {{"driver", "clock.bars"}}}}}});
    return {{"length", piece_s}, {"bindings", bindings}};
}

/// The part of a frame that keys can change, without the noise of the GPU's driver.
double evaluating_ms(const scene::Scene& scene) {
    constexpr int frames = 1200;
    scene::Evaluator evaluator;
    const double began_s = cpu_seconds(CLOCK_THREAD_CPUTIME_ID);
    for (int frame = 0; frame < frames; ++frame)
        evaluator.evaluate(scene, {scene.transport_at(piece_s * frame / frames), {}, {}});
    return 1000 * (cpu_seconds(CLOCK_THREAD_CPUTIME_ID) - began_s) / frames;
}

/// The show's noise with keys on each binding, under a 1080p clip and a bloom. The clip is a folder of JPEGs, which
/// needs no FFmpeg.
Result<Json> write_piece(const LiveShow& show) {
    constexpr int pictures = 24;
    Image picture = Image::blank({1920, 1080}, 3);
    for (int index = 0; index < pictures; ++index) {
        for (std::size_t at = 0; at < picture.bytes.size(); ++at) picture.bytes[at] = (at / 3 % 97) + (4 * index);
        LIMN_TRY(
            write_file(show.folder().root() / fmt::format("media/film/{}.jpg", index), LIMN_TRY(encode_jpeg(picture))));
    }
    Json scene = show.scene();
    scene["length"] = piece_s;
    for (int seed = 0; Json& binding : scene["bindings"])
        binding["opacity"] = keys_through_piece(key_count / LiveShow::usual_regions, seed++);
    scene["bindings"].push_back({{"id", "film"},
                                 {"select", {{"all", true}}},
                                 {"effect", "videoClip"},
                                 {"params", {{"image", {{"clip", "media/film"}, {"placement", "canvas"}}}}}});
    scene["post"] = Json::array({{{"id", "glow"}, {"effect", "bloom"}}});
    return scene;
}

Result<> seek_design(control::Client& client, double seconds) {
    LIMN_TRY(client.call("transport.set", {{"leg", "design"}, {"paused", true}, {"seek", seconds}}));
    return {};
}

/// The picture that the stream settles on at this time.
Result<std::string> settled_picture(control::Client& client, double seconds) {
    LIMN_TRY(seek_design(client, seconds));
    // This waits until the clip has its frame. Two older pictures of the stream may still be on their way.
    LIMN_TRY(picture_of(client, "design"));
    for (int passed = 0; passed < 2; ++passed) LIMN_TRY(client.next_picture());
    return client.next_picture();
}

}  // namespace

Result<Json> bench_keys(gpu::Device& device, bool quiet) {
    constexpr int rounds = 5;
    constexpr std::array input_counts{0, 100, 1000};
    const auto pack = std::make_shared<surface::Pack>(synthetic_pack({320, 180}, 100));
    for (std::size_t slice = 0; slice < pack->layers.size(); ++slice)
        pack->layers[slice].tags = {std::to_string(slice)};

    // The scenes take turns, so that a change in the machine's load falls on them all.
    std::map<int, std::vector<double>> frame_ms;
    std::map<int, std::vector<double>> drivers_ms;
    std::map<int, std::vector<double>> read_ms;
    for (int round = 0; round < rounds; ++round) {
        for (const int inputs : input_counts) {
            const Json scene = keyed_bindings(inputs);
            const double began_s = cpu_seconds(CLOCK_THREAD_CPUTIME_ID);
            const project::ParsedScene reading = reading_of(pack, scene);
            read_ms[inputs].push_back(1000 * (cpu_seconds(CLOCK_THREAD_CPUTIME_ID) - began_s));
            const auto plan = LIMN_TRY(plan_of(device, reading));
            drivers_ms[inputs].push_back(evaluating_ms(*plan->scene));
            frame_ms[inputs].push_back(LIMN_TRY(measure_frames(device, plan)).at("cpu_ms"));
        }
    }
    if (!quiet)
        fmt::println("\n{:<28}{:>10}{:>10}{:>10}{:>10}", "251 bindings, CPU ms", "a frame", "added", "drivers",
                     "reading");
    Json figures;
    for (const int inputs : input_counts) {
        const std::string name = inputs == 0 ? "constants" : fmt::format("{} keys on {} inputs", key_count, inputs);
        const double cpu_ms = median_of(frame_ms[inputs]);
        const double added_ms = cpu_ms - median_of(frame_ms[0]);
        figures[name] = {{"cpu_ms", cpu_ms},
                         {"added_ms", added_ms},
                         {"drivers_ms", median_of(drivers_ms[inputs])},
                         {"read_ms", median_of(read_ms[inputs])}};
        if (!quiet)
            fmt::println("{:<28}{:>10.3f}{:>10.3f}{:>10.3f}{:>10.1f}", name, cpu_ms, added_ms,
                         median_of(drivers_ms[inputs]), median_of(read_ms[inputs]));
    }
    return figures;
}

Result<Json> bench_scrub(bool quiet) {
    constexpr int seeks = 60;
    constexpr std::array times{1.3, 17.1, 5.7, 5.5, 11.25};
    const auto show = LIMN_TRY(LiveShow::create());
    LIMN_TRY(show->start());
    const auto client = LIMN_TRY(show->connect());
    LIMN_TRY(client->call("scene.load", {{"json", LIMN_TRY(write_piece(*show)).dump()}}));
    LIMN_TRY(client->call("preview.stream", {{"source", "design"}, {"width", 960}}));
    std::vector<std::string> pictures(times.size());
    for (std::size_t index = 0; index < times.size(); ++index)
        pictures[index] = LIMN_TRY(settled_picture(*client, times[index]));

    std::vector<double> ms;
    for (int seek = 0; seek < seeks; ++seek) {
        // A seek may come at any moment between two pictures of the stream.
        std::this_thread::sleep_for(std::chrono::milliseconds(seek * 7 % 33));
        const Instant began = steady_now();
        LIMN_TRY(seek_design(*client, times[seek % times.size()]));
        while (LIMN_TRY(client->next_picture()) != pictures[seek % times.size()]) {
            if (steady_now() - began > std::chrono::minutes(1))
                return fail(Code::system, "a seek did not show the picture that the same seek showed before");
        }
        ms.push_back(in_ms(steady_now() - began));
    }
    if (!quiet)
        fmt::println(
            "\nFrom a seek to its exact picture, 960 px wide, of a 1080p piece with 100 bindings, {} keys, a clip and "
            "a bloom\nmedian {:.0f} ms, and at most {:.0f} ms, of {} seeks",
            key_count, median_of(ms), std::ranges::max(ms), seeks);
    return Json{{"median_ms", median_of(ms)}, {"max_ms", std::ranges::max(ms)}, {"count", seeks}};
}

}  // namespace limn::bench
