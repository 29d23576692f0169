#pragma once

#include <atomic>
#include <functional>
#include <nlohmann/json.hpp>

#include "platform/files.hpp"
#include "platform/work_queue.hpp"

namespace limn::control {

/// Runs limn-prep for one request at a time, on a thread of its own. If it crashes or hangs, nothing else is harmed.
class PrepClient {
public:
    struct Answer {
        Result<nlohmann::json> result;
        /// With an error, more keys for its `error.data`, or null.
        nlohmann::json data;
    };

    ~PrepClient() { is_closing_ = true; }

    /// Sends `request` as one line of JSON. `done` is called on the client's thread.
    void run(const nlohmann::json& request, std::function<void(Answer)> done);

private:
    std::atomic<bool> is_closing_ = false;
    WorkQueue thread_;
};

}  // namespace limn::control
