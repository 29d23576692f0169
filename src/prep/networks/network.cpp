#include "prep/networks/network.hpp"

#include <onnxruntime/core/session/onnxruntime_cxx_api.h>

#include <opencv2/imgproc.hpp>

#include "prep/pictures.hpp"

namespace limn::prep {
namespace {

/// ONNX Runtime's own operators. Its attention never holds the whole matrix of scores, which would take gigabytes.
constexpr const char* runtime_domain = "com.microsoft";

Ort::Env& runtime() {
    static Ort::Env environment = [] {
        Ort::Env made(ORT_LOGGING_LEVEL_ERROR, "limn");
        made.DisableTelemetryEvents();
        return made;
    }();
    return environment;
}

Ort::ValueInfo matrix_info(const std::string& name, int columns) {
    const Ort::TensorTypeAndShapeInfo shape(ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT, {-1, columns});
    return Ort::ValueInfo(name, Ort::TypeInfo::CreateTensorInfo(shape.GetConst()).GetConst());
}

template <class Number>
Ort::Value tensor_of(std::span<const Number> values, const NetworkBuilder::Integers& shape) {
    Ort::Value tensor =
        Ort::Value::CreateTensor<Number>(Ort::AllocatorWithDefaultOptions(), shape.data(), shape.size());
    std::ranges::copy(values, tensor.GetTensorMutableData<Number>());
    return tensor;
}

Ort::OpAttr attribute_of(const std::string& name, const NetworkBuilder::Attributes::mapped_type& value) {
    if (const auto* list = std::get_if<NetworkBuilder::Integers>(&value))
        return {name.c_str(), list->data(), static_cast<int>(list->size()), ORT_OP_ATTR_INTS};
    if (const auto* number = std::get_if<float>(&value)) return {name.c_str(), number, 1, ORT_OP_ATTR_FLOAT};
    return {name.c_str(), &std::get<std::int64_t>(value), 1, ORT_OP_ATTR_INT};
}

std::vector<std::string> names_of(const std::vector<NetworkBuilder::Tensor>& tensors) {
    std::vector<std::string> names(tensors.size());
    std::ranges::transform(tensors, names.begin(), &NetworkBuilder::Tensor::name);
    return names;
}

std::vector<const char*> c_strings(const std::vector<std::string>& names) {
    std::vector<const char*> pointers(names.size());
    std::ranges::transform(names, pointers.begin(), &std::string::c_str);
    return pointers;
}

}  // namespace

struct Network::Session {
    Ort::Session session;
    std::vector<std::string> input_names;
    std::vector<std::string> output_names;
};

std::vector<cv::Mat1f> Network::run(std::span<const cv::Mat1f> inputs) const {
    const auto memory = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeDefault);
    std::vector<Ort::Value> tensors;
    for (cv::Mat1f input : inputs) {
        CV_Assert(input.isContinuous());
        const std::array<std::int64_t, 2> shape{input.rows, input.cols};
        tensors.push_back(Ort::Value::CreateTensor(memory, input[0], input.total(), shape.data(), shape.size()));
    }
    std::vector<cv::Mat1f> outputs;
    for (Ort::Value& tensor : session_->session.Run(
             Ort::RunOptions(), c_strings(session_->input_names).data(), tensors.data(), tensors.size(),
             c_strings(session_->output_names).data(), session_->output_names.size())) {
        const std::vector<std::int64_t> shape = tensor.GetTensorTypeAndShapeInfo().GetShape();
        outputs.push_back(
            cv::Mat1f(static_cast<int>(shape[0]), static_cast<int>(shape[1]), tensor.GetTensorMutableData<float>())
                .clone());
    }
    return outputs;
}

struct NetworkBuilder::Graph {
    Ort::Graph graph;
    std::vector<Ort::ValueInfo> inputs;
    std::vector<std::string> input_names;
};

NetworkBuilder::NetworkBuilder(const Weights& weights) : weights_(weights) {
    // The environment holds the logger, which everything else needs.
    runtime();
    graph_ = std::make_unique<Graph>();
}

NetworkBuilder::~NetworkBuilder() = default;

NetworkBuilder::Tensor NetworkBuilder::input(int columns) {
    const Tensor tensor = new_tensor();
    graph_->input_names.push_back(tensor.name());
    graph_->inputs.push_back(matrix_info(tensor.name(), columns));
    return tensor;
}

NetworkBuilder::Tensor NetworkBuilder::constant(const cv::Mat1f& values, const Integers& shape) {
    CV_Assert(values.isContinuous());
    Ort::Value value = tensor_of(std::span(values[0], values.total()), shape);
    const Tensor tensor = new_tensor();
    graph_->graph.AddInitializer(tensor.name(), value, false);
    return tensor;
}

