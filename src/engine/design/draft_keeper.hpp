#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "engine/design/change_log.hpp"
#include "engine/design/start_up.hpp"
#include "engine/store/async_writer.hpp"

namespace limn::engine {

/// Knows how design's text stands to scene.json, and keeps it on disk while it is nowhere else. For the control thread.
class DraftKeeper {
public:
    DraftKeeper(ShowFolder show, AsyncWriter& disk, bool has_two_legs)
        : show_(std::move(show)), disk_(disk), has_two_legs_(has_two_legs) {}

    void begin(const FirstDesign& first);

    /// Design has this text now, which builds on the one before.
    void edit(const std::string& text, Actor actor);
    /// The same for one that does not. A draft that it displaces goes to the history.
    void displace(const std::string& text, Actor actor);
    /// scene.json holds design's text.
    void note_saved();

    [[nodiscard]] bool is_unsaved() const { return hash_ != file_hash_; }
    /// Whether an agent has had a hand in what is unsaved.
    [[nodiscard]] bool awaits_adoption() const { return is_by_agent_ && is_unsaved(); }

private:
    void set_text(const std::string& text);
    void save() const;

    ShowFolder show_;
    AsyncWriter& disk_;
    bool has_two_legs_;
    std::shared_ptr<const std::string> text_;
    std::int64_t hash_ = 0;
    std::optional<std::int64_t> file_hash_;
    bool is_by_agent_ = false;
};

}  // namespace limn::engine
