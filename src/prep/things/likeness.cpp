#include "prep/things/likeness.hpp"

#include <algorithm>
#include <map>
#include <opencv2/imgproc.hpp>

#include "prep/pictures.hpp"

namespace limn::prep {
namespace {

/// The mean of the features under a mask of cells, with a length of 1.
cv::Mat mean_direction(const PatchFeatures& layer, const cv::Mat& mask, cv::Point origin) {
    std::vector<cv::Point> inside;
    cv::findNonZero(mask, inside);
    std::map<int, int> cells_by_patch;
    for (const cv::Point offset : inside) {
        const cv::Point cell = origin + offset;
        ++cells_by_patch[(cell.y * layer.grid.height / sam_cells * layer.grid.width) +
                         (cell.x * layer.grid.width / sam_cells)];
    }
    cv::Mat sum = cv::Mat::zeros(1, layer.rows.cols, CV_32F);
    for (const auto& [patch, cells] : cells_by_patch) cv::scaleAdd(layer.rows.row(patch), cells, sum, sum);
    cv::normalize(sum, sum);
    return sum;
}

}  // namespace

Appearance::Appearance(const cv::Mat& photo, const SamEmbedding& sam, const PatchFeatures& dino)
    : layers_{{{{sam_tokens, sam_tokens}, sam.tokens.clone()}, {dino.grid, dino.rows.clone()}}} {
    for (PatchFeatures& layer : layers_) {
        for (int row = 0; row < layer.rows.rows; ++row) cv::normalize(layer.rows.row(row), layer.rows.row(row));
    }
    scaled_to(photo, {sam_cells, sam_cells}).convertTo(colours_, CV_32F, 1.0 / 255);
    cv::cvtColor(colours_, colours_, cv::COLOR_RGB2Lab);
}

void Appearance::describe(Candidate& candidate) const {
    constexpr int ring_cells = 6;
    const cv::Rect around =
        (candidate.box + cv::Size(2 * ring_cells, 2 * ring_cells) - cv::Point(ring_cells, ring_cells)) &
        cv::Rect(0, 0, sam_cells, sam_cells);
    const cv::Mat inside = candidate.logits_within(around) > 0;
    const auto grown_by = [&](int cells) {
        cv::Mat larger;
        cv::dilate(inside, larger, cv::Mat(), {-1, -1}, cells);
        return larger;
    };
    const cv::Mat ring = grown_by(ring_cells) - grown_by(1);

    // A patch's features are coloured by its neighbours, so the wall beside a window looks much like the window. How
    // each differs from its surroundings tells them apart.
    std::vector<cv::Mat> features;
    std::vector<cv::Mat> contrasts;
    cv::Mat surroundings;
    for (const PatchFeatures& layer : layers_) {
        features.push_back(mean_direction(layer, inside, around.tl()));
        surroundings = mean_direction(layer, ring, around.tl());
        cv::normalize(features.back() - surroundings, contrasts.emplace_back());
    }
    candidate.distinctness = 1 - features.back().dot(surroundings);
    candidate.colour = cv::mean(colours_(candidate.box), candidate.cells);
    cv::hconcat(features, candidate.features);
    cv::hconcat(contrasts, candidate.contrast);
}

cv::Mat1f Appearance::likeness_map(const Candidate& example) const {
    cv::Mat1f mean(sam_cells, sam_cells, 0.0F);
    int first = 0;
    for (const PatchFeatures& layer : layers_) {
        const cv::Mat cosines = layer.rows * example.features.colRange(first, first + layer.rows.cols).t();
        cv::Mat fine;
        cv::resize(cosines.reshape(1, layer.grid.height), fine, mean.size(), 0, 0, cv::INTER_CUBIC);
        mean += fine / 2;
        first += layer.rows.cols;
    }
    return mean;
}

double likeness_of(const Candidate& a, const Candidate& b) {
    // A stone among stones hardly differs from its surroundings, so its contrast is only noise.
    const double trust = std::clamp((std::max(a.distinctness, b.distinctness) - 0.05) / 0.1, 0.0, 1.0);
    // The models care little for colour, but a red door is no blue window. Shade is forgiven more than hue.
    const double colour_difference = cv::norm((a.colour - b.colour).mul({0.4, 1, 1}));
    // Each dot product is the sum of two cosines, one from each model.
    const double learned = std::lerp(a.features.dot(b.features), a.contrast.dot(b.contrast), trust / 2) / 2;
    return learned - (0.008 * std::max(colour_difference - 15, 0.0));
}

double size_difference(const Candidate& a, const Candidate& b) {
    return std::max(std::abs(std::log(static_cast<double>(a.box.width) / b.box.width)),
                    std::abs(std::log(static_cast<double>(a.box.height) / b.box.height)));
}

std::vector<const Candidate*> gather_alike(const Candidate& example, std::vector<const Candidate*> pool,
                                           double min_likeness) {
    struct Match {
        /// A pane looks like its window, so size counts too.
        [[nodiscard]] double score() const {
            return likeness - (0.25 * std::max(size_step - 0.1, 0.0)) + (0.3 * (candidate->quality - 0.8));
        }

        const Candidate* candidate = nullptr;
        double likeness = 0;
        /// From the size of the match so far that is closest to it.
        double size_step = INFINITY;
    };
    std::vector<Match> matches(pool.size());
    std::ranges::transform(pool, matches.begin(),
                           [&](const Candidate* other) { return Match{other, likeness_of(example, *other)}; });
    std::vector<const Candidate*> alike{&example};
    while (true) {
        const Candidate& latest = *alike.back();
        std::erase_if(matches, [&](const Match& match) { return collide(latest, *match.candidate); });
        for (Match& match : matches) {
            match.size_step = std::min(match.size_step, size_difference(latest, *match.candidate));
        }
        const auto best = std::ranges::max_element(matches, {}, &Match::score);
        if (best == matches.end() || best->score() < min_likeness) return alike;
        alike.push_back(best->candidate);
    }
}

}  // namespace limn::prep
