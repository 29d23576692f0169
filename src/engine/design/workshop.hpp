#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include "engine/design/plan_loader.hpp"
#include "engine/design/probe.hpp"
#include "engine/store/scene_file_state.hpp"

namespace limn::engine {

/// How one try at a new design ended.
struct Attempt {
    /// Null if it was refused.
    std::shared_ptr<const render::Plan> plan;
    /// As much as could be read, or null.
    std::shared_ptr<const scene::Scene> scene;
    Report report;
    std::optional<Probe> probe;
    /// Its text is that of scene.json.
    bool is_from_file = false;
};

/// The design as it stood when a job began.
struct Bench {
    /// With a pack, though it may never have played.
    std::shared_ptr<const scene::Scene> scene;
    /// With none, nothing is probed.
    std::optional<Thresholds> thresholds;
    /// Set once the job's result is no longer wanted.
    std::shared_ptr<std::atomic<bool>> is_overtaken = std::make_shared<std::atomic<bool>>();
};

/// All the slow work of an edit, and the only writer of the author's files. For the loader thread.
class Workshop {
public:
    Workshop(gpu::Device& device, ShowReader reader, const VetOptions& options, OpenVideo open_video, bool may_write);

    [[nodiscard]] Attempt build(Reading reading, const Bench& bench, Vetter::Retry retry = Vetter::Retry::yes);

    [[nodiscard]] Attempt load_text(ShowReader::Draft draft, const Bench& bench);
    [[nodiscard]] Attempt load_file(const Bench& bench);
    /// Nothing if no file that the design depends on has changed.
    [[nodiscard]] std::optional<Attempt> load_changes(const Bench& bench);

    /// These two write their files only if the design is accepted with them.
    [[nodiscard]] Attempt upsert_effect(const std::string& name, const std::string& wgsl,
                                        std::optional<std::string> descriptor, const Bench& bench);
    /// `change` is made to identity.json as it is, which after a pull may hold more than design does.
    [[nodiscard]] Attempt change_identity(const nlohmann::json& change, const Bench& bench);
    [[nodiscard]] Result<> remove_effect(const std::string& name, const Bench& bench);

    /// Refuses if scene.json holds an edit that has not been accepted.
    [[nodiscard]] Result<> write_scene_file(const scene::Scene& scene);
    /// Loads the text, and writes it if it is accepted.
    [[nodiscard]] Attempt save_text(std::string text, const Bench& bench);

    [[nodiscard]] const SceneFileState& file_state() const { return file_state_; }
    void set_file_state(SceneFileState state);
    /// The engine is stopping, with this in scene.json.
    void leave(const std::string& text);
    /// The next change to an effect or the pack tries scene.json again, and not the design's own text.
    void await_file() { is_file_awaited_ = true; }

    [[nodiscard]] ShowReader& reader() { return reader_; }
    [[nodiscard]] PlanLoader& plans() { return plans_; }

private:
    Attempt rebuild(const Result<std::string>& file_text, const Bench& bench);
    Attempt load_file_text(const Result<std::string>& text, const Bench& bench);
    [[nodiscard]] Result<> check_scene_file() const;
    Attempt load_draft(ShowReader::Draft draft, const Bench& bench);
    Result<> write_effect(const scene::Effect& effect, bool with_descriptor);
    void add_thumbnails(Probe& probe, const scene::Scene& scene, const scene::Scene& before);

    ShowReader reader_;
    PlanLoader plans_;
    bool may_write_;
    SceneFileState file_state_;
    bool is_file_awaited_ = false;
    bool was_effect_written_ = false;
    /// Nothing until the first look at the files.
    std::optional<FileStamps> scene_stamp_;
    FileStamps watched_;
};

}  // namespace limn::engine
