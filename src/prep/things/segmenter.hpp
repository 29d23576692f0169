#pragma once

#include <memory>
#include <optional>

#include "prep/pack/draft.hpp"

namespace limn::prep {

/// What a user points at. Points and the box are in uv.
struct Prompt {
    std::vector<cv::Point2f> include;
    std::vector<cv::Point2f> exclude;
    std::optional<cv::Rect2f> box;
    /// 0 is the likeliest reading of the prompt, and 1 and 2 are the others.
    int alternative = 0;
};

/// Finds things in a photo with the learned models. It keeps the models and its reading of the last photo, so only the
/// first call with a photo is slow. Each call may fail as `no_model` or `poor_photo`. Masks have the photo's size.
class Segmenter {
public:
    Segmenter();
    ~Segmenter();
    Segmenter(const Segmenter&) = delete;
    Segmenter& operator=(const Segmenter&) = delete;

    /// Does the slow part of select() ahead of time.
    [[nodiscard]] Result<> prepare(const cv::Mat& photo);
    [[nodiscard]] Result<cv::Mat> select(const cv::Mat& photo, const Prompt& prompt);
    /// The mask `example` and the things that are like it, with one tag, in reading order. `reach` is from 0 to 1.
    [[nodiscard]] Result<std::vector<Region>> find_similar(const cv::Mat& photo, const cv::Mat& example, double reach);
    /// At most `max` regions that do not overlap, in reading order: things, and one for what lies between them. What
    /// stays dark in `lit` is left out.
    [[nodiscard]] Result<std::vector<Region>> propose(const cv::Mat& photo, const cv::Mat& lit, int max);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace limn::prep
