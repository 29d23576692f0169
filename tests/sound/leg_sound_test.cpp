#include <catch2/catch_approx.hpp>

#include "sound/sound_cache.hpp"
#include "tests/sound/simulated_show.hpp"

namespace limn::test {
namespace {

float sample_at(const sound::LegSound& leg, double seconds) {
    return leg.mix_offline(sound::frames_in(seconds), 1, {}, {}).front();
}

/// A file of as many seconds of sound as it has bytes.
class SecondsReader final : public SoundReader {
public:
    explicit SecondsReader(std::uint64_t seconds) : seconds_left_(seconds) {}

    Result<std::span<const float>> read() override {
        if (seconds_left_ == 0) return std::span<const float>();
        --seconds_left_;
        return second_;
    }
    [[nodiscard]] std::optional<Error> damage() const override { return std::nullopt; }
    [[nodiscard]] std::optional<double> stated_seconds() const override { return std::nullopt; }

private:
    std::uint64_t seconds_left_;
    std::vector<float> second_ = std::vector(sound::sample_rate * sound::channels, 2.0F);
};

}  // namespace

TEST_CASE("sound of a clip starts, loops and ends with its picture") {
    // It rises by 0.25 a second.
    const auto rising = sound_of(3, [](sound::Frames frame) {
        const auto level = static_cast<float>(sound::seconds_in(frame) / 4);
        return std::array{level, level};
    });
    const auto near = [](double level) { return Catch::Approx(level).margin(0.002); };

    const auto loop = film_of(rising, 2, {.start_s = 10, .volume = 1});
    CHECK(sample_at(*loop, 9.9) == 0);
    CHECK(sample_at(*loop, 11) == near(0.25));
    CHECK(sample_at(*loop, 1011.5) == near(0.375));
    // The seam is spread over 5 ms.
    CHECK(sample_at(*loop, 12) == Catch::Approx(0.5).margin(0.003));
    CHECK(sample_at(*loop, 12.0025) == near(0.25));
    CHECK(sample_at(*loop, 12.005) == near(0));

    const auto once = film_of(rising, 2, {.start_s = -1, .loops = false, .volume = 0.5});
    CHECK(sample_at(*once, 0.5) == near(0.1875));
    CHECK(sample_at(*once, 1.5) == 0);

    const auto longer_picture = film_of(rising, 5, {.volume = 1});
    CHECK(sample_at(*longer_picture, 4) == 0);
    CHECK(sample_at(*longer_picture, 6) == near(0.25));
}

TEST_CASE("sound is decoded once for all who play it, within a budget") {
    const Folder folder;
    const auto file = [&](const char* name, const char* bytes) {
        folder.write(name, bytes);
        return must(MediaFile::open(folder / name));
    };
    const auto open = [](const std::shared_ptr<const MediaFile>& media, int) -> Result<std::unique_ptr<SoundReader>> {
        if (media->bytes() == 1) return fail(Code::invalid, "it has no sound");
        return std::make_unique<SecondsReader>(media->bytes());
    };
    const auto seconds_of = [](const std::shared_ptr<const sound::DecodedSound>& decoded) {
        REQUIRE(eventually([&] { return decoded->is_finished(); }));
        return sound::seconds_in(decoded->frames());
    };
    sound::SoundCache cache(open, sound::frames_in(5));

    auto first = cache.get(file("a", "123"));
    CHECK(seconds_of(first) == 3);
    CHECK(first->sample(0, 0) == Catch::Approx(1).margin(0.001));
    cache.collect();
    CHECK(cache.get(file("copy of a", "123")) == first);
    CHECK(seconds_of(cache.get(file("silent", "1"))) == 0);
    CHECK(seconds_of(cache.get(file("b", "1234"))) == 2);

    first.reset();
    cache.collect();
    CHECK(seconds_of(cache.get(file("b", "1234"))) == 4);

    // Of a file that is only upcoming, one second is decoded, and so there is room for the next.
    const std::array<std::shared_ptr<const MediaFile>, 1> upcoming{file("c", "12345")};
    cache.collect(upcoming);
    CHECK(seconds_of(cache.get(file("b", "1234"))) == 4);
    cache.collect(upcoming);
    CHECK(seconds_of(cache.get(upcoming[0])) == 5);
}

}  // namespace limn::test
