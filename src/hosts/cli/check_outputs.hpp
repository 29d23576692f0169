#pragma once

#include "project/output_settings.hpp"

namespace limn::hosts {

/// For `limn check`: reports what is wrong with outputs.json, the alignments and session.json, and gives the last.
[[nodiscard]] project::OperatorState check_output_settings(const project::ShowFolder& show, Report& report);

}  // namespace limn::hosts
