#pragma once

#include <atomic>

#include "engine/broken_bindings.hpp"
#include "engine/loaded_look.hpp"
#include "engine/probe.hpp"
#include "state/state_store.hpp"

namespace limn::engine {

/// How one try at a new design ended.
struct LoadResult {
    void refuse(const Error& error);

    /// Null if it was refused.
    show::LookPtr look;
    /// As much as could be read, or null.
    std::shared_ptr<const scene::Scene> scene;
    /// What its look leaves out.
    BindingIds broken;
    /// What is wrong with this scene. `report` may also speak of others that were tried.
    std::vector<Problem> problems;
    Report report;
    /// Why it was refused, if it was.
    Code refusal = Code::invalid;
    std::optional<Probe> probe;
    /// Its text is that of scene.json.
    bool is_from_file = false;
    /// Set if it is a saved look: the overrides that design is to have.
    std::optional<Overrides> overrides;
};

/// A text of the scene file that design has not taken.
struct RefusedFile {
    std::string text;
    std::vector<Problem> problems;
};

/// Settles the race between an edit that is about to write its files and a pull that would overtake it. For any thread.
class EditTicket {
public:
    /// A pull has come. The edit is overtaken, unless it has been committed.
    void pull() { state_ |= pulled; }
    /// Call it before writing. It is false if the edit has been overtaken.
    [[nodiscard]] bool commit() {
        unsigned untouched = 0;
        return state_.compare_exchange_strong(untouched, committed);
    }

    [[nodiscard]] bool was_pulled() const { return (state_ & pulled) != 0; }
    [[nodiscard]] bool is_overtaken() const { return state_ == pulled; }

private:
    static constexpr unsigned pulled = 1;
    static constexpr unsigned committed = 2;

    std::atomic<unsigned> state_ = 0;
};

/// Design as it stood when a job began.
struct LoadContext {
    /// It has a pack, though it may never have played.
    std::shared_ptr<const scene::Scene> scene;
    /// With none, nothing is probed.
    std::optional<project::Thresholds> thresholds;
    BreakPolicy breaks;
    std::shared_ptr<EditTicket> ticket = std::make_shared<EditTicket>();
};

/// What an upsert does to descriptor.json.
struct NewDescriptor {
    /// With none, the file stays.
    std::optional<std::string> text;
    /// The text is only its values, which are written among the old file's comments.
    bool keeps_comments = false;
};

/// The slow part of each edit: reading, vetting, building and writing. For the edit queue's thread.
class SceneLoader {
public:
    using Retry = shadercheck::ShaderValidator::Retry;

    SceneLoader(project::ShowReader reader, state::StateStore& store, gpu::Device& device,
                const ValidationOptions& options, OpenVideo open_video)
        : reader_(std::move(reader)), plans_(device, options, std::move(open_video)), store_(store) {}

    [[nodiscard]] LoadResult build(project::ParsedScene parsed, const LoadContext& context, Retry retry = Retry::yes);
    /// Builds what `read` gives. If that fails only for bindings that may be broken, it reads again without them.
    [[nodiscard]] LoadResult build_allowing_breaks(
        const std::function<project::ParsedScene(const BindingIds& left_out)>& read, const LoadContext& context,
        Retry retry = Retry::yes);
    [[nodiscard]] LoadResult load_text(project::ShowReader::Draft draft, const LoadContext& context);
    [[nodiscard]] LoadResult load_file(const LoadContext& context);
    [[nodiscard]] LoadResult load_saved_look(const std::string& name, const LoadContext& context);
    /// Gives nothing if no file that design depends on has changed.
    [[nodiscard]] std::optional<LoadResult> load_changes(const LoadContext& context);

    /// These three write their files only if design is accepted with them.
    [[nodiscard]] LoadResult upsert_effect(const std::string& name, const std::string& wgsl,
                                           const NewDescriptor& descriptor, const LoadContext& context);
    /// `change` is made to identity.json as it is, which after a pull may hold more than design does.
    [[nodiscard]] LoadResult change_identity(const nlohmann::json& change, const LoadContext& context);
    [[nodiscard]] LoadResult save_text(std::string text, bool is_forced, const LoadContext& context);
    [[nodiscard]] Result<> remove_effect(const std::string& name, const LoadContext& context);
    /// Unless `is_forced`, it refuses if scene.json holds an edit that has not been accepted.
    [[nodiscard]] Result<> write_scene_file(const scene::Scene& scene, bool is_forced);
    /// Keeps this scene's versions of its effects until their files next change, as a pull needs.
    void hold_effects_of(const scene::Scene& scene);

    /// Takes over what the start has found. `file` is its try at scene.json.
    void begin(state::SceneFileRecord record, bool must_retry_scene_file, const LoadResult& file);
    /// The engine is stopping, with this in scene.json.
    void record_scene_at_stop(const std::string& text);

    /// The files whose change calls for load_changes().
    [[nodiscard]] FileStamps watched_files() const;
    /// Whether load_changes() has work to do although no file has changed.
    [[nodiscard]] bool wants_reload() const { return was_effect_written_ && must_retry_scene_file_; }
    /// Null unless scene.json holds an edit that does not load.
    [[nodiscard]] std::shared_ptr<const RefusedFile> refused_file() const { return refused_file_; }
    [[nodiscard]] project::ShowReader& reader() { return reader_; }
    [[nodiscard]] PlanLoader& plans() { return plans_; }

private:
    LoadResult rebuild(const Result<std::string>& file_text, const LoadContext& context);
    LoadResult load_file_text(const Result<std::string>& text, const LoadContext& context);
    LoadResult load_draft(project::ShowReader::Draft draft, const LoadContext& context);
    LoadResult build_draft(project::ShowReader::Draft draft, const LoadContext& context);
    LoadResult build_file(const Result<std::string>& text, const LoadContext& context);
    [[nodiscard]] bool is_unaccepted(const Result<std::string>& file_text) const;
    void note_file_load(const Result<std::string>& text, const LoadResult& result);
    Result<> write_effect(const scene::Effect& effect, bool with_descriptor);
    void add_thumbnails(Probe& probe, const scene::Scene& scene, const scene::Scene& before);
    /// Waits for the disk, so that the next start knows of it however this engine ends.
    void set_record(state::SceneFileRecord record);

    project::ShowReader reader_;
    PlanLoader plans_;
    state::StateStore& store_;
    state::SceneFileRecord record_;
    /// The next change to an effect or the pack tries scene.json again, and not design's own text.
    bool must_retry_scene_file_ = false;
    bool was_effect_written_ = false;
    std::shared_ptr<const RefusedFile> refused_file_;
    /// Nothing until the first call of load_changes().
    std::optional<FileStamps> scene_stamp_;
    FileStamps watched_;
};

}  // namespace limn::engine
