#include "control/methods.hpp"
#include "project/cue_file.hpp"

namespace limn::control::learn {

Result<> arm(const Call& call) {
    show::ControlLearner& learner = call.engine.learner();
    learner.arm(call.peer.id, call.engine.show().now());
    return call.answer({{"ok", true}, {"serial", learner.status().serial}});
}

Result<> choose(const Call& call) {
    const json::Node on = call.params["on"];
    const auto control = on.is_set() ? std::optional(project::read_trigger(on)) : std::nullopt;
    LIMN_TRY(call.check());
    if (!call.engine.learner().choose(call.peer.id, control))
        return fail(Code::not_found, "that control is not on offer to this connection; send learn.arm, and move it");
    return call.answer({{"ok", true}});
}

Result<> end(const Call& call) {
    call.engine.learner().end(call.peer.id, call.engine.show().now());
    return call.answer({{"ok", true}});
}

}  // namespace limn::control::learn
