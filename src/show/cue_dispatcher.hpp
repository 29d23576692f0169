#pragma once

#include "show/cue_list.hpp"
#include "show/environment.hpp"

namespace limn::show {

class Show;

/// The cues in force, and the looks that they are armed with.
struct ArmedCues {
    CueList list;
    FrozenLooks looks;
};

/// Does what the cues say when a control is used. Their looks are kept loaded, so that none is late.
class CueDispatcher {
public:
    CueDispatcher(Show& show, Environment& environment) : show_(show), environment_(environment) {}

    [[nodiscard]] const CueList& list() const { return list_; }
    [[nodiscard]] ArmedCues armed() const;
    [[nodiscard]] std::vector<LookPtr> loaded_looks() const;
    /// Replaces a loaded look with another loading of the same one.
    void refresh(const LookPtr& look);

    /// Takes over from an earlier engine.
    void restore(const ArmedCues& armed);
    /// Puts cues in force, as their files have them. With two legs, a look that is armed already stays as it is.
    void set(const ArmedCues& from_files);
    /// Arms these looks again from their files, if cues name them. One that fails stays as it was.
    void rearm(std::vector<std::string> names, Environment::Freeze freeze, std::function<void()> done);

    void dispatch(const ControlEvent& event, bool is_press);

private:
    struct ArmedLook {
        Result<LookPtr> frozen;
        /// While `frozen` is loading, this is the version before it, or null.
        LookPtr loaded;
    };

    void arm(const std::string& name, const Result<LookPtr>& frozen);
    void finish_loading(const std::string& name, const LookPtr& frozen, const Result<LookPtr>& loaded);
    void run_when_loaded(const LookRequest& request, const Control& control);
    Result<> run(PlaylistAction action);
    Result<> run(const KnobAction& knob, double value);
    void warn_if_failed(const Control& control, const Result<>& done);

    Show& show_;
    Environment& environment_;
    CueList list_;
    std::map<std::string, ArmedLook> looks_;
};

}  // namespace limn::show
