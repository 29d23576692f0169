#pragma once

#include <atomic>
#include <functional>
#include <nlohmann/json_fwd.hpp>

#include "platform/files.hpp"
#include "platform/work_queue.hpp"

namespace limn::engine {

/// Puts questions to other programs, one at a time, on a thread of its own. One that crashes or hangs harms nothing.
class PrepClient {
public:
    ~PrepClient() { is_closing_ = true; }

    /// Runs `program --engine-request`, and sends it one line of JSON. It answers with a `result` or an `error`.
    /// `done` is called on that thread.
    void run(Path program, const nlohmann::json& request, std::function<void(Result<nlohmann::json>)> done);

private:
    std::atomic<bool> is_closing_ = false;
    WorkQueue thread_;
};

}  // namespace limn::engine
