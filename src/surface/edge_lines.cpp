#include "surface/edge_lines.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "surface/float_image.hpp"

namespace limn::surface {
namespace {

/// At each pixel, the steepest gradient of any channel so far. Its length is the height of the step that would give it.
class Gradients {
public:
    explicit Gradients(Size size)
        : size_(size),
          sigma_px_(std::max(std::min(size.width, size.height) / 600.0, 0.8)),
          steepest_(size.area(), glm::vec2(0)) {}

    [[nodiscard]] Size size() const { return size_; }
    /// How far a channel must reach past an edge.
    [[nodiscard]] int margin_px() const { return static_cast<int>(3 * sigma_px_) + 2; }

    /// It is 0 off the image.
    [[nodiscard]] glm::vec2 at(glm::ivec2 pixel) const {
        const bool is_inside = pixel.x >= 0 && pixel.y >= 0 && pixel.x < size_.width && pixel.y < size_.height;
        return is_inside ? steepest_[(static_cast<std::size_t>(pixel.y) * size_.width) + pixel.x] : glm::vec2(0);
    }

    /// The channel covers `box`, which may overhang the image.
    void add(const FloatImage& channel, const Rect& box) {
        const FloatImage smooth = blurred(channel, sigma_px_);
        const auto scale = static_cast<float>(0.5 * sigma_px_ * std::sqrt(2 * std::numbers::pi));
        const Rect part = box.clipped(Rect::covering(size_));
        const int last = channel.size.width - 1;
        for_each_band(part.size(), [&](int first, int end) {
            for (int y = part.y0 + first; y < part.y0 + end; ++y) {
                const float* above = smooth.clamped_row(y - box.y0 - 1);
                const float* middle = smooth.row(y - box.y0);
                const float* below = smooth.clamped_row(y - box.y0 + 1);
                glm::vec2* known = &steepest_[(static_cast<std::size_t>(y) * size_.width) + part.x0];
                for (int x = part.x0 - box.x0; x < part.x1 - box.x0; ++x, ++known) {
                    const glm::vec2 gradient =
                        scale *
                        glm::vec2(middle[std::min(x + 1, last)] - middle[std::max(x - 1, 0)], below[x] - above[x]);
                    if (glm::dot(gradient, gradient) > glm::dot(*known, *known)) *known = gradient;
                }
            }
        });
    }

private:
    Size size_;
    double sigma_px_;
    std::vector<glm::vec2> steepest_;
};

void add_photo_channels(Gradients& gradients, const Image& photo) {
    // On this curve an edge in the shade counts for nearly as much as the same edge in the sun.
    std::array<float, 256> levels{};
    for (int byte = 0; byte < 256; ++byte)
        levels[byte] = static_cast<float>(std::log1p(3.0 * byte / 255) / std::log(4.0));
    for (int channel = 0; channel < 3; ++channel) {
        const auto read_row = [&](int y, std::span<float> row) {
            for (const std::uint8_t* byte = photo.at(0, y) + channel; float& value : row) {
                value = levels[*byte];
                byte += 3;
            }
        };
        gradients.add(resampled(photo.size, gradients.size(), read_row), Rect::covering(gradients.size()));
    }
}

/// A mask is 0 off the canvas, so a region that reaches the border has an outline there too.
void add_mask_channel(Gradients& gradients, const Mask& mask, Size canvas) {
    const Size size = gradients.size();
    const Rect lit = bounding_box(mask.coverage());
    if (lit.empty()) return;
    const Rect box = Rect{lit.x0 * size.width / canvas.width, lit.y0 * size.height / canvas.height,
                          lit.x1 * size.width / canvas.width, lit.y1 * size.height / canvas.height}
                         .grown({gradients.margin_px(), gradients.margin_px()});
    const auto on_canvas = [](int index, int side, int canvas_side) {
        return static_cast<int>(std::floor((index + 0.5) * canvas_side / side));
    };
    const auto read_row = [&](int y, std::span<float> row) {
        const int canvas_y = on_canvas(box.y0 + y, size.height, canvas.height);
        for (int x = box.x0; float& value : row)
            value = static_cast<float>(mask.at(on_canvas(x++, size.width, canvas.width), canvas_y)) / 255;
    };
    gradients.add(resampled(box.size(), box.size(), read_row), box);
}

/// One step across an edge: along the axis that is nearer to its gradient.
glm::ivec2 step_across(glm::vec2 gradient) {
    return std::abs(gradient.x) >= std::abs(gradient.y) ? glm::ivec2(1, 0) : glm::ivec2(0, 1);
}

/// Follows the ridges of the gradient, and uses each of their pixels once.
class LineTracer {
public:
    explicit LineTracer(const Gradients& gradients)
        : gradients_(gradients), ridges_(FloatImage::filled(gradients.size())) {
        for_each_band(ridges_.size, [&](int first, int end) {
            for (int y = first; y < end; ++y) {
                for (int x = 0; x < ridges_.size.width; ++x) ridges_.row(y)[x] = ridge_height({x, y});
            }
        });
    }

