#include "prep/pack/label_strokes.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <utility>

#include "prep/pack/label_colours.hpp"

// JPEG keeps luma sharp, and smears chroma over a few pixels. So the two are judged apart.
namespace limn::prep {
namespace {

/// Luma, and then the two channels of chroma.
using Ycc = cv::Vec3f;
using Pixels = std::vector<cv::Point>;
using Palette = boost::container::small_vector<int, 8>;

/// How far a colour bleeds into its neighbour, in pixels.
constexpr int bleed_px = 3;
/// A ripple is up to this share of its edge's contrast.
constexpr float ripple_share = 0.17F;

Ycc ycc_of(const cv::Vec3f& rgb) {
    const float luma = luma_of(rgb);
    return {luma, (rgb[0] - luma) / 1.403F, (rgb[2] - luma) / 1.773F};
}

cv::Vec3b rgb_of(const Ycc& colour) {
    return cv::Vec3f(colour[0] + (1.403F * colour[1]), colour[0] - (0.714F * colour[1]) - (0.344F * colour[2]),
                     colour[0] + (1.773F * colour[2]));
}

/// The distance from `point` to the line between `a` and `b`.
float distance_to_line(const Ycc& point, const Ycc& a, const Ycc& b) {
    const float along = std::clamp((point - a).dot(b - a) / std::max((b - a).dot(b - a), 1.0F), 0.0F, 1.0F);
    return static_cast<float>(cv::norm(point - a - (along * (b - a))));
}

Ycc chroma_of(const Ycc& colour) {
    return {0, colour[1], colour[2]};
}

/// Luma weighs more, since it says better on which side of an edge a pixel is.
Ycc weighted(const Ycc& colour) {
    return {2.5F * colour[0], colour[1], colour[2]};
}

class StrokeFinder {
public:
    StrokeFinder(const cv::Mat3b& picture, LabelIslands& islands)
        : picture_(picture),
          islands_(islands),
          contrast_(roughness_of(picture, ripple_px)),
          marks_(picture.size(), 0),
          is_tried_(picture.size(), 0) {}

    void add_strokes(int min_area) {
        std::vector<std::pair<float, int>> seeds;
        for (int at = 0; std::cmp_less(at, picture_.total()); ++at) {
            const cv::Point pixel(at % picture_.cols, at / picture_.cols);
            if (gap_between(picture_(at), islands_.colours[class_at(pixel)]) <= jpeg_noise) continue;
            if (const float oddness = oddness_at(pixel); oddness > 1) seeds.emplace_back(oddness, at);
        }
        std::ranges::sort(seeds, std::greater<>());
        for (const auto& [oddness, at] : seeds) {
            const cv::Point seed(at % picture_.cols, at / picture_.cols);
            // A stroke that has been added since may explain it.
            if (is_tried_(seed) != 0 || oddness_at(seed) <= 1) continue;
            // The oddest pixel overshoots, so the stroke is traced again with a better colour.
            const Pixels stroke = trace(seed, core_colour(trace(seed, colour_at(seed))));
            for (const cv::Point pixel : stroke) is_tried_(pixel) = 1;
            const auto odd = std::ranges::count_if(stroke, [&](cv::Point pixel) { return oddness_at(pixel) > 1; });
            if (std::ssize(stroke) < min_area || 3 * odd < std::ssize(stroke)) continue;
            islands_.classes.push_back(class_for(stroke));
            for (const cv::Point pixel : stroke) islands_.map(pixel) = static_cast<int>(islands_.classes.size()) - 1;
        }
    }

private:
    [[nodiscard]] int class_at(cv::Point pixel) const { return islands_.classes[islands_.map(pixel)]; }
    [[nodiscard]] Ycc colour_at(cv::Point pixel) const { return ycc_of(picture_(pixel)); }
    [[nodiscard]] Ycc colour_of(int index) const { return ycc_of(islands_.colours[index]); }
    [[nodiscard]] Ycc ground_at(cv::Point pixel) const { return colour_of(class_at(pixel)); }

