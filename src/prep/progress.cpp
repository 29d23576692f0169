#include "prep/progress.hpp"

#include "platform/signals.hpp"

namespace limn::prep {
namespace {

Progress::Listener progress_listener;

void report_progress(const Progress::Status& status) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    if (progress_listener) progress_listener(status);
}

}  // namespace

Progress::Progress(std::string what, std::size_t steps) : what_(std::move(what)), steps_(steps) {
    report_progress({.task = what_, .total = steps_});
}

Progress::~Progress() {
    report_progress({.phase = Status::Phase::ended, .task = what_, .done = done_, .total = steps_});
}

void Progress::step(std::size_t count) {
    const std::scoped_lock lock(mutex_);
    done_ = std::min(done_ + count, steps_);
    const bool is_due = steady_now() - last_reported_ >= std::chrono::seconds(1);
    if (is_due) last_reported_ = steady_now();
    if (is_due && !progress_listener) log::info(fmt::format("{}: {} of {}", what_, done_, steps_));
    if (is_due || count > 0) report_progress({.task = what_, .done = done_, .total = steps_});
}

void Progress::saving() {
    catch_signals();
    report_progress({.phase = Status::Phase::saving, .task = "saving", .total = 1});
}

void Progress::set_listener(Listener listener) {
    progress_listener = std::move(listener);
}

}  // namespace limn::prep
