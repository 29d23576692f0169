#pragma once

#include "project/saved_file.hpp"
#include "project/session_file.hpp"
#include "warp/alignment.hpp"

namespace limn::project {

/// How this place is set tonight, whichever scene plays: session.json and alignment.json.
struct OutputSettings {
    OperatorState session;
    warp::Warp warp;
};

/// Writes alignment.json and its field. Other fields go to the history.
[[nodiscard]] Result<> save_alignment(const ShowFolder& show, const warp::Alignment& alignment);

/// A bad file only warns. Unless the policy is `none`, an old calibration matrix is written out as alignment.json.
[[nodiscard]] OutputSettings read_output_settings(const ShowFolder& show, Report& report,
                                                  RepairPolicy repair_policy = RepairPolicy::none);

}  // namespace limn::project