    void for_each_round(cv::Point centre, int reach, auto visit) const {
        for (int y = std::max(centre.y - reach, 0); y <= std::min(centre.y + reach, picture_.rows - 1); ++y) {
            for (int x = std::max(centre.x - reach, 0); x <= std::min(centre.x + reach, picture_.cols - 1); ++x)
                visit(cv::Point(x, y));
        }
    }

    [[nodiscard]] Palette palette_round(cv::Point centre) const {
        Palette palette;
        for_each_round(centre, bleed_px, [&](cv::Point pixel) {
            if (!std::ranges::contains(palette, class_at(pixel))) palette.push_back(class_at(pixel));
        });
        return palette;
    }

    /// How far a colour is from every blend of the palette's.
    [[nodiscard]] float distance_from_blends(const Ycc& colour, const Palette& palette) const {
        float darkest = INFINITY;
        float brightest = -INFINITY;
        float chroma_gap = INFINITY;
        for (const int a : palette) {
            darkest = std::min(darkest, colour_of(a)[0]);
            brightest = std::max(brightest, colour_of(a)[0]);
            for (const int b : palette) {
                chroma_gap = std::min(
                    chroma_gap, distance_to_line(chroma_of(colour), chroma_of(colour_of(a)), chroma_of(colour_of(b))));
            }
        }
        return std::hypot(colour[0] - std::clamp(colour[0], darkest, brightest), chroma_gap);
    }

    /// Over 1 if neither a blend nor a ripple explains the pixel.
    [[nodiscard]] float oddness_at(cv::Point pixel) const {
        return distance_from_blends(colour_at(pixel), palette_round(pixel)) /
               std::max<float>(jpeg_noise, ripple_share * contrast_(pixel));
    }

    /// Whether the pixel is at least about half way from its island's colour to `colour`.
    [[nodiscard]] bool leans_to(cv::Point pixel, const Ycc& colour) const {
        const Ycc way = weighted(colour - ground_at(pixel));
        const Ycc own = weighted(colour_at(pixel) - ground_at(pixel));
        return cv::norm(colour - ground_at(pixel)) > jpeg_noise && own.dot(way) > 0.45 * way.dot(way) &&
               own.dot(way) > 0.85 * cv::norm(own) * cv::norm(way);
    }

    /// The pixels of about this colour that are joined to the seed.
    [[nodiscard]] Pixels trace(cv::Point seed, const Ycc& colour) {
        // Past the last odd pixel it goes only a little way, or it would run along every edge of a like blend.
        std::vector<int> slack{2 * bleed_px};
        Pixels stroke{seed};
        marks_(seed) = ++mark_;
        for (std::size_t next = 0; next < stroke.size(); ++next) {
            if (slack[next] == 0) continue;
            for_each_round(stroke[next], 1, [&](cv::Point pixel) {
                if (std::exchange(marks_(pixel), mark_) == mark_ || !leans_to(pixel, colour)) return;
                stroke.push_back(pixel);
                slack.push_back(oddness_at(pixel) > 0.6 ? 2 * bleed_px : slack[next] - 1);
            });
        }
        return stroke;
    }

    /// The mean of the half of the stroke that stands out most.
    [[nodiscard]] Ycc core_colour(Pixels stroke) const {
        std::ranges::sort(stroke, std::greater<>(),
                          [&](cv::Point pixel) { return cv::norm(weighted(colour_at(pixel) - ground_at(pixel))); });
        stroke.resize((stroke.size() + 1) / 2);
        cv::Vec3d sum;
        for (const cv::Point pixel : stroke) sum += colour_at(pixel);
        return sum / static_cast<double>(stroke.size());
    }

