#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "prep/networks/weights.hpp"

// The models are published as weights alone, so limn describes each network to ONNX Runtime itself. A tensor that
// goes in or comes out is a matrix with a row for each token.
namespace limn::prep {

/// A network that is ready to run, on any number of threads at once.
class Network {
public:
    /// Takes the inputs in the order in which they were declared.
    [[nodiscard]] std::vector<cv::Mat1f> run(std::span<const cv::Mat1f> inputs) const;

private:
    friend class NetworkBuilder;
    struct Session;
    std::shared_ptr<Session> session_;
};

/// Describes a network, one operator at a time. A layer's `name` is that of its tensors, less `.weight` or `.bias`.
class NetworkBuilder {
public:
    /// A tensor in the graph.
    struct Tensor {
        [[nodiscard]] std::string name() const { return std::to_string(number); }

        int number = 0;
    };
    using Integers = std::vector<std::int64_t>;
    using Attributes = std::map<std::string, std::variant<std::int64_t, float, Integers>>;

    explicit NetworkBuilder(const Weights& weights);
    ~NetworkBuilder();
    NetworkBuilder(const NetworkBuilder&) = delete;
    NetworkBuilder& operator=(const NetworkBuilder&) = delete;

    /// An input of any number of rows.
    [[nodiscard]] Tensor input(int columns);
    [[nodiscard]] Tensor constant(const cv::Mat1f& values, const Integers& shape);
    [[nodiscard]] Tensor constant(const cv::Mat1f& matrix) { return constant(matrix, {matrix.rows, matrix.cols}); }
    [[nodiscard]] Tensor integers(const Integers& values);
    /// One of the model's tensors, as a vector.
    [[nodiscard]] Tensor weight_vector(const std::string& name);
    /// An operator of the ONNX standard.
    [[nodiscard]] Tensor apply(const std::string& type, const std::vector<Tensor>& inputs,
                               const Attributes& attributes = {});

    [[nodiscard]] Tensor add(const Tensor& a, const Tensor& b) { return apply("Add", {a, b}); }
    [[nodiscard]] Tensor reshape(const Tensor& x, const Integers& shape) {
        return apply("Reshape", {x, integers(shape)});
    }
    [[nodiscard]] Tensor rows(const Tensor& x, const Integers& indices) {
        return apply("Gather", {x, integers(indices)});
    }
    /// `weight` has a row for each output.
    [[nodiscard]] Tensor linear(const Tensor& x, const cv::Mat1f& weight, const cv::Mat1f& bias);
    [[nodiscard]] Tensor linear(const Tensor& x, const std::string& name);
    [[nodiscard]] Tensor layer_norm(const Tensor& x, const std::string& name, float epsilon);
    /// Each argument has the shape [batch, tokens, channels].
    [[nodiscard]] Tensor attention(const Tensor& queries, const Tensor& keys, const Tensor& values, int heads);
    /// Declares an input for patch_input() of a picture of this size, and gives the tokens of its square patches.
    [[nodiscard]] Tensor patch_embedding(const std::string& name, cv::Size picture, int patch_px, int stride_px);

    /// With `threads` over 1, a single run uses that many.
    [[nodiscard]] Network finish(const std::vector<Tensor>& outputs, int threads);

private:
    [[nodiscard]] Tensor add_node(const std::string& domain, const std::string& type, const std::vector<Tensor>& inputs,
                                  const Attributes& attributes);
    [[nodiscard]] Tensor new_tensor() { return {tensor_count_++}; }

    struct Graph;
    const Weights& weights_;
    std::unique_ptr<Graph> graph_;
    int tensor_count_ = 0;
};

/// A photo at this size, with a row for each pixel and the range of colours that both models were trained on.
[[nodiscard]] cv::Mat1f patch_input(const cv::Mat& photo, cv::Size size);

}  // namespace limn::prep
