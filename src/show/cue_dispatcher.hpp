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
    /// Arms a look again from its files, if a cue names it. If it fails, it stays as it was.
    void rearm(const std::string& name, std::function<void()> done);

    /// A promote arms every look again, as the files were when it was asked for. That takes effect when it reaches
    /// live, and is undone if it is rolled back.
    void note_promote(const LookPtr& promoted);
    void note_promote_arrived();
    void note_proven() { before_promote_.clear(); }
    void note_rollback();

    /// `before` is the control's value until this message.
    void dispatch(const ControlEvent& event, bool is_press, double before);
    /// `before` is the universe until this change, which the show's controls hold already.
    void dispatch(const DmxChange& change, const DmxLevels& before);

private:
    struct ArmedLook {
        Result<LookPtr> frozen;
        /// While `frozen` is loading, this is the version before it, or null.
        LookPtr loaded;
    };

    struct Promotion {
        FrozenLooks looks;
        bool has_arrived = false;
    };

    void arm_if_arrived(Promotion& promotion);
    void arm(const std::string& name, const Result<LookPtr>& frozen);
    void finish_loading(const std::string& name, const LookPtr& frozen, const Result<LookPtr>& loaded);
    /// Does what a press does.
    void press(const Cue& cue, const Control& control);
    void run_when_loaded(const LookRequest& request, const Control& control);
    Result<> run(PlaylistAction action);
    Result<> run(const KnobAction& knob, double value);
    void warn_if_failed(const Control& control, const Result<>& done);

    Show& show_;
    Environment& environment_;
    CueList list_;
    std::map<std::string, ArmedLook> looks_;
    /// That of the last promote.
    std::shared_ptr<Promotion> promotion_ = std::make_shared<Promotion>();
    /// The looks that promotes have replaced since live was last proven.
    FrozenLooks before_promote_;
};

}  // namespace limn::show
