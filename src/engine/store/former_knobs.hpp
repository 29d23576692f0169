#pragma once

#include "engine/design/start_kind.hpp"
#include "engine/store/session_file.hpp"
#include "engine/store/show_folder.hpp"

/// session.json follows live at once, and the restart point only after probation. So live's knobs from before the
/// last promote are kept too, and a start that goes back to that look takes them with it.
namespace limn::engine::former_knobs {

[[nodiscard]] Result<> keep(const ShowFolder& show, const Knobs& knobs);
/// The promoted look has become the restart point, or has been rolled back.
[[nodiscard]] Result<> end_probation(const ShowFolder& show, bool passed);

/// Before a start reads session.json: gives it the knobs that go with the look that will play.
[[nodiscard]] Result<> restore(const ShowFolder& show, StartKind kind);

}  // namespace limn::engine::former_knobs
