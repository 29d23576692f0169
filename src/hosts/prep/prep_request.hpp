#pragma once

namespace limn::hosts {

/// Answers the one request that an engine sends on standard input: pack.select, pack.edit or pack.import.
void answer_prep_request();

}  // namespace limn::hosts
