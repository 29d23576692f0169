#pragma once

#include "project/saved_file.hpp"
#include "project/session_file.hpp"
#include "warp/output_layout.hpp"

namespace limn::project {

/// How this place is set tonight, whichever scene plays: session.json, outputs.json and the alignments.
struct OutputSettings {
    OperatorState session;
    /// At least one. None has a blend yet.
    std::vector<warp::PlacedOutput> outputs = std::vector<warp::PlacedOutput>(1);
    bool has_output_file = false;
};

/// The file that an output's alignment is read from. The first in the list has the show's own alignment.json until it
/// has one of its own, so that adding outputs.json to an aligned show moves nothing.
[[nodiscard]] Path alignment_source(const ShowFolder& show, bool has_output_file, const std::string& id,
                                    std::size_t index);
/// Writes an alignment, and its field beside it. Other fields there go to the history.
[[nodiscard]] Result<> save_alignment(const ShowFolder& show, const Path& file, const warp::Alignment& alignment);

/// Those of outputs.json or of its good copy. The file is the author's, so it is never repaired.
[[nodiscard]] std::optional<std::vector<warp::OutputSpec>> read_output_specs(const ShowFolder& show, Report& report,
                                                                             RepairPolicy repair_policy);

/// Only a running show can see that two names mean one display. It then keeps a copy of the outputs.json that it has
/// refused, and while the file is still the same, a start takes the good copy in its place.
[[nodiscard]] Result<> set_outputs_refused(const ShowFolder& show, bool is_refused);
/// Fails if outputs.json is the one that was refused.
[[nodiscard]] Result<> check_outputs_not_refused(const ShowFolder& show);

/// A bad file only warns. Unless the policy is `none`, an old calibration matrix is written out as alignment.json.
[[nodiscard]] OutputSettings read_output_settings(const ShowFolder& show, Report& report,
                                                  RepairPolicy repair_policy = RepairPolicy::none);

}  // namespace limn::project
