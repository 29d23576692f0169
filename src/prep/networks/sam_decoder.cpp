#include "prep/networks/sam_decoder.hpp"

#include <numbers>

// The decoder is a small transformer in which queries (the prompt, and one for each output) and the photo's tokens
// attend to each other. No step depends on the grid's shape, so it can run on any part of the photo.
namespace limn::prep {
namespace {

constexpr int decoder_channels = 256;
constexpr int mask_count = 4;

class DecoderBuilder {
public:
    using Tensor = NetworkBuilder::Tensor;

    explicit DecoderBuilder(const Weights& weights) : weights_(weights), net_(weights) {}

    /// It gives the masks' logits, with a row for each cell, and their qualities.
    Network build() {
        const Tensor prompt = net_.input(decoder_channels);
        Tensor tokens = net_.input(decoder_channels);
        const Tensor positions = net_.input(decoder_channels);
        const Tensor quarters = net_.input(4 * 64);
        const Tensor sixteenths = net_.input(16 * 32);

        Tensor queries = prompt;
        const auto norm = [&](const Tensor& x, const std::string& name) { return net_.layer_norm(x, name, 1e-5F); };
        for (int layer = 0; layer < 2; ++layer) {
            const std::string name = fmt::format("mask_decoder.transformer.layers.{}.", layer);
            const Tensor placed = layer == 0 ? queries : net_.add(queries, prompt);
            const Tensor own = attend(placed, placed, queries, name + "self_attn");
            queries = norm(layer == 0 ? own : net_.add(queries, own), name + "layer_norm1");

            const Tensor keys = net_.add(tokens, positions);
            const Tensor seen = attend(net_.add(queries, prompt), keys, tokens, name + "cross_attn_token_to_image");
            queries = norm(net_.add(queries, seen), name + "layer_norm2");
            const Tensor hidden = net_.apply("Relu", {net_.linear(queries, name + "mlp.proj_in")});
            queries = norm(net_.add(queries, net_.linear(hidden, name + "mlp.proj_out")), name + "layer_norm3");

            const Tensor told = attend(keys, net_.add(queries, prompt), queries, name + "cross_attn_image_to_token");
            tokens = norm(net_.add(tokens, told), name + "layer_norm4");
        }
        const Tensor seen = attend(net_.add(queries, prompt), net_.add(tokens, positions), tokens,
                                   "mask_decoder.transformer.final_attn_token_to_image");
        queries = norm(net_.add(queries, seen), "mask_decoder.transformer.layer_norm_final_attn");

        Tensor cells = upscaled(tokens, quarters, "mask_decoder.upscale_conv1");
        cells = net_.apply("Gelu", {net_.layer_norm(cells, "mask_decoder.upscale_layer_norm", 1e-6F)});
        cells = net_.apply("Gelu", {upscaled(cells, sixteenths, "mask_decoder.upscale_conv2")});

        // Query 0 is for video, query 1 for the qualities, and the next four for the masks.
        std::vector<Tensor> classifiers;
        classifiers.reserve(mask_count);
        for (int mask = 0; mask < mask_count; ++mask)
            classifiers.push_back(
                head(queries, 2 + mask, fmt::format("mask_decoder.output_hypernetworks_mlps.{}", mask)));
        const Tensor logits =
            net_.apply("Gemm", {cells, net_.apply("Concat", classifiers, {{"axis", 0}})}, {{"transB", 1}});
        return net_.finish({logits, net_.apply("Sigmoid", {head(queries, 1, "mask_decoder.iou_prediction_head")})}, 1);
    }

private:
    /// The queries, keys and values are projections of `q`, `k` and `v`.
    Tensor attend(const Tensor& q, const Tensor& k, const Tensor& v, const std::string& name) {
        const Tensor batch_axis = net_.integers({0});
        const auto projected = [&](const Tensor& x, const char* part) {
            return net_.apply("Unsqueeze", {net_.linear(x, name + part), batch_axis});
        };
        const Tensor mixed =
            net_.attention(projected(q, ".q_proj"), projected(k, ".k_proj"), projected(v, ".v_proj"), 8);
        return net_.linear(net_.apply("Squeeze", {mixed, batch_axis}), name + ".o_proj");
    }

    Tensor head(const Tensor& queries, int query, const std::string& name) {
        const Tensor first = net_.apply("Relu", {net_.linear(net_.rows(queries, {query}), name + ".proj_in")});
        return net_.linear(net_.apply("Relu", {net_.linear(first, name + ".layers.0")}), name + ".proj_out");
    }

