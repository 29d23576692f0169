#include "engine/fixture_keeper.hpp"

#include <nlohmann/json.hpp>

#include "platform/log.hpp"
#include "project/fixture_samples.hpp"

namespace limn::engine {

bool FixtureKeeper::Placement::suits(const scene::Scene& scene) const {
    return pack_hash == scene.pack->hash && groups == scene.identity.groups;
}

FixtureKeeper::FixtureKeeper(Parts parts)
    : parts_(std::move(parts)),
      sender_(parts_.folder.root().string()),
      store_(parts_.folder, parts_.policy),
      queue_(parts_.control) {}

void FixtureKeeper::reload(std::function<void()> done) {
    ++reloads_under_way_;
    const auto load = [this, scene = parts_.scene()] {
        const FixtureStore::Reading& reading = store_.read();
        const bool has_places = scene && !reading.file.fixtures.empty();
        return std::pair(reading, has_places ? place(reading.file.fixtures, *scene) : Placement());
    };
    queue_.run(load, [this, done = std::move(done)](const std::pair<FixtureStore::Reading, Placement>& loaded) {
        --reloads_under_way_;
        take(loaded.first, loaded.second);
        parts_.watcher.watch("fixtures", reading_.stamps, [this] { parts_.control.post([this] { reload({}); }); });
        if (done) done();
    });
}

FixtureKeeper::Placement FixtureKeeper::place(std::span<const dmx::Fixture> fixtures, const scene::Scene& scene) {
    Report report;
    const auto sampler = make_sampler(project::sample_points_of(fixtures, scene, report));
    if (!sampler) report.error(sampler.error().within("the fixtures get no light").message);
    Placement placement{scene.pack->hash, scene.identity.groups, sampler.value_or(nullptr)};
    for (const Problem& problem : report.problems()) placement.problems.push_back(problem.text);
    return placement;
}

Result<std::shared_ptr<render::LightSampler>> FixtureKeeper::make_sampler(const render::SamplePoints& points) {
    if (!shader_) shader_ = LIMN_TRY(render::LightSampler::compile(parts_.device));
    return render::LightSampler::create(parts_.device, shader_, points);
}

void FixtureKeeper::take(const FixtureStore::Reading& reading, const Placement& placement) {
    for (const std::string& problem : placement.problems) {
        if (!std::ranges::contains(placement_.problems, problem)) log::warning(problem);
    }
    if (reading.file.fixtures != reading_.file.fixtures) rig_.set_fixtures(reading.file.fixtures);
    reading_ = reading;
    placement_ = placement;
    // There is no look, or the sampler could not be made. Receivers would otherwise hold the last light that they got.
    if (!reading_.file.fixtures.empty() && !placement_.sampler) rig_.darken();
    if (parts_.may_connect) parts_.input.set(reading_.file.receive, sender_.ports());
    update_status();
    parts_.on_change();
}

void FixtureKeeper::tick(const dmx::Rig::Masters& masters) {
    const project::FixtureFile& file = reading_.file;
    if (!file.fixtures.empty() && reloads_under_way_ == 0) {
        if (const auto scene = parts_.scene(); scene && !placement_.suits(*scene)) reload({});
    }
    if (auto sampled = sampler() ? sampler()->take() : std::nullopt) {
        // Levels wait half a period for their packet, on average. They are put that much early, so that the lights
        // change with the picture.
        const auto lead = from_seconds(0.5 / file.rate_hz);
        rig_.receive(sampled->shown_at + file.delay - lead, std::move(sampled->lights));
    }
    if (rig_.tick(masters, parts_.clock()) && parts_.may_connect) send(masters);
    if (update_status()) parts_.on_change();
}

void FixtureKeeper::send(const dmx::Rig::Masters& masters) {
    const dmx::Rig::Masters before = std::exchange(sent_masters_, masters).value_or(masters);
    const bool is_urgent = masters.dimmer != before.dimmer || (masters.picture == 0 && before.picture != 0);
    sender_.put(reading_.file.send, reading_.file.rate_hz, rig_.levels(), is_urgent);
}

bool FixtureKeeper::update_status() {
    const dmx::Receiver::Status input = parts_.input.status();
    Status status{reading_.warnings, input.heard};
    status.problems.append_range(placement_.problems);
    status.problems.append_range(sender_.problems());
    if (!input.problem.empty()) status.problems.push_back(input.problem);
    return std::exchange(status_, status) != status;
}

void FixtureKeeper::when_settled(std::function<void()> done) {
    queue_.post([this, done = std::move(done)] { parts_.control.post(done); });
}

void FixtureKeeper::set(const nlohmann::json& content, std::optional<std::string> base_hash,
                        std::function<void(Result<>)> done) {
    queue_.run([this, content, base_hash = std::move(base_hash)] { return store_.write(content, base_hash); },
               [this, done = std::move(done)](const Result<>& saved) {
                   if (saved) {
                       reload([done] { done({}); });
                   } else {
                       done(saved);
                   }
               });
}

Result<> FixtureKeeper::identify(const std::string& id) {
    if (rig_.identify(id, parts_.clock())) return {};
    const std::vector<dmx::Fixture>& fixtures = reading_.file.fixtures;
    if (fixtures.empty()) return fail(Code::not_found, "the show has no fixtures; fixtures.set adds them");
    std::vector<std::string_view> ids(fixtures.size());
    std::ranges::transform(fixtures, ids.begin(), &dmx::Fixture::id);
    return fail(Code::not_found, "unknown fixture {}; {}", quote(id), advice(id, ids));
}

}  // namespace limn::engine
