#include <catch2/catch_approx.hpp>

#include <cmath>
#include <numbers>
#include <utility>

#include "platform/user_folders.hpp"
#include "project/soundtrack_cache.hpp"
#include "scene/evaluator.hpp"
#include "state/frozen_look.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

using Catch::Approx;

constexpr std::array thump_times{0.0, 0.5, 1.2137, 1.9};

/// Two seconds of silence but for thumps, each with a click at its start.
class Thumps final : public SoundReader {
public:
    Thumps(int sample_rate, double stated_s)
        : stated_s_(stated_s), samples_(4 * static_cast<std::size_t>(sample_rate)) {
        for (const double at : thump_times) {
            const auto first = static_cast<std::size_t>(at * sample_rate);
            for (int step = 0; step < sample_rate / 10; ++step) {
                const double t = static_cast<double>(step) / sample_rate;
                const double value =
                    step == 0 ? 1 : 0.8 * std::sin(2 * std::numbers::pi * 60 * t) * std::exp(-t / 0.03);
                samples_[2 * (first + step)] = samples_[(2 * (first + step)) + 1] = static_cast<float>(value);
            }
        }
    }

    Result<std::span<const float>> read() override {
        return std::span<const float>(samples_).first(std::exchange(is_read_, true) ? 0 : samples_.size());
    }
    [[nodiscard]] std::optional<Error> damage() const override { return std::nullopt; }
    [[nodiscard]] std::optional<double> stated_seconds() const override { return stated_s_; }

private:
    double stated_s_;
    std::vector<float> samples_;
    bool is_read_ = false;
};

/// A piece whose sound decodes as Thumps.
struct ThumpingPiece {
    ThumpingPiece() {
        // The folder's name is new in each run, so the user's cache has not seen this content.
        show.write("a.snd", show.path().string());
        reader.set_sound_loader(project::soundtrack_loader(
            [this](const auto& /*file*/, int sample_rate) -> Result<std::unique_ptr<SoundReader>> {
                ++decodings;
                return std::make_unique<Thumps>(sample_rate, stated_s);
            }));
    }

    project::ParsedScene read(std::string_view scene_keys = "", std::string_view envelope = "0") {
        show.write("scene.json",
                   fmt::format(R"({{"version": 2, "pack": "pack", "sound": "a.snd", {} "bindings": [{}]}})", scene_keys,
                               binding("left", R"("flash")", fmt::format(R"({{"envelope": {}}})", envelope))));
        return reader.read();
    }

    Show show;
    project::ShowReader reader{show.folder()};
    int decodings = 0;
    double stated_s = 2;
};

TEST_CASE_METHOD(ThumpingPiece, "A soundtrack's onsets are at their attacks, and its levels do not lag") {
    const auto track = read().scene->soundtrack;
    REQUIRE(track);
    CHECK(track->length_s == 2);
    for (const double at : thump_times) {
        CAPTURE(at);
        CHECK(track->at(at).seconds_since_onset[0] < 0.007);
        CHECK(track->at(at).seconds_since_onset[2] < 0.003);
        CHECK(track->at(at).levels[0] > 0.7);
        CHECK(track->at(at - 0.02).levels[0] < 0.1);
    }
    CHECK(track->onsets[0].size() == thump_times.size());
}

TEST_CASE_METHOD(ThumpingPiece, "A piece hears its own sound up to its length, and never the live input") {
    const auto scene = read(R"("length": 1,)", R"({"driver": "audio.onset", "band": "high", "decay": 1})").scene;
    const Audio live_input{.levels = {1, 1, 1}, .seconds_since_onset = {0, 0, 0}};
    const auto at = [&](double seconds) {
        return scene::Evaluator().evaluate(*scene, {{.seconds = seconds}, live_input, {}});
    };
    CHECK(at(0.75).bindings[0].scalars[0] == Approx(std::exp(-0.25)).margin(0.003));
    CHECK(at(1.25).bindings[0].scalars[0] == Approx(std::exp(-0.75)).margin(0.003));
    CHECK(at(0.5).levels[0] > 0.7);
    CHECK(at(1.22).levels[0] == 0);
}

TEST_CASE_METHOD(ThumpingPiece, "A phase that the soundtrack turns is the same after a seek, and obeys audioListen") {
    const auto scene =
        read("", R"({"driver": "clock.integrate", "rate": {"driver": "audio.band", "band": "low"}})").scene;
    const auto phase = [&](int frames, const Knobs& knobs) {
        scene::Evaluator evaluator;
        for (int frame = 0; frame < frames; ++frame)
            evaluator.evaluate(*scene, {{.seconds = 1.8 * frame / frames}, {}, knobs});
        return evaluator.evaluate(*scene, {{.seconds = 1.8}, {}, knobs}).bindings[0].scalars[0];
    };
    CHECK(phase(0, {}) > 0.3);
    CHECK(phase(11, {}) == Approx(phase(0, {})));
    CHECK(phase(500, {.masters = {.audio_listen = 0.5}}) == Approx(phase(0, {}) / 2).margin(0.005));
}

