#include "tests/sound/simulated_show.hpp"

namespace limn::test {

using namespace std::chrono_literals;

std::shared_ptr<sound::DecodedSound> sound_of(double seconds,
                                              const std::function<std::array<float, 2>(sound::Frames)>& frame_at) {
    auto made = std::make_shared<sound::DecodedSound>();
    for (sound::Frames frame = 0; frame < sound::frames_in(seconds); ++frame) made->append(frame_at(frame));
    made->finish();
    return made;
}

std::shared_ptr<sound::DecodedSound> steady_sound(double seconds, float level) {
    return sound_of(seconds, [&](sound::Frames) { return std::array{level, level}; });
}

namespace {

std::shared_ptr<const sound::LegSound> leg_sound_of(scene::Scene scene,
                                                    const std::shared_ptr<const sound::DecodedSound>& samples,
                                                    double picture_s) {
    const Folder folder;
    folder.write("file", "The decoder is not asked.");
    scene.media["file"] = must(MediaFile::open(folder / "file"));
    return std::make_shared<sound::LegSound>(
        std::make_shared<scene::Scene>(std::move(scene)), [&](const auto&) { return samples; },
        [&](std::size_t, std::size_t) { return picture_s; });
}

}  // namespace

std::shared_ptr<const sound::LegSound> piece_of(const std::shared_ptr<const sound::DecodedSound>& samples,
                                                double length_s) {
    return leg_sound_of({.length_s = length_s,
                         .sound = scene::PieceSound{.file = "file"},
                         .soundtrack = std::make_shared<scene::Soundtrack>()},
                        samples, 0);
}

std::shared_ptr<const sound::LegSound> film_of(const std::shared_ptr<const sound::DecodedSound>& samples,
                                               double picture_s, scene::ImageInput clip) {
    clip.file = "file";
    scene::Binding film{.id = "film"};
    film.images[0] = std::move(clip);
    return leg_sound_of({.bindings = {film}}, samples, picture_s);
}

class SimulatedShow::Output final : public sound::Output {
public:
    explicit Output(SimulatedShow& show) : show_(show), card_(show.card) {}
    ~Output() override { card_.playing_on.clear(); }

    [[nodiscard]] const std::vector<sound::Device>& devices() const override { return card_.devices; }

    Result<> start(const sound::Device& device) override {
        card_.playing_on = device.id;
        started_ = show_.now;
        return {};
    }

    Result<Writable> wait() override {
        constexpr auto period = 20ms;
        show_.now += period;
        if (!std::ranges::contains(card_.devices, card_.playing_on, &sound::Device::id))
            return fail(Code::not_found, "it has gone");
        if (card_.is_hung) started_ += period;
        const sound::Frames taken = sound::frames_in(in_seconds(show_.now - started_) * card_.speed);
        const double late = show_.random_() % 20 == 0 ? 10 : 0;
        const double error_s = card_.jitter_s * (std::uniform_real_distribution(-1.0, 1.0)(show_.random_) + late);
        return Writable{taken + buffer_frames - written_,
                        sound::Timing{taken, heard_at(taken) + from_seconds(error_s)}};
    }

    Result<> write(std::span<const float> samples) override {
        if (heard_at(written_) >= show_.now)
            std::ranges::copy(samples, show_.in_flight_.emplace_back(heard_at(written_)).samples.begin());
        written_ += sound::block_frames;
        return {};
    }

private:
    [[nodiscard]] Instant heard_at(sound::Frames frame) const {
        return started_ + card_.latency + from_seconds(sound::seconds_in(frame) / card_.speed);
    }

    SimulatedShow& show_;
    Card& card_;
    Instant started_{};
    sound::Frames written_ = 0;
};

Result<std::unique_ptr<sound::Output>> SimulatedShow::connect() {
    return std::make_unique<Output>(*this);
}

void SimulatedShow::play(std::shared_ptr<const sound::LegSound> sound, std::chrono::nanoseconds lead) {
    live() = {.id = live().id + 1, .sound = std::move(sound), .clock = {now + lead, {}, 1}};
}

void SimulatedShow::run(std::chrono::nanoseconds length, const std::function<void(const Heard&)>& on_block) {
    for (const Instant end = now + length; now < end;) {
        player.order.put(order);
        if (!player.step()) now += 10ms;
        for (; !in_flight_.empty() && in_flight_.front().at <= now; in_flight_.pop_front()) {
            if (on_block) on_block(in_flight_.front());
        }
        if (now < next_trim_) continue;
        next_trim_ = now + 200ms;
        for (std::size_t index = 0; index < order.mix.legs.size(); ++index)
            order.mix.legs[index].clock.set_trim(now, player.status().trims[index].factor);
    }
}

std::vector<float> SimulatedShow::record(std::chrono::nanoseconds length) {
    std::vector<float> left;
    run(length, [&](const Heard& heard) {
        for (std::size_t index = 0; index < heard.samples.size(); index += 2) left.push_back(heard.samples[index]);
    });
    return left;
}

}  // namespace limn::test
