#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <nlohmann/json.hpp>
#include <optional>
#include <thread>

#include "platform/process.hpp"

namespace limn::control {

/// Sends requests to one limn-prep, one at a time, from a thread of its own. The child is started on demand, and stays
/// until it has been idle for a while. If it crashes or hangs, only that request fails, and the next gets a new child.
/// Any thread may call this, and none waits. The callbacks are called on the client's thread.
class PrepClient {
public:
    struct Answer {
        Result<nlohmann::json> result;
        /// With an error, more keys for its `error.data`, or null.
        nlohmann::json data;
    };
    /// Takes a payload of the channel `progress`, or null when the request has ended.
    using OnProgress = std::function<void(const nlohmann::json&)>;

    explicit PrepClient(std::chrono::milliseconds idle_timeout = {}, OnProgress on_progress = {});
    /// Cancels what is left.
    ~PrepClient();

    /// Sends `request` as one line of JSON.
    void run(const nlohmann::json& request, std::function<void(Answer)> done);
    /// Refuses the requests so far as `cancelled`, but for one that is already saving.
    void cancel();

private:
    struct Request {
        std::uint64_t number = 0;
        std::string line;
        std::function<void(Answer)> done;
    };

    void serve();
    /// Ends the child if the wait is long. Gives nothing once the client is closing.
    std::optional<Request> wait_for_request();
    Result<nlohmann::json> exchange(const Request& request);
    Result<nlohmann::json> read_answer(Process& child, const Request& request);
    [[nodiscard]] bool is_cancelled(const Request& request) const { return request.number <= cancelled_up_to_; }

    std::chrono::milliseconds idle_timeout_;
    OnProgress on_progress_;
    /// For the client's thread.
    std::optional<Process> child_;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Request> waiting_;
    std::uint64_t last_number_ = 0;
    std::atomic<std::uint64_t> cancelled_up_to_ = 0;
    std::atomic<bool> is_closing_ = false;
    std::thread thread_{&PrepClient::serve, this};
};

/// How long the child that holds the models stays: 10 minutes, or LIMN_PREP_IDLE_SECONDS.
[[nodiscard]] std::chrono::milliseconds prep_idle_timeout();

}  // namespace limn::control
