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
struct LoadResult {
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
struct LoadContext {
    /// With a pack, though it may never have played.
    std::shared_ptr<const scene::Scene> scene;
    /// With none, nothing is probed.
    std::optional<Thresholds> thresholds;
    /// Set once the job's result is no longer wanted.
    std::shared_ptr<std::atomic<bool>> is_overtaken = std::make_shared<std::atomic<bool>>();
};

/// All the slow work of an edit, and the only writer of the author's files. For the loader thread.
class SceneLoader {
public:
    SceneLoader(gpu::Device& device, ShowReader reader, const ValidationOptions& options, OpenVideo open_video,
                bool may_write);

    [[nodiscard]] LoadResult build(
        ParsedScene reading, const LoadContext& context,
        shadercheck::ShaderValidator::Retry retry = shadercheck::ShaderValidator::Retry::yes);

    [[nodiscard]] LoadResult load_text(ShowReader::Draft draft, const LoadContext& context);
    [[nodiscard]] LoadResult load_file(const LoadContext& context);
    /// Nothing if no file that the design depends on has changed.
    [[nodiscard]] std::optional<LoadResult> load_changes(const LoadContext& context);

    /// These two write their files only if the design is accepted with them.
    [[nodiscard]] LoadResult upsert_effect(const std::string& name, const std::string& wgsl,
                                           std::optional<std::string> descriptor, const LoadContext& context);
    /// `change` is made to identity.json as it is, which after a pull may hold more than design does.
    [[nodiscard]] LoadResult change_identity(const nlohmann::json& change, const LoadContext& context);
    [[nodiscard]] Result<> remove_effect(const std::string& name, const LoadContext& context);

    /// Refuses if scene.json holds an edit that has not been accepted.
    [[nodiscard]] Result<> write_scene_file(const scene::Scene& scene);
    /// Loads the text, and writes it if it is accepted.
    [[nodiscard]] LoadResult save_text(std::string text, const LoadContext& context);

    [[nodiscard]] const SceneFileState& file_state() const { return file_state_; }
    void set_file_state(SceneFileState state);
    /// The engine is stopping, with this in scene.json.
    void leave(const std::string& text);
    /// The next change to an effect or the pack tries scene.json again, and not the design's own text.
    void await_file() { is_file_awaited_ = true; }

    [[nodiscard]] ShowReader& reader() { return reader_; }
    [[nodiscard]] PlanLoader& plans() { return plans_; }

private:
    LoadResult rebuild(const Result<std::string>& file_text, const LoadContext& context);
    LoadResult load_file_text(const Result<std::string>& text, const LoadContext& context);
    [[nodiscard]] Result<> check_scene_file() const;
    LoadResult load_draft(ShowReader::Draft draft, const LoadContext& context);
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
