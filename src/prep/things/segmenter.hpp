#pragma once

#include <memory>

#include "prep/networks/prompt.hpp"
#include "prep/pack/patch.hpp"

namespace limn::prep {

/// Finds things in a photo with the learned models. It keeps the last photo encoded, so only the first call with
/// a photo is slow. Each call may fail as `no_model` or `poor_photo`. Masks are on a canvas of the photo's size.
/// It shares the photo's pixels, so they must not be changed afterwards.
class Segmenter {
public:
    Segmenter();
    ~Segmenter();
    Segmenter(const Segmenter&) = delete;
    Segmenter& operator=(const Segmenter&) = delete;

    /// Does the slow part of select() ahead of time.
    [[nodiscard]] Result<> prepare(const cv::Mat& photo);
    [[nodiscard]] Result<Patch> select(const cv::Mat& photo, const Prompt& prompt);
    /// The mask `example` and the things that are like it, with one tag, in reading order. `reach` is from 0 to 1.
    [[nodiscard]] Result<std::vector<Region>> find_similar(const cv::Mat& photo, const cv::Mat& example, double reach);
    /// At most `max` regions that do not overlap: things in reading order, and then `rest` for what lies between them.
    /// What stays dark in `lit` is left out.
    [[nodiscard]] Result<std::vector<Region>> propose(const cv::Mat& photo, const cv::Mat& lit, int max);

private:
    /// Also reads what things look like, which a single selection does not need.
    [[nodiscard]] Result<> prepare_appearance(const cv::Mat& photo);

    struct EncodedPhoto;
    std::unique_ptr<EncodedPhoto> encoded_;
};

}  // namespace limn::prep
