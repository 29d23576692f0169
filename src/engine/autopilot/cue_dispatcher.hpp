#pragma once

#include <map>

#include "engine/autopilot/autopilot.hpp"
#include "engine/autopilot/cue_list.hpp"

namespace limn::engine {

/// Does what cues.json says when a cue comes. Its looks are kept loaded, so that none is late. For the control thread.
class CueDispatcher {
public:
    CueDispatcher(Backstage backstage, Autopilot& autopilot)
        : backstage_(std::move(backstage)), autopilot_(autopilot) {}

    /// Gives the cues that are in force, once any that are being loaded are.
    void when_armed(const std::function<void(const CueList&)>& tell);

    void hear(const ControlEvent& cue, bool is_press);
    /// Every few milliseconds.
    void tick();
    /// Now and then. A bad file is told of, and changes nothing.
    void look_for_saved_files();
    /// The operator has promoted this. Looks that have another cut of its pack are loaded again.
    void follow_pack(const scene::Scene& promoted);
    /// Writes cues.json, and answers once the new cues are in force.
    void replace(const CueList& list, const std::function<void(Result<>)>& done);

private:
    /// A list with its looks, and the files whose change calls for loading it again.
    struct Armed {
        /// For the loader thread.
        [[nodiscard]] Armed renewed(SceneLoader& scene_loader, const Path& pack_in_use, bool follows_effects) const;

        CueList list;
        std::map<std::string, Result<std::shared_ptr<const render::Plan>>> looks;
        /// Nothing before the first look at them.
        std::optional<FileStamps> files;
    };

    /// `before` runs on the loader thread first.
    void renew(std::function<Result<>()> before, std::function<void(Result<>)> done);
    Result<> act(const LookRequest& call);
    Result<> act(PlaylistVerb verb);
    Result<> turn(const KnobTurn& knob, double value);

    Backstage backstage_;
    Autopilot& autopilot_;
    Armed armed_;
    bool is_looking_ = false;
    bool has_old_pack_ = false;
    /// The last cue, if clients have not been told of it.
    std::optional<ControlEvent> untold_;
    Instant told_{};
};

}  // namespace limn::engine
