#include "engine/store/former_knobs.hpp"

#include "base/limits.hpp"
#include "engine/store/saved_file.hpp"

namespace limn::engine::former_knobs {
namespace {

Path during_probation(const ShowFolder& show) {
    return show.state() / "knobs_during_probation.json";
}

Path after_probation(const ShowFolder& show) {
    return show.state() / "knobs_of_look_before.json";
}

}  // namespace

Result<> keep(const ShowFolder& show, const Knobs& knobs) {
    return save_file(show, during_probation(show), session_text({.knobs = knobs}));
}

Result<> end_probation(const ShowFolder& show, bool passed) {
    if (const auto text = read_text(during_probation(show), limits::json_bytes); text && passed)
        LIMN_TRY(save_file(show, after_probation(show), *text));
    return remove_saved_file(show, during_probation(show));
}

Result<> restore(const ShowFolder& show, StartKind kind) {
    std::vector files{during_probation(show)};
    if (kind >= StartKind::fall_back) files.push_back(after_probation(show));
    Report ignored;
    OperatorState session =
        read_saved(show, show.session(), RepairPolicy::none, ignored, read_session).value_or(OperatorState{});
    const Knobs last = session.knobs;
    for (const Path& file : files) {
        if (const auto former = read_saved(show, file, RepairPolicy::none, ignored, read_session))
            session.knobs = former->knobs;
    }
    if (kind == StartKind::last_resort) session.knobs = {.masters = session.knobs.masters};
    if (session.knobs != last) {
        LIMN_TRY(show.keep_in_history(show.session()));
        LIMN_TRY(save_file(show, show.session(), session_text(session)));
    }
    for (const Path& file : files) LIMN_TRY(remove_saved_file(show, file));
    return {};
}

}  // namespace limn::engine::former_knobs