    /// The class that the stroke was most likely painted in, which may be a new one.
    [[nodiscard]] int class_for(const Pixels& stroke) {
        // The chroma that has bled out of the stroke is given back to it.
        const Ycc core = core_colour(stroke);
        cv::Vec3d ground;
        cv::Vec3d excess;
        ++mark_;
        for (const cv::Point pixel : stroke) {
            ground += ground_at(pixel);
            for_each_round(pixel, 2, [&](cv::Point near) {
                if (std::exchange(marks_(near), mark_) != mark_) excess += colour_at(near) - ground_at(near);
            });
        }
        ground /= static_cast<double>(stroke.size());
        Ycc painted = ground + (excess / static_cast<double>(stroke.size()));
        painted[0] = core[0];
        painted = ycc_of(rgb_of(painted));

        // How much of a thin stroke's contrast is left depends on where it falls in JPEG's blocks.
        const auto misfit = [&](int index) {
            const Ycc way = colour_of(index) - Ycc(ground);
            const Ycc own = painted - Ycc(ground);
            const float chroma_gap = distance_to_line(chroma_of(own), 0.45 * chroma_of(way), 1.25 * chroma_of(way));
            const float luma_gap = distance_to_line({own[0], 0, 0}, {0.8F * way[0], 0, 0}, {1.1F * way[0], 0, 0});
            return std::hypot(luma_gap, chroma_gap) + (0.05 * cv::norm(own - way));
        };
        // The first class is black, whether or not an island has it.
        const int nearest = std::ranges::min({0, std::ranges::min(islands_.classes, {}, misfit)}, {}, misfit);
        if (misfit(nearest) <= 1.25 * jpeg_noise) return nearest;
        islands_.colours.push_back(rgb_of(painted));
        return static_cast<int>(islands_.colours.size()) - 1;
    }

    cv::Mat3b picture_;
    LabelIslands& islands_;
    cv::Mat1b contrast_;
    /// A pixel has been visited in the current pass if it holds `mark_`.
    cv::Mat1i marks_;
    int mark_ = 0;
    cv::Mat1b is_tried_;
};

/// Gives each part of an island that strokes have cut up a number of its own. A speck joins the stroke beside it.
void split_cut_islands(const cv::Mat1i& before, int min_area, LabelIslands& islands) {
    std::vector<bool> is_cut(islands.classes.size());
    for (int at = 0; std::cmp_less(at, before.total()); ++at) {
        if (before(at) != islands.map(at)) is_cut[before(at)] = true;
    }
    const cv::Mat1i after = islands.map.clone();
    cv::Mat1b is_visited(after.size(), 0);
    for (int at = 0; std::cmp_less(at, after.total()); ++at) {
        const int own = after(at);
        if (!is_cut[own] || std::exchange(is_visited(at), 1) != 0) continue;
        Pixels part{{at % after.cols, at / after.cols}};
        int number = own;
        for (std::size_t next = 0; next < part.size(); ++next) {
            for (const cv::Point step : {cv::Point(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
                const cv::Point pixel = part[next] + step;
                if (!cv::Rect({}, after.size()).contains(pixel)) continue;
                // Strokes have the highest numbers.
                number = std::max(number, after(pixel));
                if (after(pixel) == own && std::exchange(is_visited(pixel), 1) == 0) part.push_back(pixel);
            }
        }
        if (std::ssize(part) >= min_area) {
            number = static_cast<int>(islands.classes.size());
            islands.classes.push_back(islands.classes[own]);
        }
        for (const cv::Point pixel : part) islands.map(pixel) = number;
    }
}

}  // namespace

cv::Range add_thin_strokes(const cv::Mat3b& picture, int min_area, LabelIslands& islands) {
    if (islands.classes.empty()) return {};
    const cv::Mat1i before = islands.map.clone();
    const int first = static_cast<int>(islands.classes.size());
    StrokeFinder(picture, islands).add_strokes(min_area);
    const cv::Range strokes(first, static_cast<int>(islands.classes.size()));
    split_cut_islands(before, min_area, islands);
    return strokes;
}

}  // namespace limn::prep
