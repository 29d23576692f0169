#pragma once

#include "project/session_file.hpp"
#include "show/show.hpp"
#include "state/async_writer.hpp"
#include "state/media_keeper.hpp"
#include "state/state_store.hpp"

namespace limn::engine {

/// Decides when state.json and session.json are written. For the control thread: the writes run on the writer's.
class StateSaver {
public:
    struct Parts {
        const show::Show& show;
        const project::EngineSettings& settings;
        state::StateStore& store;
        state::MediaKeeper& media;
        state::AsyncWriter& writer;
    };

    /// `session` is what session.json holds.
    StateSaver(Parts parts, project::OperatorState session) : parts_(parts), session_(std::move(session)) {}

    /// A take is saved at once, a stream of knob turns a few times a second, and one of control values less often.
    void note_change(show::Change change);
    /// Call it every few milliseconds, once the show has started.
    void tick();

    enum class Reason : std::uint8_t {
        change,
        asked,     // session.json is written even if it has not changed.
        deleted,   // The state folder has gone, with the copies of the media.
        stopping,  // As `asked`, and a look on probation is not blamed at the next start.
    };

    void save(Reason reason);

private:
    [[nodiscard]] state::MediaKeeper::Files media_of(const show::Snapshot& snapshot) const;

    Parts parts_;
    project::OperatorState session_;
    Instant saved_at_{};
    Instant due_at_ = Instant::max();
    /// Set on the control thread and cleared on the writer's, since a later write may replace the one that asked for
    /// it.
    std::atomic<bool> must_copy_again_ = false;
};

}  // namespace limn::engine
