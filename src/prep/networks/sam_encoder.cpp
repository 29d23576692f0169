#include "prep/networks/sam_encoder.hpp"

#include <opencv2/imgproc.hpp>

#include "prep/networks/network.hpp"

// Hiera is a transformer in four stages. Each later stage begins by halving the grid and doubling the channels. Most
// blocks attend only within square windows. Tokens stay in reading order, and are regrouped by lists of indices.
namespace limn::prep {
namespace {

using Tensor = NetworkBuilder::Tensor;
using Integers = NetworkBuilder::Integers;

constexpr int encoder_input_px = 1024;

struct HieraBlock {
    /// Of its input: the tokens across the grid, and across a window.
    int side = 0;
    int window = 0;
    /// Of its output.
    int channels = 0;
    int heads = 0;
    bool halves = false;
};

constexpr std::array<HieraBlock, 12> hiera_blocks{{{256, 8, 96, 1},
                                                   {256, 8, 192, 2, true},
                                                   {128, 4, 192, 2},
                                                   {128, 4, 384, 4, true},
                                                   {64, 14, 384, 4},
                                                   {64, 64, 384, 4},
                                                   {64, 14, 384, 4},
                                                   {64, 64, 384, 4},
                                                   {64, 14, 384, 4},
                                                   {64, 64, 384, 4},
                                                   {64, 14, 768, 8, true},
                                                   {32, 7, 768, 8}}};

/// The tokens of a grid, window by window. Where a window hangs over the edge, the index is one past the last token.
Integers window_order(int side, int window) {
    Integers order;
    for (int top = 0; top < side; top += window) {
        for (int left = 0; left < side; left += window) {
            for (int at = 0; at < window * window; ++at) {
                const int x = left + (at % window);
                const int y = top + (at / window);
                order.push_back(x < side && y < side ? (y * side) + x : side * side);
            }
        }
    }
    return order;
}

/// Undoes window_order().
Integers reading_order(int side, int window) {
    const Integers windowed = window_order(side, window);
    Integers order((side * side) + 1);
    for (int at = 0; at < std::ssize(windowed); ++at) order[windowed[at]] = at;
    order.pop_back();
    return order;
}

class HieraBuilder {
public:
    explicit HieraBuilder(const Weights& weights) : weights_(weights), net_(weights) {}

    Network build() {
        Tensor x = net_.patch_embedding("vision_encoder.backbone.patch_embed.projection",
                                        {encoder_input_px, encoder_input_px}, 7, 4);
        x = net_.add(x, net_.constant(positions()));
        std::vector<Tensor> stages;
        for (std::size_t index = 0; index < hiera_blocks.size(); ++index) {
            if (hiera_blocks[index].halves) stages.push_back(x);
            x = block(x, hiera_blocks[index], fmt::format("vision_encoder.backbone.blocks.{}.", index));
        }
        const auto neck = [&](const Tensor& stage, int index) {
            return net_.linear(stage, fmt::format("vision_encoder.neck.convs.{}", index));
        };
        Integers doubled = reading_order(sam_tokens, 2);
        for (std::int64_t& index : doubled) index /= 4;
        Tensor tokens = net_.add(neck(stages[2], 1), net_.rows(neck(x, 0), doubled));
        // SAM 2 can also follow a video, and take a mask as a prompt. These two say that it has neither.
        tokens = net_.add(tokens, net_.weight_vector("no_memory_embedding"));
        tokens = net_.add(tokens, net_.weight_vector("prompt_encoder.no_mask_embed.weight"));
        const Tensor quarters = net_.linear(neck(stages[1], 2), "mask_decoder.conv_s1");
        const Tensor sixteenths = net_.linear(neck(stages[0], 3), "mask_decoder.conv_s0");
        return net_.finish({tokens, joined_in_fours(quarters, 2 * sam_tokens),
                            joined_in_fours(joined_in_fours(sixteenths, 4 * sam_tokens), 2 * sam_tokens)},
                           cv::getNumberOfCPUs());
    }

private:
    /// A coarse pattern that is stretched over the grid, plus a fine one that repeats in each window.
    [[nodiscard]] cv::Mat1f positions() const {
        const HieraBlock& first = hiera_blocks.front();
        const auto as_picture = [&](const char* name, int side) {
            return cv::Mat(weights_[name].reshape(1, first.channels).t()).reshape(first.channels, side);
        };
        cv::Mat sum;
        cv::resize(as_picture("vision_encoder.backbone.pos_embed", 7), sum, {first.side, first.side}, 0, 0,
                   cv::INTER_CUBIC);
        const int windows = first.side / first.window;
        sum += cv::repeat(as_picture("vision_encoder.backbone.pos_embed_window", first.window), windows, windows);
        return sum.reshape(1, first.side * first.side);
    }

