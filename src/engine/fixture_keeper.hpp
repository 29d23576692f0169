#pragma once

#include "dmx/rig.hpp"
#include "dmx/sender.hpp"
#include "engine/dmx_input.hpp"
#include "engine/fixture_store.hpp"
#include "engine/job_queue.hpp"
#include "project/file_watcher.hpp"
#include "render/light_sampler.hpp"
#include "scene/scene.hpp"

namespace limn::engine {

/// Follows fixtures.json, keeps its fixtures placed on live's canvas, and sends the light that the render thread
/// samples there. For the control thread, which it never blocks.
class FixtureKeeper {
public:
    struct Parts {
        gpu::Device& device;
        const project::ShowFolder& folder;
        project::RepairPolicy policy;
        EventLoop& control;
        project::FileWatcher& watcher;
        DmxInput& input;
        /// The present time. Unlike the show's clock, it does not run ahead by the latency.
        Clock clock;
        /// Without this, no socket is opened.
        bool may_connect = false;
        /// The scene whose regions the fixtures follow, or null.
        std::function<std::shared_ptr<const scene::Scene>()> scene;
        /// Called after a change of the sampler, the file or the status.
        std::function<void()> on_change;
    };

    struct Status {
        bool operator==(const Status&) const = default;

        /// What keeps light from being sent or a desk from being heard.
        std::vector<std::string> problems;
        /// The universes that a desk is sending now.
        std::vector<int> heard;
    };

    explicit FixtureKeeper(Parts parts);

    /// Call it once live is loaded, and from then on `tick` every few milliseconds.
    void begin() { reload({}); }
    void tick(const dmx::Rig::Masters& masters);
    /// Sends the fixtures dark and ends their streams, and waits for that. Call it once the control thread has stopped.
    void stop() { sender_.stop(); }
    /// Until then, the lamps keep what an earlier engine sent them, and `stop` has no stream to end.
    [[nodiscard]] bool has_sent() const { return sent_masters_.has_value(); }

    [[nodiscard]] const FixtureStore::Reading& reading() const { return reading_; }
    [[nodiscard]] const Status& status() const { return status_; }
    [[nodiscard]] const dmx::Rig& rig() const { return rig_; }
    /// For the render thread. Null if there is nothing to sample.
    [[nodiscard]] const std::shared_ptr<render::LightSampler>& sampler() const { return placement_.sampler; }

    /// Calls `done` once all that has been read or written so far is in force.
    void when_settled(std::function<void()> done);
    /// Writes the file, and answers once it is in force.
    void set(const nlohmann::json& content, std::optional<std::string> base_hash, std::function<void(Result<>)> done);
    [[nodiscard]] Result<> identify(const std::string& id);

private:
    /// The fixtures on one pack.
    struct Placement {
        [[nodiscard]] bool suits(const scene::Scene& scene) const;

        std::optional<std::uint64_t> pack_hash;
        std::map<std::string, std::vector<std::string>> groups;
        std::shared_ptr<render::LightSampler> sampler;
        std::vector<std::string> problems;
    };

    void reload(std::function<void()> done);
    /// These two are for the keeper's own thread.
    [[nodiscard]] Placement place(std::span<const dmx::Fixture> fixtures, const scene::Scene& scene);
    [[nodiscard]] Result<std::shared_ptr<render::LightSampler>> make_sampler(const render::SamplePoints& points);
    void take(const FixtureStore::Reading& reading, const Placement& placement);
    void send(const dmx::Rig::Masters& masters);
    /// True if it has changed.
    bool update_status();

    Parts parts_;
    FixtureStore::Reading reading_;
    Placement placement_;
    Status status_;
    int reloads_under_way_ = 0;
    dmx::Rig rig_;
    dmx::Sender sender_;
    std::optional<dmx::Rig::Masters> sent_masters_;
    // Only the queue's thread uses these two.
    FixtureStore store_;
    std::shared_ptr<const render::LightSampler::Shader> shader_;
    JobQueue queue_;
};

}  // namespace limn::engine