    /// The contrast of the image's strong edges.
    [[nodiscard]] float strong_contrast() const {
        std::vector<float> heights;
        std::ranges::copy_if(ridges_.values, std::back_inserter(heights), [](float height) { return height > 0; });
        if (heights.empty()) return 1;
        const auto near_top = heights.begin() + (std::ssize(heights) * 95 / 100);
        std::ranges::nth_element(heights, near_top);
        return *near_top;
    }

    /// The pixels of at least this contrast, the strongest first.
    [[nodiscard]] std::vector<glm::ivec2> seeds(float min_contrast) const {
        std::vector<std::pair<float, int>> found;
        for (int index = 0; const float height : ridges_.values) {
            if (height >= min_contrast) found.emplace_back(-height, index);
            ++index;
        }
        std::ranges::sort(found);
        std::vector<glm::ivec2> pixels;
        pixels.reserve(found.size());
        for (const auto& [height, index] : found)
            pixels.emplace_back(index % ridges_.size.width, index / ridges_.size.width);
        return pixels;
    }

    /// The pixels of the line through `seed`, in order. None if it has been used.
    [[nodiscard]] std::vector<glm::ivec2> trace(glm::ivec2 seed, float min_contrast) {
        if (height_at(seed) == 0) return {};
        const glm::vec2 normal = glm::normalize(gradients_.at(seed));
        std::vector pixels{seed};
        use(seed);
        extend(pixels, {-normal.y, normal.x}, min_contrast);
        std::ranges::reverse(pixels);
        extend(pixels, {normal.y, -normal.x}, min_contrast);
        return pixels;
    }

    [[nodiscard]] float contrast_at(glm::ivec2 pixel) const { return glm::length(gradients_.at(pixel)); }

    /// Where the ridge is at its highest, between the pixels.
    [[nodiscard]] glm::vec2 crest_at(glm::ivec2 pixel) const {
        const glm::ivec2 step = step_across(gradients_.at(pixel));
        const float before = contrast_at(pixel - step);
        const float after = contrast_at(pixel + step);
        const float bend = before + after - (2 * contrast_at(pixel));
        return glm::vec2(pixel) + (glm::vec2(step) * (bend < 0 ? 0.5F * (before - after) / bend : 0));
    }

private:
    /// The contrast, or 0 if a neighbour across the edge has more.
    [[nodiscard]] float ridge_height(glm::ivec2 pixel) const {
        // A step of less than this share of white is noise.
        constexpr float noise = 0.02F;
        const auto squared = [&](glm::ivec2 at) { return glm::dot(gradients_.at(at), gradients_.at(at)); };
        const float here = squared(pixel);
        if (here < noise * noise) return 0;
        const glm::ivec2 step = step_across(gradients_.at(pixel));
        return here > squared(pixel - step) && here >= squared(pixel + step) ? std::sqrt(here) : 0;
    }

    [[nodiscard]] float height_at(glm::ivec2 pixel) const {
        const bool is_inside =
            pixel.x >= 0 && pixel.y >= 0 && pixel.x < ridges_.size.width && pixel.y < ridges_.size.height;
        return is_inside ? ridges_.row(pixel.y)[pixel.x] : 0;
    }

    void use(glm::ivec2 pixel) { ridges_.row(pixel.y)[pixel.x] = 0; }

    /// The step to the unused ridge pixel that best goes on from here, or no step. It may jump a gap of one pixel.
    [[nodiscard]] glm::ivec2 next_step(glm::ivec2 from, glm::vec2 heading, float min_contrast) const {
        glm::ivec2 best(0);
        float best_score = 0;
        for (int reach = 1; reach <= 2 && best_score == 0; ++reach) {
            for (int y = -reach; y <= reach; ++y) {
                for (int x = -reach; x <= reach; ++x) {
                    const glm::ivec2 step(x, y);
                    if (height_at(from + step) < min_contrast) continue;
                    // Of two pixels ahead the nearer wins, so that none is left beside the line.
                    const float score = glm::dot(glm::vec2(step), heading) / static_cast<float>((x * x) + (y * y));
                    if (score < 0.1F || score <= best_score) continue;
                    best = step;
                    best_score = score;
                }
            }
        }
        return best;
    }

