#pragma once

#include "engine/change_log.hpp"
#include "engine/probe.hpp"
#include "playout/render_state.hpp"
#include "show/environment.hpp"

namespace limn::engine {

/// How one load of design went.
struct LoadReport {
    /// What was loaded, such as "scene" or "effect:glow".
    std::string target;
    Actor actor = Actor::system;
    bool ok = false;
    double elapsed_ms = 0;
    std::string errors;
    std::string warnings;
    std::vector<Problem> problems;
    std::optional<Probe> probe;
    std::int64_t rev = 0;
};

struct LogLine {
    std::string level;
    std::string text;
    std::int64_t unix_ms = 0;
};

/// Is told what happens in an engine, on the control thread. It must not wait.
class Observer {
public:
    virtual ~Observer() = default;

    virtual void on_change(show::Change /*change*/) {}
    /// The outputs have changed, or their alignments.
    virtual void on_alignment() {}
    virtual void on_keep_out() {}
    virtual void on_projectors() {}
    virtual void on_fixtures() {}
    /// The previewed leg has changed, or what holds the wall dark, or what the flash limit is doing.
    virtual void on_output_state() {}
    virtual void on_load(const LoadReport& /*report*/) {}
    virtual void on_edit(const ChangeLog::Entry& /*entry*/) {}
    virtual void on_playlist_saved() {}
    virtual void on_control(const ControlEvent& /*event*/) {}
    virtual void on_log(const LogLine& /*line*/) {}
    /// Called every few milliseconds, with what the render thread has done since.
    virtual void on_tick(const playout::PlayReport& /*report*/) {}
};

}  // namespace limn::engine
