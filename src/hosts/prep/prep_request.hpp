#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>

namespace limn::hosts {

/// Answers an engine's requests about its pack, one at a time. It keeps the pack, its photo and the models between
/// them, and reads the pack again when its files have changed.
class PrepRequests {
public:
    PrepRequests();
    ~PrepRequests();
    PrepRequests(const PrepRequests&) = delete;
    PrepRequests& operator=(const PrepRequests&) = delete;

    /// A request has `method`, `params`, `pack`, `show`, `design` and `design_file`. The answer is {"result"}, or
    /// {"error", "reason"} and perhaps "data". The reason is the name of a Code. It never throws.
    [[nodiscard]] nlohmann::json answer(const nlohmann::json& request);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace limn::hosts
