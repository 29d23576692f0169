#pragma once

namespace limn::hosts {

/// Answers the one request that an engine sends on standard input: pack.select, pack.edit or pack.import.
/// The answer is one line on the same socket: {"result"}, or {"error", "reason"} and perhaps "details", a list of
/// strings. The reason is the name of a Code.
void answer_prep_request();

}  // namespace limn::hosts
