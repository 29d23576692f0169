#pragma once

#include <deque>
#include <mutex>
#include <optional>

#include "state/async_writer.hpp"
#include "state/state_store.hpp"

namespace limn::state {

/// Knows how design's text stands to the scene file, and keeps it on disk while it is nowhere else. For one thread.
class DraftKeeper {
public:
    DraftKeeper(StateStore& store, AsyncWriter& writer, bool has_two_legs)
        : store_(store), writer_(writer), has_two_legs_(has_two_legs) {}

    void begin(const std::string& text, bool is_draft, bool is_by_agent, std::vector<std::int64_t> unadopted);
    /// Design has this text now, which builds on the one before. A text that held an agent's work still does when
    /// anyone brings it back.
    void edit(const std::string& text, bool is_by_agent);
    /// The same for a text that does not. A draft that it displaces goes to the history.
    void displace(const std::string& text, bool is_by_agent);
    /// Design's text has gone to live, from where a pull can bring it back.
    void note_promoted();
    /// The scene file holds this text now.
    void note_saved(const std::string& text);
    /// Writes the draft, or removes it if the scene file holds its text.
    void save() const;

    [[nodiscard]] bool is_unsaved() const { return hash_ != file_hash_; }
    /// Whether an agent has had a hand in what is unsaved.
    [[nodiscard]] bool awaits_adoption() const { return is_by_agent_ && is_unsaved(); }

private:
    /// Drafts that are on their way to the history. The writer's thread takes them out.
    struct Displaced {
        std::mutex mutex;
        std::deque<std::shared_ptr<const std::string>> texts;
    };

    [[nodiscard]] static Result<> move_to_history(Displaced& displaced, const project::ShowFolder& show);
    void set_text(const std::string& text);
    void remember_as_unadopted();

    StateStore& store_;
    AsyncWriter& writer_;
    bool has_two_legs_;
    std::shared_ptr<const std::string> text_;
    std::int64_t hash_ = 0;
    std::optional<std::int64_t> file_hash_;
    bool is_by_agent_ = false;
    /// As SceneState::unadopted.
    std::vector<std::int64_t> unadopted_;
    /// Those of them that design's text builds on, which are adopted with it.
    std::vector<std::int64_t> ancestors_;
    std::shared_ptr<Displaced> displaced_ = std::make_shared<Displaced>();
};

}  // namespace limn::state