    /// Makes one row of each square of four tokens.
    Tensor joined_in_fours(const Tensor& x, int side) {
        return net_.reshape(net_.rows(x, window_order(side, 2)), {side * side / 4, -1});
    }

    Tensor max_pooled(const Tensor& x, int side) {
        const Tensor fours = net_.reshape(net_.rows(x, window_order(side, 2)), {side * side / 4, 4, -1});
        return net_.apply("ReduceMax", {fours, net_.integers({1})}, {{"keepdims", 0}});
    }

    Tensor window_attention(const Tensor& x, const HieraBlock& shape, const std::string& name) {
        const cv::Mat1f weight = weights_[name + "qkv.weight"];
        const cv::Mat1f bias = weights_[name + "qkv.bias"];
        // Part 0 is the queries, 1 the keys, and 2 the values.
        const auto windows = [&](int part, int divisor) {
            const cv::Range outputs(part * shape.channels, (part + 1) * shape.channels);
            Tensor tokens = net_.linear(x, weight.rowRange(outputs), bias.rowRange(outputs));
            if (divisor == 2) tokens = max_pooled(tokens, shape.side);
            // The grid is padded with tokens of zeros, which a linear layer turns into its bias.
            if (shape.side % shape.window != 0)
                tokens = net_.apply("Concat", {tokens, net_.constant(bias.rowRange(outputs), {1, shape.channels})},
                                    {{"axis", 0}});
            const int window = shape.window / divisor;
            return net_.reshape(net_.rows(tokens, window_order(shape.side / divisor, window)),
                                {-1, window * window, shape.channels});
        };
        const int divisor = shape.halves ? 2 : 1;
        const Tensor mixed = net_.attention(windows(0, divisor), windows(1, 1), windows(2, 1), shape.heads);
        const Integers order = reading_order(shape.side / divisor, shape.window / divisor);
        return net_.linear(net_.rows(net_.reshape(mixed, {-1, shape.channels}), order), name + "proj");
    }

    Tensor block(const Tensor& input, const HieraBlock& shape, const std::string& name) {
        constexpr float epsilon = 1e-6F;
        const Tensor normal = net_.layer_norm(input, name + "layer_norm1", epsilon);
        const Tensor skip = shape.halves ? max_pooled(net_.linear(normal, name + "proj"), shape.side) : input;
        const Tensor x = net_.add(skip, window_attention(normal, shape, name + "attn."));
        const Tensor hidden = net_.linear(net_.layer_norm(x, name + "layer_norm2", epsilon), name + "mlp.proj_in");
        return net_.add(x, net_.linear(net_.apply("Gelu", {hidden}), name + "mlp.proj_out"));
    }

    const Weights& weights_;
    NetworkBuilder net_;
};

}  // namespace

SamEmbedding encode_photo(const Weights& weights, const cv::Mat& photo) {
    const Network encoder = HieraBuilder(weights).build();
    const std::vector<cv::Mat1f> outputs =
        encoder.run(std::array{patch_input(photo, {encoder_input_px, encoder_input_px})});
    return {.tokens = outputs[0], .quarters = outputs[1], .sixteenths = outputs[2]};
}

}  // namespace limn::prep
