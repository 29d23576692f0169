#pragma once

#include <deque>

#include "base/clock.hpp"
#include "engine/design/start_kind.hpp"

namespace limn::hosts {

/// How soon, and with which look, an engine that died is started again. It does nothing but change its own state.
class RestartPolicy {
public:
    struct Restart {
        std::chrono::milliseconds delay{};
        engine::StartKind kind = engine::StartKind::restart;
    };

    static constexpr std::chrono::minutes memory{2};

    [[nodiscard]] Restart after_death(Instant now);

private:
    std::deque<Instant> deaths_;
    std::size_t deaths_of_this_look_ = 0;
};

}  // namespace limn::hosts
