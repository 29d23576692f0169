#pragma once

#include <future>

#include "pjlink/projector.hpp"
#include "pjlink/status.hpp"

namespace limn::pjlink {

/// Polls a projector on a thread of its own, and returns at once. Each step has a timeout, and the future may be
/// dropped at any time. The connection is closed afterwards, since many projectors take only one.
[[nodiscard]] std::future<PollResult> start_poll(Projector projector, Poll poll);

}  // namespace limn::pjlink
