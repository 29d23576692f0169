#pragma once

#include <deque>

#include "engine/observer.hpp"
#include "engine/start_up.hpp"
#include "state/draft_keeper.hpp"

namespace limn::engine {

/// An edit that design has accepted.
struct AppliedEdit {
    std::int64_t rev = 0;
    std::optional<Probe> probe;
    std::vector<std::string> warnings;
};

/// Every edit of design goes through here, one at a time, whether it comes from a file or a client. For the control
/// thread: the slow part of each runs on the edit queue.
class EditController {
public:
    struct Parts {
        show::Show& show;
        SceneLoader& loader;
        JobQueue& queue;
        EventLoop& control;
        project::FileWatcher& watcher;
        state::StateStore& store;
        state::AsyncWriter& writer;
        std::function<project::Thresholds()> thresholds;
        std::function<void(const LoadReport&)> on_load;
        std::function<void(const ChangeLog::Entry&)> on_edit;
    };

    /// Who asks, and where the answer goes.
    struct Requester {
        Actor actor = Actor::system;
        std::function<void(Result<AppliedEdit>)> reply;
        /// If set, it is called in place of `reply` when a load fails.
        std::function<void(const Error&, const std::vector<Problem>&)> refuse;
    };

    struct SaveOptions {
        bool bakes_knobs = false;
        /// The operator has adopted what an agent wrote.
        bool adopts = false;
        /// Also over an edit of the file that does not load.
        bool is_forced = false;
    };

    EditController(Parts parts, bool has_two_legs)
        : parts_(std::move(parts)), draft_(parts_.store, parts_.writer, has_two_legs) {}

    /// Nothing else may be called before this.
    void begin(const StartResult& start, Instant began);

    /// It has a pack and a text, though it may never have played.
    [[nodiscard]] const scene::Scene& scene() const { return *scene_; }
    [[nodiscard]] const ChangeLog& changes() const { return changes_; }
    [[nodiscard]] const state::DraftKeeper& draft() const { return draft_; }

    /// The errors and warnings of design's scene, and the bindings that its look leaves out for them.
    [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }
    [[nodiscard]] const BindingIds& broken() const { return broken_; }
    /// Null unless the scene file holds an edit that does not load.
    [[nodiscard]] const RefusedFile* refused_file() const { return refused_file_.get(); }
    /// Fails unless design's look is the whole of its scene. No other may be promoted or kept as a look.
    [[nodiscard]] Result<> check_is_whole() const;

    /// Loads whichever of design's files have changed.
    void load_saved_files(Actor actor);
    /// The watcher may see a pack that limn-prep has saved before limn-prep answers. So while the result is held, a
    /// change of the pack's files counts as this actor's, and not as the author's own.
    [[nodiscard]] std::shared_ptr<const Actor> expect_pack_change(Actor actor);
    /// With `is_unadopted`, the text counts as an agent's whoever sends it.
    void load(std::string text, bool is_unadopted, std::optional<std::int64_t> base_rev, Requester requester);
    void reload(Requester requester);
    /// Loads a saved look as a draft, with its own knobs in place of design's.
    void load_look(const std::string& name, Requester requester);
    void upsert_effect(const std::string& name, const std::string& wgsl, const NewDescriptor& descriptor,
                       std::optional<std::int64_t> base_rev, Requester requester);
    void remove_effect(const std::string& name, Requester requester);
    /// `change` is as Identity::changed takes it.
    void change_identity(const nlohmann::json& change, Requester requester);
    void save(SaveOptions options, std::optional<std::int64_t> base_rev, Requester requester);
    [[nodiscard]] Result<> promote(std::chrono::nanoseconds fade, show::Quantize quantize);
    /// Overtakes each edit that has not yet written its files.
    [[nodiscard]] Result<> pull(Actor actor);

    /// Runs `question(loader)` on the edit queue in its turn, and then `reply` with its result. It must change nothing.
    void ask(const auto& question, const auto& reply) {
        enqueue_work([question, reply](SceneLoader& loader, const LoadContext&) {
            return [reply, answer = question(loader)] { reply(answer); };
        });
    }

    /// Tells authors, as for a refused edit, of something that went wrong after one was accepted.
    void report_failure(std::string target, const std::string& message);

private:
    /// Runs on the edit queue, and gives what is then to be done on the control thread.
    using Work = std::function<std::function<void()>(SceneLoader&, const LoadContext&)>;
    using Load = std::function<LoadResult(SceneLoader&, const LoadContext&)>;

    struct Job {
        /// Called on the control thread when its turn comes. It gives null if there is nothing left to do.
        std::function<Work()> prepare;
        /// With one leg, this orders a saved scene against the cues that come while it loads.
        show::Sequence sequence = 0;
        std::shared_ptr<EditTicket> ticket = std::make_shared<EditTicket>();
    };

    struct Edit {
        /// As LoadReport::target.
        std::string target;
        Requester requester;
        Instant began = steady_now();
        /// Called once it is accepted, unless a pull has since replaced design.
        std::function<void()> on_adopted;
        /// It writes its text to the scene file.
        bool saves_scene = false;
        bool is_unadopted = false;
    };

    void enqueue(std::function<Work()> prepare);
    void enqueue_work(Work work);
    void run_next();
    /// Refuses the request and gives false if design has moved on since `base_rev`.
    [[nodiscard]] bool check_rev(std::optional<std::int64_t> base_rev, const Requester& requester) const;
    Work edit_work(Edit edit, Load load);
    void finish_edit(const Edit& edit, const LoadResult& result, const EditTicket& ticket);
    void finish_file_load(const LoadResult& result, Instant began, Actor actor);
    [[nodiscard]] Actor pack_editor() const;
    void adopt(const LoadResult& result, const Edit& edit);
    [[nodiscard]] Result<> check_may_save(const SaveOptions& options, Actor actor) const;
    void clear_baked_overrides(const Knobs& baked);
    void record(Actor actor, std::string facet, std::string summary);
    void report(const LoadResult& result, const Edit& edit);

    Parts parts_;
    std::shared_ptr<const scene::Scene> scene_;
    /// The last accepted one. With one leg, live may since have been given another.
    show::LookPtr look_;
    BindingIds broken_;
    std::vector<Problem> problems_;
    std::shared_ptr<const RefusedFile> refused_file_;
    state::DraftKeeper draft_;
    ChangeLog changes_;
    std::deque<Job> jobs_;
    /// In the order that limn-prep serves them.
    std::vector<std::weak_ptr<const Actor>> pack_editors_;
    bool is_working_ = false;
    bool last_was_ok_ = true;
};

[[nodiscard]] std::string summary_of(const scene::Scene& scene);

}  // namespace limn::engine
