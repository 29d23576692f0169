#include "prep/pack/label_image.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <opencv2/imgproc.hpp>
#include <unordered_map>

#include "base/limits.hpp"
#include "platform/log.hpp"
#include "prep/pack/label_colours.hpp"
#include "prep/pack/label_strokes.hpp"

// Only the steady pixels, which are no part of an edge, say which colours and islands there are. The islands then
// grow over the rest, closest colour first. Strokes that are too thin to have a steady pixel are looked for last.
namespace limn::prep {
namespace {

using Colour = cv::Vec3b;

constexpr int unclaimed = -1;
/// The first colour class.
constexpr int black = 0;
constexpr std::size_t max_classes = 4 * limits::regions;
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): a point cannot throw.
const std::array<cv::Point, 8> neighbours{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

/// JPEG keeps brightness sharp, and smears colour.
int unlikeness(const Colour& a, const Colour& b) {
    const cv::Vec3i difference = cv::Vec3i(a) - cv::Vec3i(b);
    return (std::abs(difference.dot({77, 150, 29})) + (64 * gap_between(a, b)) + 319) / 320;
}

/// Whether it has been through JPEG or a soft brush. In a clean one, colours one level apart are different classes.
bool is_noisy(const cv::Mat3b& picture) {
    const cv::Mat1b roughness = roughness_of(picture);
    const cv::Mat1b lone = where_between(
        picture, [](const Colour& a, const Colour& own, const Colour& b) { return own != a && own != b; });
    const int few = cv::countNonZero(roughness) / 50;
    // Noise is faint beside the edges that it comes from.
    return cv::countNonZero(lone & (roughness <= 12)) > few && cv::countNonZero(roughness > 24) > few / 4;
}

bool is_blend(const Colour& a, const Colour& own, const Colour& b) {
    const auto lies_between = [&](int channel) {
        return (own[channel] - a[channel]) * (own[channel] - b[channel]) <= 0;
    };
    return own != a && own != b && lies_between(0) && lies_between(1) && lies_between(2);
}

class Cutter {
public:
    Cutter(const cv::Mat3b& picture, std::optional<int> min_area) : picture_(picture), is_noisy_(is_noisy(picture)) {
        const int usual_area =
            std::max(static_cast<int>(picture.total() / (is_noisy_ ? 20'000 : 200'000)), is_noisy_ ? 12 : 4);
        min_area_ = min_area.value_or(usual_area);
        tolerance_ = is_noisy_ ? jpeg_noise : 0;
        if (is_noisy_) {
            cv::medianBlur(picture, calm_, 3);
            steady_ = roughness_of(calm_) <= jpeg_noise / 2.0;
        } else {
            calm_ = picture;
            steady_ = ~where_between(picture, is_blend);
        }
    }

    Result<> find_classes() {
        std::unordered_map<int, std::pair<int, Colour>> counts;
        const auto key_of = [](const Colour& colour) { return (colour[0] << 16) | (colour[1] << 8) | colour[2]; };
        bool is_grey = true;
        for (int at = 0; std::cmp_less(at, calm_.total()); ++at) {
            const Colour colour = calm_(at);
            is_grey &= colour[0] == colour[1] && colour[1] == colour[2];
            if (steady_(at) != 0) ++counts.try_emplace(key_of(colour), 0, colour).first->second.first;
        }
        std::vector<std::pair<int, int>> by_count;
        by_count.reserve(counts.size());
        for (const auto& [key, seen] : counts) by_count.emplace_back(seen.first, key);
        std::ranges::sort(by_count, std::greater<>());

        // A machine's labels may be 1, 2, 3 and so on. A painter's black may not be quite black.
        const int darkest = std::max(tolerance_, is_grey || counts.contains(0) ? 0 : 16);
        for (const auto& [count, key] : by_count) {
            int& index = counts[key].first;
            const Colour colour = counts[key].second;
            const auto nearest =
                std::ranges::min_element(classes_, {}, [&](const Colour& other) { return gap_between(colour, other); });
            index =
                gap_between(colour, *nearest) <= tolerance_ ? static_cast<int>(nearest - classes_.begin()) : unclaimed;
            if (gap_between(colour, classes_[black]) <= darkest) index = black;
            if (index != unclaimed || count < std::min(min_area_, 4)) continue;
            if (classes_.size() == max_classes)
                return fail(Code::too_many_regions, "has over {} colours; paint each region in one flat colour",
                            max_classes);
            index = static_cast<int>(classes_.size());
            classes_.push_back(colour);
        }
        class_of_pixel_.create(picture_.size());
        for (int at = 0; std::cmp_less(at, calm_.total()); ++at) {
            class_of_pixel_(at) = steady_(at) != 0 ? counts[key_of(calm_(at))].first : unclaimed;
            // A thin black line parts two islands, though none of it is steady.
            if (is_noisy_ && gap_between(picture_(at), classes_[black]) <= darkest) class_of_pixel_(at) = black;
        }
        return {};
    }

    /// Beside a strong edge, JPEG's ripples go past the usual noise. A rare or narrow colour that is found only there,
    /// and differs from a common one by a little chroma, is that one.
    void merge_ripples() {
        if (!is_noisy_) return;
        const cv::Mat1b contrast = roughness_of(calm_, ripple_px);
        const cv::Mat1b close_contrast = roughness_of(calm_, 3);
        std::vector<int> areas(classes_.size());
        std::vector<bool> is_wide(classes_.size());
        std::vector<int> min_contrasts(classes_.size(), 255);
        for (int at = 0; std::cmp_less(at, contrast.total()); ++at) {
            const int own = class_of_pixel_(at);
            if (own == unclaimed) continue;
            ++areas[own];
            if (close_contrast(at) <= 2 * jpeg_noise) is_wide[own] = true;
            min_contrasts[own] = std::min<int>(min_contrasts[own], contrast(at));
        }
        std::vector<int> merged(classes_.size());
        std::ranges::iota(merged, 0);
        for (int rare = 1; rare < std::ssize(classes_); ++rare) {
            int max_gap = min_contrasts[rare] / 4;
            for (int common = 0; common < rare; ++common) {
                const int gap = gap_between(classes_[rare], classes_[common]);
                const double luma_gap = std::abs(luma_of(classes_[rare]) - luma_of(classes_[common]));
                const bool is_rare = !is_wide[rare] || areas[common] >= 8 * areas[rare];
                if (gap > max_gap || luma_gap > jpeg_noise / 2.0 || !is_rare) continue;
                max_gap = gap;
                merged[rare] = merged[common];
            }
        }
        for (int& own : class_of_pixel_) own = own == unclaimed ? own : merged[own];
    }

    void find_islands() {
        islands_ = cv::Mat1i(picture_.size(), unclaimed);
        std::vector<cv::Point> island;
        for (int y = 0; y < picture_.rows; ++y) {
            for (int x = 0; x < picture_.cols; ++x) {
                const int own = std::exchange(class_of_pixel_(y, x), unclaimed);
                if (own == unclaimed) continue;
                island = {{x, y}};
                for (std::size_t next = 0; next < island.size(); ++next) {
                    for (const cv::Point step : std::span(neighbours).first(4)) {
                        const cv::Point at = island[next] + step;
                        if (!has(at) || class_of_pixel_(at) != own) continue;
                        class_of_pixel_(at) = unclaimed;
                        island.push_back(at);
                    }
                }
                if (std::cmp_less(island.size(), min_area_)) continue;
                for (const cv::Point at : island) islands_(at) = static_cast<int>(class_of_island_.size());
                class_of_island_.push_back(own);
            }
        }
    }

    void grow_islands() {
        struct Offer {
            cv::Point at;
            int island;
            /// Grows along a trail of pixels that are not of its colour, so that it cannot creep round another's edge.
            int toll;
        };
        std::array<std::deque<Offer>, 256> by_distance;
        int closest = 0;
        const auto offer_neighbours = [&](cv::Point from, int toll) {
            const int island = islands_(from);
            for (const cv::Point step : neighbours) {
                if (!has(from + step) || islands_(from + step) != unclaimed) continue;
                const int cost = std::min(toll + unlikeness(picture_(from + step), colour_of(island)), 255);
                by_distance[cost].emplace_back(from + step, island, is_true_to(island, from + step) ? 0 : toll + 3);
                closest = std::min(closest, cost);
            }
        };
        for (int y = 0; y < picture_.rows; ++y) {
            for (int x = 0; x < picture_.cols; ++x) {
                if (islands_(y, x) != unclaimed) offer_neighbours({x, y}, 0);
            }
        }
        while (closest < std::ssize(by_distance)) {
            if (by_distance[closest].empty()) {
                ++closest;
                continue;
            }
            const auto [at, island, toll] = by_distance[closest].front();
            by_distance[closest].pop_front();
            if (islands_(at) != unclaimed) continue;
            islands_(at) = island;
            offer_neighbours(at, toll);
        }
    }

    /// In a noisy picture the blend along an edge may look like a third colour, whose island then grows a whisker.
    void shave_whiskers() {
        const cv::Mat1i before = islands_.clone();
        for (int y = 1; is_noisy_ && y + 1 < before.rows; ++y) {
            for (int x = 1; x + 1 < before.cols; ++x) {
                const int own = before(y, x);
                if (steady_(y, x) != 0 || own == unclaimed || class_of_island_[own] == black) continue;
                std::array<int, neighbours.size()> round{};
                std::ranges::transform(neighbours, round.begin(),
                                       [&](cv::Point step) { return before(cv::Point(x, y) + step); });
                const bool is_corner = std::ranges::count(round, own) == 3 && (round[0] == own || round[2] == own) &&
                                       (round[1] == own || round[3] == own);
                if (std::ranges::count(round, own) > 3 || is_corner) continue;
                islands_(y, x) = std::ranges::min(round, {}, [&](int other) {
                    return std::pair(std::ranges::count(round, other) < 3 || other == own,
                                     unlikeness(picture_(y, x), colour_of(other)));
                });
            }
        }
    }

    void add_strokes() {
        if (!is_noisy_) return;
        LabelIslands found{islands_, class_of_island_, classes_};
        strokes_ = add_thin_strokes(picture_, min_area_, found);
        class_of_island_ = found.classes;
        classes_ = found.colours;
    }

    /// Joins those of one class that have grown together, and numbers them afresh without the black ones.
    void join_islands() {
        std::vector<int> parents(class_of_island_.size());
        std::ranges::iota(parents, 0);
        const auto root_of = [&](int island) {
            while (parents[island] != island) island = parents[island] = parents[parents[island]];
            return island;
        };
        const auto join = [&](cv::Point here, cv::Point there) {
            const int a = islands_(here);
            const int b = islands_(there);
            if (a == b || class_of_island_[a] != class_of_island_[b]) return;
            const bool shares_a_side = here.x == there.x || here.y == there.y;
            if (is_stroke(a) || is_stroke(b) || (shares_a_side && is_true_to(a, here) && is_true_to(b, there)))
                parents[root_of(a)] = root_of(b);
        };
        for (int y = 0; y < islands_.rows; ++y) {
            for (int x = 0; x < islands_.cols; ++x) {
                for (const cv::Point step : {cv::Point(-1, 0), {0, -1}, {-1, -1}, {1, -1}}) {
                    if (has(cv::Point(x, y) + step)) join({x, y}, cv::Point(x, y) + step);
                }
            }
        }
        std::vector<int> numbers(parents.size(), unclaimed);
        std::vector<int> classes;
        for (int& island : islands_) {
            if (island == unclaimed) continue;
            const int root = root_of(island);
            if (numbers[root] == unclaimed && class_of_island_[root] != black) {
                numbers[root] = static_cast<int>(classes.size());
                classes.push_back(class_of_island_[root]);
            }
            island = numbers[root];
        }
        class_of_island_ = classes;
    }

    [[nodiscard]] Result<Draft> draft(Size size) const {
        if (class_of_island_.empty())
            return fail(Code::nothing_marked,
                        "has no region; paint each in a flat colour, since black and transparent are none");
        if (class_of_island_.size() > limits::regions)
            return fail(Code::too_many_regions,
                        "has {} islands, over the limit of {} regions; paint some together, or give a --min-area above "
                        "{} to leave out the small ones",
                        class_of_island_.size(), limits::regions, min_area_);
        std::map<int, std::string> names;
        for (const int index : class_of_island_) names[index] = colour_name(classes_[index]);
        std::map<std::string, int> namesakes;
        for (auto& [index, name] : names) {
            if (const int number = ++namesakes[name]; number > 1) name += std::to_string(number);
        }
        std::vector<std::string> tags(class_of_island_.size());
        std::ranges::transform(class_of_island_, tags.begin(), [&](int index) { return names[index]; });
        return Draft{.size = size, .regions = regions_of(islands_, tags, size, 0)};
    }

private:
    [[nodiscard]] bool has(cv::Point at) const { return cv::Rect({}, picture_.size()).contains(at); }

    [[nodiscard]] bool is_stroke(int island) const { return island >= strokes_.start && island < strokes_.end; }
    [[nodiscard]] Colour colour_of(int island) const { return classes_[class_of_island_[island]]; }
    [[nodiscard]] bool is_true_to(int island, cv::Point at) const {
        return gap_between(picture_(at), colour_of(island)) <= 1.5 * tolerance_;
    }

    cv::Mat3b picture_;
    bool is_noisy_;
    int min_area_ = 0;
    int tolerance_ = 0;
    cv::Mat3b calm_;
    cv::Mat1b steady_;
    std::vector<Colour> classes_{Colour()};
    cv::Mat1i class_of_pixel_;
    cv::Mat1i islands_;
    std::vector<int> class_of_island_;
    /// The islands that are thin strokes, whose pixels need not be true to their colour.
    cv::Range strokes_;
};

/// Small numbers in 16 bits would all read as black, so each gets a colour.
Result<cv::Mat> read_labels(const Path& file) {
    DecodedPicture labels = LIMN_TRY(read_picture_file(file, PictureUse::labels));
    cv::Mat picture = to_rgb(std::move(labels.image));
    if (labels.grey16.bytes.empty() || cv::norm(picture, cv::NORM_INF) >= 16) return picture;
    cv::Mat3b coloured(picture.size());
    coloured.forEach([&](Colour& colour, const int* at) {
        const std::uint8_t* number = labels.grey16.at(at[1], at[0]);
        colour = number[0] == 0 && number[1] == 0 ? Colour() : Colour(number[0], number[1], 32);
    });
    return coloured;
}

}  // namespace

Result<Draft> read_label_image(const Path& file, std::optional<Size> size, const LabelOptions& options) {
    const cv::Mat picture = LIMN_TRY(read_labels(file));
    const bool is_photo = looks_like_photo(picture);
    if (is_photo && !options.insists)
        return fail(Code::not_labels,
                    "{}: looks like a photo, and not like flat colours; use `limn pack photo`, or add --insist",
                    file.string());
    if (size && !has_shape_of(size_of(picture), *size))
        log::warning(fmt::format("{}: is {}x{}, and is stretched to {}x{}", file.string(), picture.cols, picture.rows,
                                 size->width, size->height));
    log::info("finding the colours and their islands");
    Cutter cutter(picture, options.min_area);
    return cutter.find_classes()
        .and_then([&] {
            cutter.merge_ripples();
            cutter.find_islands();
            cutter.grow_islands();
            cutter.shave_whiskers();
            cutter.shave_whiskers();
            if (!is_photo) cutter.add_strokes();
            cutter.join_islands();
            return cutter.draft(size.value_or(within_side_limit(size_of(picture), limits::canvas_side_px)));
        })
        .transform_error([&](const Error& error) { return error.within(file.string()); });
}

}  // namespace limn::prep
