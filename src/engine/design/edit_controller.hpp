#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "engine/design/change_log.hpp"
#include "engine/design/draft_keeper.hpp"
#include "engine/design/start_up.hpp"
#include "engine/desk/show_state.hpp"
#include "engine/store/async_writer.hpp"
#include "engine/watch/telemetry.hpp"
#include "platform/event_loop.hpp"

namespace limn::engine {

/// Every edit of the design leg goes through here, one at a time, whether it comes from a file or a client. For the
/// control thread: the slow part of each runs on the loader's.
class EditController {
public:
    struct Parts {
        ShowFolder show;
        SceneLoader& scene_loader;
        WorkQueue& loader;
        EventLoop& control;
        AsyncWriter& disk;
        ShowState& desk;
        Telemetry& telemetry;
        std::function<Thresholds()> thresholds;
        /// Called when an edit has gone straight to live.
        std::function<void()> on_live_edit;
    };

    /// Who asks, and where the answer goes.
    struct Requester {
        Actor actor = Actor::system;
        Reply reply;
    };

    explicit EditController(Parts parts) : parts_(std::move(parts)) {}

    /// Nothing else may be called before this.
    void begin(const FirstDesign& first, std::chrono::nanoseconds elapsed);

    /// It has a pack and a text, though it may never have played.
    [[nodiscard]] const scene::Scene& scene() const { return *scene_; }
    [[nodiscard]] const ChangeLog& changes() const { return changes_; }
    [[nodiscard]] const DraftKeeper& draft() const { return draft_; }

    /// Only if nothing else is going on.
    void look_for_saved_files();
    /// In its turn.
    void load_saved_files(Actor actor);
    void load(std::string text, std::optional<std::int64_t> base_rev, Requester requester);
    void reload(Requester requester);
    /// Loads a scene file other than scene.json, as a draft.
    void load_file(Path file, Requester requester);
    void upsert_effect(const std::string& name, const std::string& wgsl, const std::optional<std::string>& descriptor,
                       Requester requester);
    void remove_effect(const std::string& name, Requester requester);
    /// `change` is as Identity::changed takes it.
    void change_identity(const nlohmann::json& change, Requester requester);
    void save(bool bake_knobs, std::optional<std::int64_t> base_rev, Requester requester);
    /// Overtakes the edits that clients are waiting for.
    [[nodiscard]] Result<nlohmann::json> pull(Actor actor);

    /// Runs a question that changes nothing on the loader thread, in its turn.
    void ask(std::function<Result<nlohmann::json>(SceneLoader&)> question, Reply reply);

    /// Tells authors, as for a refused edit, of something that went wrong after one was accepted.
    void announce_failure(std::string_view target, const std::string& message);

private:
    /// Runs on the loader thread, and gives what is then to be done on the control thread.
    using Work = std::function<std::function<void()>(SceneLoader&, const LoadContext&)>;

    struct Job {
        /// Called on the control thread when its turn comes. Null if there is nothing left to do.
        std::function<Work()> prepare;
        std::shared_ptr<std::atomic<bool>> is_overtaken = std::make_shared<std::atomic<bool>>();
    };

    /// An edit as `hot_reload` and the change log name it.
    struct Edit {
        std::string target;
        Requester requester;
        Instant began{};
        /// It does not build on design's text.
        bool displaces_draft = false;
    };

    void enqueue(std::function<Work()> prepare);
    void run_next();
    [[nodiscard]] Result<> check_rev(std::optional<std::int64_t> base_rev) const;
    /// `after` runs if the attempt is accepted, and may give an answer in place of the usual one.
    Work attempt(Edit edit, std::function<LoadResult(SceneLoader&, const LoadContext&)> make,
                 std::function<void(nlohmann::json&)> after = {});
    void conclude_watch(const LoadResult& attempt, Instant began, Actor actor);
    void adopt(const LoadResult& attempt, const Edit& edit);
    void record(Actor actor, std::string_view facet, std::string_view summary);
    void announce(const LoadResult& attempt, const Edit& edit);

    Parts parts_;
    std::shared_ptr<const scene::Scene> scene_;
    DraftKeeper draft_{parts_.show, parts_.disk, parts_.desk.deck().has_two_legs()};
    ChangeLog changes_;
    std::deque<Job> jobs_;
    bool is_working_ = false;
    bool last_was_ok_ = true;
};

}  // namespace limn::engine