    void extend(std::vector<glm::ivec2>& pixels, glm::vec2 heading, float min_contrast) {
        for (glm::ivec2 step; (step = next_step(pixels.back(), heading, min_contrast)) != glm::ivec2(0);) {
            const glm::ivec2 pixel = pixels.emplace_back(pixels.back() + step);
            use(pixel);
            const glm::vec2 normal = glm::normalize(gradients_.at(pixel));
            const glm::vec2 tangent(-normal.y, normal.x);
            heading = glm::dot(tangent, glm::vec2(step) + heading) >= 0 ? tangent : -tangent;
        }
    }

    const Gradients& gradients_;
    /// The contrast on each ridge pixel that no line has yet, and 0 elsewhere.
    FloatImage ridges_;
};

/// Takes out the stairs that the pixels left, and closes a loop.
void finish_line(std::vector<glm::vec2>& points) {
    constexpr int smoothing_passes = 3;
    constexpr float max_gap_px = 3;
    if (points.size() > 12 && glm::distance(points.front(), points.back()) < max_gap_px)
        points.push_back(points.front());
    for (int pass = 0; pass < smoothing_passes; ++pass) {
        glm::vec2 before = points.front();
        for (std::size_t index = 1; index + 1 < points.size(); ++index)
            before = std::exchange(points[index], 0.25F * (before + (2.0F * points[index]) + points[index + 1]));
    }
    if (points.front().y < points.back().y) std::ranges::reverse(points);
}

/// 1 for a straight line, and towards 0 for one that keeps turning one way and the other.
float smoothness(const std::vector<glm::vec2>& points) {
    constexpr std::size_t step = 2;
    // A line may go round two corners, and be none the worse for it.
    constexpr float free_turn = std::numbers::pi_v<float>;
    float turned = 0;
    for (std::size_t index = 2 * step; index < points.size(); index += step) {
        const glm::vec2 in = points[index - step] - points[index - (2 * step)];
        const glm::vec2 out = points[index] - points[index - step];
        turned += std::abs(std::atan2((in.x * out.y) - (in.y * out.x), glm::dot(in, out)));
    }
    const float turn_a_pixel = std::max(turned - free_turn, 0.0F) / static_cast<float>(points.size());
    return 1 / (1 + (150 * turn_a_pixel * turn_a_pixel));
}

Size working_size(Size canvas) {
    const double scale = std::min(std::sqrt(1920.0 * 1080 / static_cast<double>(canvas.area())), 1.0);
    return {static_cast<int>(std::lround(canvas.width * scale)), static_cast<int>(std::lround(canvas.height * scale))};
}

/// `strong` is the contrast of a line of full strength. A line must have `min_length_px` at that, and more if it is
/// faint.
std::vector<EdgeLines::Line> trace_lines(LineTracer& tracer, float strong, float min_length_px, bool drops_ragged) {
    std::vector<EdgeLines::Line> lines;
    for (const glm::ivec2 seed : tracer.seeds(0.2F * strong)) {
        EdgeLines::Line line;
        float weight = 0;
        for (const glm::ivec2 pixel : tracer.trace(seed, 0.1F * strong)) {
            line.points.push_back(tracer.crest_at(pixel));
            weight += std::sqrt(std::min(tracer.contrast_at(pixel) / strong, 1.0F));
        }
        if (weight < min_length_px) continue;
        line.strength = std::min(0.15F + (weight / static_cast<float>(line.points.size())), 1.0F);
        finish_line(line.points);
        if (!drops_ragged || weight * smoothness(line.points) >= min_length_px) lines.push_back(std::move(line));
    }
    return lines;
}

/// The thresholds follow the photo, so that a dull one has as many lines as a sunny one. Grain and most foliage give
/// lines that are short or ragged, and are left out.
std::vector<EdgeLines::Line> photo_lines(const Image& photo, Size size) {
    Gradients gradients(size);
    add_photo_channels(gradients, photo);
    LineTracer tracer(gradients);
    const float min_length_px = std::max(static_cast<float>(std::min(size.width, size.height)) / 55, 5.0F);
    return trace_lines(tracer, std::max(tracer.strong_contrast(), 0.12F), min_length_px, true);
}

std::vector<EdgeLines::Line> region_outlines(const Pack& pack, Size size) {
    Gradients gradients(size);
    for (const Layer& layer : pack.layers) add_mask_channel(gradients, layer.mask, pack.size);
    LineTracer tracer(gradients);
    return trace_lines(tracer, 0.6F, 3, false);
}

}  // namespace

EdgeLines find_edge_lines(const Pack& pack) {
    EdgeLines found{.size = working_size(pack.size)};
    if (const Image* photo = pack.photo_image()) found.lines = photo_lines(*photo, found.size);
    if (found.lines.empty()) found.lines = region_outlines(pack, found.size);
    return found;
}

}  // namespace limn::surface
