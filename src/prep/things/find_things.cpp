#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "prep/things/searches.hpp"

// The photo is queried on a grid. That finds panes, windows and walls, one within another, and only one of each such
// set can be a region. So the most convincing candidate is taken, together with all that are like it, and then the
// next that is still free. Large things come last, and give way to what stands before them.
namespace limn::prep {
namespace {

/// Things of one kind, with the most convincing first.
using Kind = std::vector<const Candidate*>;

constexpr int all_cells = sam_cells * sam_cells;
constexpr double same_kind_likeness = 0.62;
constexpr float convincing_quality = 0.7F;

std::vector<SamQuery> grid_queries() {
    struct Grid {
        int points = 0;
        int tokens = 0;
    };
    constexpr std::array<Grid, 3> grids{{{6, sam_tokens}, {12, 32}, {40, 16}}};
    std::vector<SamQuery> queries;
    for (const Grid& grid : grids) {
        const int count = grid.points * grid.points;
        for (int y = 0; y < grid.points; ++y) {
            for (int x = 0; x < grid.points; ++x) {
                const cv::Point2f point = cv::Point2d(x + 0.5, y + 0.5) / grid.points;
                queries.push_back({.prompt = {.include = {point}},
                                   .tokens = SamQuery::tokens_around(point, grid.tokens),
                                   .votes = &grid == &grids.back() ? all_cells / static_cast<float>(count) : 0});
            }
        }
    }
    return queries;
}

/// The dark between branches is no thing, but a window's glass sends no light back either.
bool is_unlit_gap(const Candidate& candidate, const cv::Mat1b& dark) {
    if (cv::mean(dark(candidate.box), candidate.cells)[0] < 0.7 * 255) return false;
    const bool is_enclosed = (candidate.box & cv::Rect(1, 1, sam_cells - 2, sam_cells - 2)) == candidate.box;
    return !is_enclosed || candidate.area < 0.75 * candidate.box.area();
}

/// Higher for a candidate that the model is sure of, that presses inside it select, that is repeated, and that is
/// large.
double merit_of(const Candidate& candidate, const std::vector<const Candidate*>& pool) {
    double repeats = 0;
    for (const Candidate* other : pool) {
        if (other->quality >= convincing_quality && size_difference(candidate, *other) < 0.3 &&
            likeness_of(candidate, *other) > same_kind_likeness && !collide(candidate, *other))
            repeats += other->quality;
    }
    return candidate.quality + (0.4 * std::min(candidate.agreement, 1.0F)) +
           (0.15 * std::min(std::log1p(repeats), 2.0)) + (0.05 * std::log(candidate.area));
}

std::vector<Kind> small_kinds(std::vector<const Candidate*> pool) {
    std::erase_if(pool, [](const Candidate* candidate) { return candidate->area > all_cells / 12; });
    std::vector<std::pair<double, const Candidate*>> ranked;
    for (const Candidate* candidate : pool) {
        if (candidate->quality >= convincing_quality) ranked.emplace_back(merit_of(*candidate, pool), candidate);
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });

    std::vector<Kind> kinds;
    for (const auto& [merit, example] : ranked) {
        if (!std::ranges::contains(pool, example)) continue;
        Kind kind = gather_alike(*example, pool, same_kind_likeness);
        // Something small is worth a region only if it is repeated.
        if (example->area < (kind.size() < 3 ? 120 : 36)) continue;
        std::erase_if(pool, [&](const Candidate* candidate) {
            return std::ranges::any_of(kind, [&](const Candidate* taken) { return collide(*taken, *candidate); });
        });
        kinds.push_back(std::move(kind));
    }
    return kinds;
}

/// Gathering starts from one example, and so may leave the far end of a kind to be gathered as another.
void join_alike_kinds(std::vector<Kind>& kinds) {
    const auto closeness = [](const Kind& few, const Kind& many) {
        double sum = 0;
        for (const Candidate* thing : few) {
            double nearest = 0;
            for (const Candidate* other : many)
                nearest = std::max(nearest, likeness_of(*thing, *other) - (0.2 * size_difference(*thing, *other)));
            sum += nearest;
        }
        return sum / static_cast<double>(few.size());
    };
    std::ranges::stable_sort(kinds, std::greater(), &Kind::size);
    for (auto kind = kinds.begin(); kind != kinds.end();) {
        const auto host =
            std::ranges::max_element(kinds.begin(), kind, {}, [&](const Kind& many) { return closeness(*kind, many); });
        if (host == kind || closeness(*kind, *host) < 0.72) {
            ++kind;
            continue;
        }
        host->insert(host->end(), kind->begin(), kind->end());
        kind = kinds.erase(kind);
    }
}

/// Adds such things as the sky, a tree or a lawn. A wall full of windows is left to be the rest.
void add_large_things(std::vector<Kind>& kinds, const std::vector<const Candidate*>& pool) {
    for (const Candidate* large : pool) {
        if (large->area < all_cells / 100 || large->area > all_cells * 3 / 4 || large->quality < convincing_quality)
            continue;
        std::vector<std::vector<cv::Point>> outlines;
        cv::findContours(large->cells, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
        Candidate filled{.box = large->box, .cells = large->cells.clone()};
        cv::drawContours(filled.cells, outlines, -1, 255, cv::FILLED);
        int taken_cells = 0;
        int enclosed_things = 0;
        for (const Kind& kind : kinds) {
            for (const Candidate* thing : kind) {
                taken_cells += shared_cells(*large, *thing);
                enclosed_things += shared_cells(filled, *thing) > 0.8 * thing->area ? 1 : 0;
            }
        }
        if (taken_cells < 0.3 * large->area && enclosed_things < 4) kinds.push_back({large});
    }
}

/// Drops the kinds of the smallest things first, so that those that stay are complete.
void keep_largest(std::vector<Kind>& kinds, int max) {
    // It rises with the things' size, and also with their count, since repeated things are what a show plays on.
    const auto worth = [](const Kind& kind) {
        double sum = 0;
        for (const Candidate* thing : kind) sum += thing->area;
        return sum / std::sqrt(kind.size());
    };
    std::vector<Kind*> largest_first(kinds.size());
    std::ranges::transform(kinds, largest_first.begin(), [](Kind& kind) { return &kind; });
    std::ranges::stable_sort(largest_first, std::greater(), [&](const Kind* kind) { return worth(*kind); });
    auto room = static_cast<std::size_t>(max);
    for (Kind* kind : largest_first) {
        if (kind->size() > room) {
            std::ranges::stable_sort(*kind, std::greater(), &Candidate::area);
            kind->resize(room);
        }
        room -= kind->size();
    }
}

}  // namespace

std::vector<Thing> find_things(const SamPhoto& photo, const Appearance& appearance, const cv::Mat1b& dark, int max) {
    std::vector<Candidate> candidates = photo.search(grid_queries(), "finding things");
    std::vector<const Candidate*> pool;
    for (Candidate& candidate : candidates) {
        if (candidate.area < 24 || candidate.thickness < 2.5 || is_unlit_gap(candidate, dark)) continue;
        appearance.describe(candidate);
        pool.push_back(&candidate);
    }
    std::vector<Kind> kinds = small_kinds(pool);
    join_alike_kinds(kinds);
    add_large_things(kinds, pool);
    keep_largest(kinds, max);

    std::vector<Thing> things;
    for (int index = 0; index < std::ssize(kinds); ++index) {
        for (const Candidate* shape : kinds[index])
            things.push_back({*shape, kinds[index].size() > 1 ? std::optional(index) : std::nullopt});
    }
    return things;
}

}  // namespace limn::prep