    /// A transposed convolution of 2 by 2, which is a linear layer that makes four rows of each.
    Tensor upscaled(const Tensor& x, const Tensor& detail, const std::string& name) {
        const cv::Mat1f bias = weights_[name + ".bias"];
        const cv::Mat1f by_channel = weights_[name + ".weight"].t();
        cv::Mat1f by_quarter;
        for (int row = 0; row < by_channel.rows; ++row)
            by_quarter.push_back(by_channel.row((4 * (row % bias.rows)) + (row / bias.rows)));
        const Tensor rows = net_.reshape(net_.linear(x, by_quarter, cv::repeat(bias, 4, 1)), {-1, bias.rows});
        return net_.add(rows, net_.reshape(detail, {-1, bias.rows}));
    }

    const Weights& weights_;
    NetworkBuilder net_;
};

/// The rows of the tokens in `area`.
cv::Mat1f rows_within(const cv::Mat1f& all, cv::Rect area) {
    if (area.area() == all.rows) return all;
    const cv::Rect values(area.x * all.cols, area.y, area.width * all.cols, area.height);
    return all.reshape(1, sam_tokens)(values).clone().reshape(1, area.area());
}

}  // namespace

SamDecoder::SamDecoder(const Weights& weights)
    : frequencies_(weights["shared_image_embedding.positional_embedding"]),
      roles_(weights["prompt_encoder.point_embed.weight"]),
      padding_(weights["prompt_encoder.not_a_point_embed.weight"]),
      network_(DecoderBuilder(weights).build()) {
    for (const char* name : {"obj_score_token", "iou_token", "mask_tokens"})
        output_queries_.push_back(weights[fmt::format("mask_decoder.{}.weight", name)]);
    for (int y = 0; y < sam_tokens; ++y) {
        for (int x = 0; x < sam_tokens; ++x)
            token_positions_.push_back(position_code(cv::Point2d(x + 0.5, y + 0.5) / sam_tokens));
    }
}

cv::Mat1f SamDecoder::position_code(cv::Point2f uv) const {
    cv::Mat1f code(1, decoder_channels);
    for (int wave = 0; wave < frequencies_.cols; ++wave) {
        const float turns = (((2 * uv.x) - 1) * frequencies_(0, wave)) + (((2 * uv.y) - 1) * frequencies_(1, wave));
        code(wave) = std::sin(2 * std::numbers::pi_v<float> * turns);
        code(frequencies_.cols + wave) = std::cos(2 * std::numbers::pi_v<float> * turns);
    }
    return code;
}

cv::Mat1f SamDecoder::queries_for(const Prompt& prompt) const {
    cv::Mat1f queries = output_queries_.clone();
    const auto append = [&](cv::Point2f uv, int role) {
        queries.push_back(cv::Mat1f(position_code(uv) + roles_.row(role)));
    };
    for (const cv::Point2f point : prompt.exclude) append(point, 0);
    for (const cv::Point2f point : prompt.include) append(point, 1);
    if (prompt.box) {
        append(prompt.box->tl(), 2);
        append(prompt.box->br(), 3);
    }
    queries.push_back(padding_);
    return queries;
}

std::array<SamMask, 4> SamDecoder::decode(const SamEmbedding& photo, const Prompt& prompt, cv::Rect tokens) const {
    const std::vector<cv::Mat1f> outputs = network_.run(
        std::array{queries_for(prompt), rows_within(photo.tokens, tokens), rows_within(token_positions_, tokens),
                   rows_within(photo.quarters, tokens), rows_within(photo.sixteenths, tokens)});
    const cv::Rect area(tokens.tl() * 4, tokens.br() * 4);
    std::array<SamMask, mask_count> masks;
    for (int mask = 0; mask < mask_count; ++mask)
        masks[mask] = {.area = area, .logits = cv::Mat1f(area.size()), .quality = outputs[1](mask)};
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) {
            // The rows go by token, then by its quarter, then by the quarter of that.
            const int token = (y / 4 * tokens.width) + (x / 4);
            const int row = (16 * token) + (8 * (y / 2 % 2)) + (4 * (x / 2 % 2)) + (2 * (y % 2)) + (x % 2);
            for (int mask = 0; mask < mask_count; ++mask) masks[mask].logits(y, x) = outputs[0](row, mask);
        }
    }
    return masks;
}

}  // namespace limn::prep
