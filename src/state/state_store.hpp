#pragma once

#include <mutex>

#include "state/frozen_look.hpp"
#include "state/scene_state.hpp"

namespace limn::state {

/// The one state file, state.json, and the objects that it names. It is always written whole. For any thread.
class StateStore {
public:
    struct Content {
        /// Of the scene file that is being played.
        SceneState scene;
        /// The knobs that session.json was to hold. If it holds others, someone has edited it.
        std::optional<Knobs> session_knobs;
    };

    /// Reads the state, or migrates that of an earlier release. Only with RepairPolicy::repair is anything written.
    /// `run` tells one run of the supervisor from the next.
    StateStore(const project::ShowFolder& show, project::RepairPolicy policy, std::int64_t run);
    ~StateStore();

    [[nodiscard]] const ObjectStore& objects() const { return objects_; }
    [[nodiscard]] Content content() const;

    /// Makes a change, and waits for the disk. If the write fails, the change is kept for the next one.
    [[nodiscard]] Result<> update(const std::function<void(Content&)>& change);
    /// Makes a change that the next write takes with it. It waits for a write that is under way.
    void stage(const std::function<void(Content&)>& change);
    /// Writes only if that is a change, or the last write failed.
    [[nodiscard]] Result<> set_agents_work(bool is_in_draft, const std::vector<std::int64_t>& unadopted);
    /// Whether the file has been deleted since it was written, as it is with the whole state folder.
    [[nodiscard]] bool was_deleted() const;

private:
    struct OtherScenes;

    [[nodiscard]] Path file() const { return objects_.show().state_dir() / "state.json"; }
    void read(const std::string& text);
    /// False if there is no earlier state.
    bool migrate();
    /// With no state to name them, the next write would collect the looks.
    void keep_looks_in_history() const;
    [[nodiscard]] Result<> write();

    ObjectStore objects_;
    bool may_write_;
    std::int64_t run_;
    mutable std::mutex mutex_;
    Content content_;
    std::unique_ptr<OtherScenes> others_;
    bool has_written_ = false;
    bool is_unsaved_ = false;
};

}  // namespace limn::state
