#include "prep/things/likeness.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace limn::prep {

Appearance::Appearance(const SamEmbedding& sam, const PatchFeatures& dino)
    : layers_{{{{sam_tokens, sam_tokens}, sam.tokens.clone()}, {dino.grid, dino.rows.clone()}}} {
    for (PatchFeatures& layer : layers_) {
        for (int row = 0; row < layer.rows.rows; ++row) cv::normalize(layer.rows.row(row), layer.rows.row(row));
    }
}

void Appearance::describe(Candidate& candidate) const {
    std::vector<cv::Point> inside;
    cv::findNonZero(candidate.cells, inside);
    std::vector<cv::Mat> parts;
    for (const PatchFeatures& layer : layers_) {
        std::map<int, int> cells_by_patch;
        for (const cv::Point offset : inside) {
            const cv::Point cell = candidate.box.tl() + offset;
            ++cells_by_patch[(cell.y * layer.grid.height / sam_cells * layer.grid.width) +
                             (cell.x * layer.grid.width / sam_cells)];
        }
        cv::Mat sum = cv::Mat::zeros(1, layer.rows.cols, CV_32F);
        for (const auto& [patch, cells] : cells_by_patch) cv::scaleAdd(layer.rows.row(patch), cells, sum, sum);
        cv::normalize(sum, parts.emplace_back());
    }
    cv::hconcat(parts, candidate.descriptor);
}

cv::Mat1f Appearance::likeness_map(const Candidate& example) const {
    cv::Mat1f mean(sam_cells, sam_cells, 0.0F);
    int first = 0;
    for (const PatchFeatures& layer : layers_) {
        const cv::Mat cosines = layer.rows * example.descriptor.colRange(first, first + layer.rows.cols).t();
        cv::Mat fine;
        cv::resize(cosines.reshape(1, layer.grid.height), fine, mean.size(), 0, 0, cv::INTER_CUBIC);
        mean += fine / 2;
        first += layer.rows.cols;
    }
    return mean;
}

double likeness_of(const Candidate& a, const Candidate& b) {
    return a.descriptor.dot(b.descriptor) / 2;
}

double size_difference(const Candidate& a, const Candidate& b) {
    return std::max(std::abs(std::log(static_cast<double>(a.box.width) / b.box.width)),
                    std::abs(std::log(static_cast<double>(a.box.height) / b.box.height)));
}

std::vector<const Candidate*> gather_alike(const Candidate& example, std::vector<const Candidate*> pool,
                                           double min_likeness) {
    struct Match {
        [[nodiscard]] double score() const { return ((to_example + to_nearest) / 2) + (0.2 * (candidate->quality - 0.8)); }

        const Candidate* candidate = nullptr;
        double to_example = 0;
        double to_nearest = -1;
    };
    std::vector<Match> matches(pool.size());
    std::ranges::transform(pool, matches.begin(),
                           [&](const Candidate* other) { return Match{other, likeness_of(example, *other)}; });
    std::vector<const Candidate*> alike{&example};
    while (true) {
        const Candidate& latest = *alike.back();
        std::erase_if(matches, [&](const Match& match) { return collide(latest, *match.candidate); });
        for (Match& match : matches) {
            // A pane looks like its window, so size counts too.
            const double penalty = 0.35 * std::max(size_difference(latest, *match.candidate) - 0.1, 0.0);
            match.to_nearest = std::max(match.to_nearest, likeness_of(latest, *match.candidate) - penalty);
        }
        const auto best = std::ranges::max_element(matches, {}, &Match::score);
        if (best == matches.end() || best->score() < min_likeness) return alike;
        alike.push_back(best->candidate);
    }
}

}  // namespace limn::prep
