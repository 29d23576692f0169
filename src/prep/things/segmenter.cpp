#include "prep/things/segmenter.hpp"

#include "prep/models/model_store.hpp"

namespace limn::prep {

struct Segmenter::State {};
Segmenter::Segmenter() = default;
Segmenter::~Segmenter() = default;

Result<> Segmenter::prepare(const cv::Mat&) {
    LIMN_TRY(find_model(sam_model));
    return fail(Code::invalid, "not built yet");
}
Result<cv::Mat> Segmenter::select(const cv::Mat& photo, const Prompt&) {
    LIMN_TRY(prepare(photo));
    return cv::Mat();
}
Result<std::vector<Region>> Segmenter::find_similar(const cv::Mat& photo, const cv::Mat&, double) {
    LIMN_TRY(prepare(photo));
    return {};
}
Result<std::vector<Region>> Segmenter::propose(const cv::Mat& photo, const cv::Mat&, int) {
    LIMN_TRY(prepare(photo));
    return {};
}

}  // namespace limn::prep
