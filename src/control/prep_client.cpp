#include "control/prep_client.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/clock.hpp"
#include "formats/json.hpp"
#include "platform/program_path.hpp"

namespace limn::control {
namespace {

using namespace std::chrono_literals;

/// Work may take any time, as long as it reports progress this often.
constexpr auto prep_silence_timeout = 5min;
/// A child that has been told to stop is killed after this long, unless it is saving.
constexpr auto prep_stop_timeout = 2s;

std::unexpected<Error> cancelled_request() {
    return fail(Code::cancelled, "the work was cancelled, and nothing was changed");
}

}  // namespace

PrepClient::PrepClient(std::chrono::milliseconds idle_timeout, OnProgress on_progress)
    : idle_timeout_(idle_timeout), on_progress_(std::move(on_progress)) {}

PrepClient::~PrepClient() {
    cancel();
    {
        const std::scoped_lock lock(mutex_);
        is_closing_ = true;
    }
    changed_.notify_one();
    thread_.join();
}

void PrepClient::run(const nlohmann::json& request, std::function<void(Answer)> done) {
    std::string line = json::line(request);
    const std::scoped_lock lock(mutex_);
    waiting_.push_back({++last_number_, std::move(line), std::move(done)});
    changed_.notify_one();
}

void PrepClient::cancel() {
    const std::scoped_lock lock(mutex_);
    cancelled_up_to_ = last_number_;
}

std::optional<PrepClient::Request> PrepClient::wait_for_request() {
    std::unique_lock lock(mutex_);
    const auto has_news = [this] { return is_closing_ || !waiting_.empty(); };
    if (!changed_.wait_for(lock, idle_timeout_, has_news)) {
        // Ending the child takes a moment, for which the control thread must not wait.
        lock.unlock();
        child_.reset();
        lock.lock();
        changed_.wait(lock, has_news);
    }
    if (waiting_.empty()) return std::nullopt;
    Request request = std::move(waiting_.front());
    waiting_.pop_front();
    return request;
}

void PrepClient::serve() {
    while (const std::optional<Request> request = wait_for_request()) {
        Result<nlohmann::json> answer = exchange(*request);
        if (on_progress_) on_progress_(nullptr);
        if (!answer) {
            request->done({std::move(answer)});
        } else if (answer->contains("error")) {
            request->done({fail(code_named(answer->value("reason", "")), "{}", answer->value("error", "")),
                           answer->value("data", nlohmann::json())});
        } else {
            request->done({std::move(answer->at("result"))});
        }
    }
}

Result<nlohmann::json> PrepClient::exchange(const Request& request) {
    if (is_cancelled(request)) return cancelled_request();
    // The child may have died while it was idle.
    if (!child_ || !child_->read_line(0ms)) {
        child_.reset();
        child_ = LIMN_TRY(
            Process::spawn(program_path().parent_path() / "limn-prep", {"--serve-engine"}, Process::Output::shared));
    }
    Result<nlohmann::json> answer = read_answer(*child_, request);
    if (!answer || is_cancelled(request)) child_.reset();
    return answer;
}

Result<nlohmann::json> PrepClient::read_answer(Process& child, const Request& request) {
    Instant last_heard = steady_now();
    std::optional<Instant> told_to_stop;
    bool is_saving = false;
    // If the child has gone, the read says so.
    std::ignore = child.send(request.line);
    while (const std::optional<std::string> line = child.read_line(50ms)) {
        nlohmann::json message = nlohmann::json::parse(*line, nullptr, false);
        if (message.contains("result") || message.contains("error")) return message;
        if (message.contains("progress")) {
            last_heard = steady_now();
            is_saving = is_saving || message["saving"] == true;
            if (on_progress_) on_progress_(message["progress"]);
        }
        // The child itself decides whether it is too late to stop, so that a cancel cannot cross the start of a save.
        if (is_cancelled(request) && !told_to_stop) {
            told_to_stop = steady_now();
            std::ignore = child.send("\n");
        }
        if (told_to_stop && steady_now() - *told_to_stop > prep_stop_timeout && !is_saving) return cancelled_request();
        if (steady_now() - last_heard > prep_silence_timeout)
            return fail(Code::system, "limn-prep was stopped, since it had made no progress for 5 minutes");
    }
    if (told_to_stop && !is_saving) return cancelled_request();
    return fail(Code::system, "limn-prep ended with the code {}, and no answer", child.finish(1s));
}

std::chrono::milliseconds prep_idle_timeout() {
    const char* chosen = std::getenv("LIMN_PREP_IDLE_SECONDS");
    const long seconds = chosen != nullptr ? std::strtol(chosen, nullptr, 10) : 0;
    return seconds > 0 ? std::chrono::seconds(std::min(seconds, 86'400L)) : 10min;
}

}  // namespace limn::control
