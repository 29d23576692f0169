#include "control/frame_stats.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "render/plan.hpp"

namespace limn::control {
namespace {

double percentile(const std::vector<double>& sorted, double share) {
    return sorted.empty() ? 0 : sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size()))];
}

}  // namespace

void FrameStats::add(const playout::PlayReport& report) {
    for (const playout::PlayReport::Frame& frame : report.frames) {
        if (!frames_.empty() && frames_.back().was_shown && frame.was_shown) {
            missed_ += std::max<std::int64_t>(((frame.at - frames_.back().at + (period_ / 2)) / period_) - 1, 0);
        }
        first_frame_ = first_frame_.value_or(frame.at);
        frames_.push_back(frame);
        ++count_;
    }
    while (frames_.size() > 2 && frames_.back().at - frames_[1].at > window) frames_.pop_front();

    for (const playout::PlayReport::GpuTime& time : report.gpu_times) {
        if (time.all_ms) gpu_ms_.emplace_back(time.drawn, *time.all_ms);
        // A GPU may stop giving times, and its last ones must not stand for what is shown since.
        while (time.shows_live && !gpu_ms_.empty() && time.drawn - gpu_ms_.front().first > window) gpu_ms_.pop_front();
        if (!time.plan) continue;
        gpu_ms_by_effect_.clear();
        for (const auto& [drawn, entry, ms] : report.effect_times) {
            if (drawn == time.drawn && entry < time.plan->scene->entry_count())
                gpu_ms_by_effect_[time.plan->scene->entry(entry).effect->name] += ms;
        }
    }
    while (!gpu_ms_.empty() && gpu_ms_.back().first - gpu_ms_.front().first > window) gpu_ms_.pop_front();
    design_frames_ = report.design_frames;
    live_composites_ = report.live_composites;
}

std::vector<double> FrameStats::intervals(Instant now) const {
    std::vector<double> sorted;
    for (std::size_t i = 1; i < frames_.size(); ++i) {
        if (now - frames_[i].at <= window) sorted.push_back(in_ms(frames_[i].at - frames_[i - 1].at));
    }
    std::ranges::sort(sorted);
    return sorted;
}

double FrameStats::rate(Instant now) const {
    const double seconds = in_seconds(std::min<std::chrono::nanoseconds>(now - first_frame_.value_or(now), window));
    return seconds > 0 ? static_cast<double>(intervals(now).size()) / seconds : 0;
}

nlohmann::json FrameStats::fps(Instant now) const {
    return {{"fps", rate(now)},
            {"frame_time_ms", percentile(intervals(now), 0.5)},
            {"presenting", !frames_.empty() && frames_.back().was_shown}};
}

nlohmann::json FrameStats::details(Instant now) const {
    const std::vector<double> sorted = intervals(now);
    std::vector<double> gpu(gpu_ms_.size());
    std::ranges::transform(gpu_ms_, gpu.begin(), &std::pair<Instant, double>::second);
    std::ranges::sort(gpu);
    return {{"fps", rate(now)},
            {"frame_time_ms_p50", percentile(sorted, 0.5)},
            {"frame_time_ms_p95", percentile(sorted, 0.95)},
            {"frame_time_ms_p99", percentile(sorted, 0.99)},
            {"presenting", !frames_.empty() && frames_.back().was_shown},
            {"frames", count_},
            {"missed_frames", missed_},
            {"design_frames", design_frames_},
            {"live_composites", live_composites_},
            {"gpu_ms", gpu.empty() ? nlohmann::json() : nlohmann::json(percentile(gpu, 0.5))},
            {"gpu_ms_by_effect", gpu_ms_by_effect_}};
}

}  // namespace limn::control
