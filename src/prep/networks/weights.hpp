#pragma once

#include <nlohmann/json.hpp>
#include <opencv2/core.hpp>

#include "platform/open_file.hpp"
#include "prep/models/catalogue.hpp"

namespace limn::prep {

/// The tensors of an installed model. Its file is in the safetensors format: the length of a header in 8 bytes, the
/// header in JSON, and then the numbers.
class Weights {
public:
    [[nodiscard]] static Result<Weights> open(const Model& model);

    /// A tensor, with a row for each index of its first dimension. Throws if the file does not hold it.
    [[nodiscard]] cv::Mat1f operator[](const std::string& name) const;

private:
    InputFile file_;
    nlohmann::json header_;
    std::uint64_t data_offset_ = 0;
};

}  // namespace limn::prep