TEST_CASE_METHOD(ThumpingPiece, "A sound is analysed once, unless what was kept of it is damaged") {
    auto first = read().scene;
    CHECK(read(R"("length": 1,)").scene->soundtrack == first->soundtrack);
    const scene::Soundtrack track = *first->soundtrack;
    const std::string id = first->media.at(show / "a.snd")->id();
    first.reset();
    CHECK(read().scene->soundtrack->levels == track.levels);
    CHECK(decodings == 1);

    for (const Path& entry : entries_of(user_cache_folder() / "sounds/analyses")) {
        if (entry.stem() == id) std::filesystem::resize_file(entry, 500);
    }
    CHECK(read().scene->soundtrack->onsets == track.onsets);
    CHECK(decodings == 2);
}

TEST_CASE_METHOD(ThumpingPiece, "A piece whose sound is missing keeps its length, and says where that comes from") {
    const auto check = [&](const project::ParsedScene& parsed, double length_s, const std::string& source) {
        REQUIRE(parsed.state == project::ParsedScene::State::whole);
        CHECK(parsed.scene->length_s == length_s);
        CHECK_THAT(parsed.report.text(Severity::warning), ContainsSubstring("a.snd") && ContainsSubstring(source));
    };
    std::filesystem::rename(show / "a.snd", show / "away");
    check(read(), 60, "for want of");
    check(read(R"("markers": [{"at": 7}],)"), 7, "last key or marker");
    check(
        read(R"("markers": [{"at": 7}],)", R"({"driver": "keys", "unit": "beats", "keys": [{"at": 16, "value": 1}]})"),
        8, "last key or marker");

    std::filesystem::rename(show / "away", show / "a.snd");
    const project::ParsedScene whole = read();
    CHECK(whole.report.problems().empty());
    std::filesystem::remove(show / "a.snd");
    CHECK(whole.files.changed());
    check(read(R"("markers": [{"at": 7}],)"), 2, "last had");
    check(read(R"("length": 3,)"), 3, R"(its "length")");

    stated_s = 5;
    show.write("a.snd", show.path().string() + " cut short");
    check(read(), 5, "header");
}

TEST_CASE_METHOD(ThumpingPiece, "A sound over the limit is refused, and so is a client's from outside the show") {
    stated_s = 3700;
    CHECK_THAT(read().report.text(), ContainsSubstring("a.snd: is longer than the limit of 60 minutes"));

    const Folder elsewhere;
    elsewhere.write("b.snd", "sound");
    const std::string text = replaced(show.read("scene.json"), "a.snd", (elsewhere / "b.snd").string());
    decodings = 0;
    CHECK_THAT(reader.read({.text = text, .origin = "a client"}).report.text(),
               ContainsSubstring("sound: is outside the show's folder"));
    CHECK(decodings == 0);
}

TEST_CASE_METHOD(ThumpingPiece,
                 "A stored piece knows its length and beats before it is loaded, and without its sound") {
    const state::ObjectStore objects(show.folder(), project::RepairPolicy::repair);
    const auto frozen = state::freeze(read(R"("transport": {"bpm": 90, "first_beat": 0.5},)").scene);
    must(frozen->write(objects));
    CHECK(frozen->media_ids.size() == 1);

    const auto stored = state::LookReader(objects).read(frozen->id);
    CHECK(stored->length_s == 2);
    CHECK(stored->beginning().beats() == -0.75);
    CHECK(state::thaw(*stored, objects, reader.sound_loader()).scene->soundtrack == frozen->scene->soundtrack);
    CHECK(state::thaw(*stored, objects).scene->length_s == 2);
}

TEST_CASE_METHOD(Show, "A stored look that is no piece knows its tempo before it is loaded") {
    write("scene.json", R"({"version": 2, "pack": "pack", "transport": {"bpm": 90}, "bindings": []} // Slow.)");
    const state::ObjectStore objects(folder(), project::RepairPolicy::repair);
    const auto frozen = state::freeze(reading().scene);
    must(frozen->write(objects));
    CHECK(state::LookReader(objects).read(frozen->id)->bpm == 90);
}

}  // namespace
}  // namespace limn::test
