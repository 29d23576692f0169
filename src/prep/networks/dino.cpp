#include "prep/networks/dino.hpp"

#include <opencv2/imgproc.hpp>

#include "prep/networks/network.hpp"

namespace limn::prep {
namespace {

constexpr int dino_patch_px = 14;
constexpr int dino_channels = 384;

Network build_dino(const Weights& weights, cv::Size grid) {
    using Tensor = NetworkBuilder::Tensor;
    constexpr float epsilon = 1e-6F;
    constexpr int trained_side = 37;
    NetworkBuilder net(weights);

    // The first position is that of the class token, which stands for the whole photo.
    const cv::Mat1f positions = weights["embeddings.position_embeddings"].reshape(1, 1 + (trained_side * trained_side));
    cv::Mat stretched;
    cv::resize(cv::Mat(positions.rowRange(1, positions.rows)).reshape(dino_channels, trained_side), stretched, grid, 0,
               0, cv::INTER_CUBIC);
    Tensor x = net.patch_embedding("embeddings.patch_embeddings.projection", grid * dino_patch_px, dino_patch_px,
                                   dino_patch_px);
    x = net.add(x, net.constant(stretched.reshape(1, grid.area())));
    const cv::Mat1f class_token(weights["embeddings.cls_token"] + positions.row(0));
    x = net.apply("Concat", {x, net.constant(class_token)}, {{"axis", 0}});

    for (int layer = 0; layer < 12; ++layer) {
        const std::string name = fmt::format("encoder.layer.{}.", layer);
        const auto add_scaled = [&](const Tensor& change, const char* scale) {
            x = net.add(x, net.apply("Mul", {change, net.weight_vector(name + scale)}));
        };
        const Tensor normal = net.layer_norm(x, name + "norm1", epsilon);
        const auto projected = [&](const char* part) {
            return net.reshape(net.linear(normal, name + "attention.attention." + part), {1, -1, dino_channels});
        };
        const Tensor mixed = net.attention(projected("query"), projected("key"), projected("value"), 6);
        add_scaled(net.linear(net.reshape(mixed, {-1, dino_channels}), name + "attention.output.dense"),
                   "layer_scale1.lambda1");
        const Tensor hidden = net.linear(net.layer_norm(x, name + "norm2", epsilon), name + "mlp.fc1");
        add_scaled(net.linear(net.apply("Gelu", {hidden}), name + "mlp.fc2"), "layer_scale2.lambda1");
    }
    return net.finish({net.layer_norm(x, "layernorm", epsilon)}, cv::getNumberOfCPUs());
}

}  // namespace

PatchFeatures describe_patches(const Weights& weights, const cv::Mat& photo, int patches) {
    const int across = std::clamp(cvRound(std::sqrt(patches * photo.size().aspectRatio())), 4, patches / 4);
    const cv::Size grid(across, patches / across);
    const cv::Mat1f tokens = build_dino(weights, grid).run(std::array{patch_input(photo, grid * dino_patch_px)})[0];
    return {.grid = grid, .rows = tokens.rowRange(0, grid.area())};
}

}  // namespace limn::prep