NetworkBuilder::Tensor NetworkBuilder::integers(const Integers& values) {
    Ort::Value value = tensor_of(std::span(values), {std::ssize(values)});
    const Tensor tensor = new_tensor();
    graph_->graph.AddInitializer(tensor.name(), value, false);
    return tensor;
}

NetworkBuilder::Tensor NetworkBuilder::weight_vector(const std::string& name) {
    const cv::Mat1f values = weights_[name];
    return constant(values, {static_cast<std::int64_t>(values.total())});
}

NetworkBuilder::Tensor NetworkBuilder::add_node(const std::string& domain, const std::string& type,
                                                const std::vector<Tensor>& inputs, const Attributes& attributes) {
    std::vector<Ort::OpAttr> converted;
    for (const auto& [name, value] : attributes) converted.push_back(attribute_of(name, value));
    const Tensor output = new_tensor();
    Ort::Node node(type, domain, output.name(), names_of(inputs), {output.name()}, converted);
    graph_->graph.AddNode(node);
    return output;
}

NetworkBuilder::Tensor NetworkBuilder::apply(const std::string& type, const std::vector<Tensor>& inputs,
                                             const Attributes& attributes) {
    return add_node("", type, inputs, attributes);
}

NetworkBuilder::Tensor NetworkBuilder::linear(const Tensor& x, const cv::Mat1f& weight, const cv::Mat1f& bias) {
    return apply("Gemm", {x, constant(weight), constant(bias, {weight.rows})}, {{"transB", 1}});
}

NetworkBuilder::Tensor NetworkBuilder::linear(const Tensor& x, const std::string& name) {
    return linear(x, weights_[name + ".weight"], weights_[name + ".bias"]);
}

NetworkBuilder::Tensor NetworkBuilder::layer_norm(const Tensor& x, const std::string& name, float epsilon) {
    return apply("LayerNormalization", {x, weight_vector(name + ".weight"), weight_vector(name + ".bias")},
                 {{"epsilon", epsilon}});
}

NetworkBuilder::Tensor NetworkBuilder::attention(const Tensor& queries, const Tensor& keys, const Tensor& values,
                                                 int heads) {
    return add_node(runtime_domain, "MultiHeadAttention", {queries, keys, values}, {{"num_heads", heads}});
}

NetworkBuilder::Tensor NetworkBuilder::patch_embedding(const std::string& name, cv::Size picture, int patch_px,
                                                       int stride_px) {
    const cv::Mat1f kernel = weights_[name + ".weight"];
    // Patches that overlap are centred on their strides.
    const int padding = patch_px > stride_px ? patch_px / 2 : 0;
    const Tensor planes = reshape(apply("Transpose", {input(3)}), {1, 3, picture.height, picture.width});
    const Tensor features =
        apply("Conv", {planes, constant(kernel, {kernel.rows, 3, patch_px, patch_px}), weight_vector(name + ".bias")},
              {{"strides", Integers(2, stride_px)}, {"pads", Integers(4, padding)}});
    return apply("Transpose", {reshape(features, {kernel.rows, -1})});
}

Network NetworkBuilder::finish(const std::vector<Tensor>& outputs, int threads) {
    std::vector<Ort::ValueInfo> output_infos;
    output_infos.reserve(outputs.size());
    for (const Tensor& output : outputs) output_infos.push_back(matrix_info(output.name(), -1));
    graph_->graph.SetInputs(graph_->inputs);
    graph_->graph.SetOutputs(output_infos);
    Ort::Model model({{"", 20}, {runtime_domain, 1}});
    model.AddGraph(graph_->graph);

    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(threads);
    // A show may be playing, so idle threads sleep.
    options.AddConfigEntry("session.intra_op.allow_spinning", "0");
    // Otherwise each new size of input makes a plan for memory, which is kept.
    options.DisableMemPattern();
    Network network;
    network.session_ = std::make_shared<Network::Session>(Ort::Session(runtime(), model, options), graph_->input_names,
                                                          names_of(outputs));
    return network;
}

cv::Mat1f patch_input(const cv::Mat& photo, cv::Size size) {
    // One side may shrink while the other grows, and each needs its own filter.
    const cv::Mat small = scaled_to(photo, {std::min(photo.cols, size.width), std::min(photo.rows, size.height)});
    cv::Mat pixels;
    cv::resize(small, pixels, size, 0, 0, cv::INTER_CUBIC);
    pixels.convertTo(pixels, CV_32F, 1.0 / 255);
    // The mean and the deviation of the ImageNet photos.
    pixels -= cv::Scalar(0.485, 0.456, 0.406);
    cv::divide(pixels, cv::Scalar(0.229, 0.224, 0.225), pixels);
    return pixels.reshape(1, size.area());
}

}  // namespace limn::prep
