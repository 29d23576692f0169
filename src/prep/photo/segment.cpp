#include "prep/photo/segment.hpp"

#include <map>
#include <opencv2/imgproc.hpp>
#include <queue>

// A watershed cuts the photo into small cells along its edges. The two neighbours that are most alike are then
// merged, again and again.
namespace limn::prep {
namespace {

constexpr int work_px = 960;
constexpr int cell_px = 7;

cv::Mat1i cells_of(const cv::Mat& calm, int& count) {
    cv::Mat steepness;
    cv::morphologyEx(grey_of(calm), steepness, cv::MORPH_GRADIENT, cv::Mat());
    cv::Mat1i cells(calm.size(), 0);
    const cv::Rect inner(1, 1, calm.cols - 2, calm.rows - 2);
    for (int y = 0; y < calm.rows; y += cell_px) {
        for (int x = 0; x < calm.cols; x += cell_px) {
            const cv::Rect block = cv::Rect(x, y, cell_px - 1, cell_px - 1) & inner;
            if (block.empty()) continue;
            cv::Point flattest;
            cv::minMaxLoc(steepness(block), nullptr, nullptr, &flattest);
            cells(block.tl() + flattest) = ++count;
        }
    }
    cv::watershed(calm, cells);

    // It leaves the lines between the cells out. Each of their pixels joins the neighbour most like it.
    const cv::Rect whole({}, calm.size());
    for (bool has_gaps = count > 0; std::exchange(has_gaps, false);) {
        const cv::Mat1i before = cells.clone();
        for (int at = 0; std::cmp_less(at, cells.total()); ++at) {
            const cv::Point pixel(at % cells.cols, at / cells.cols);
            double min = INFINITY;
            for (const cv::Point step : {cv::Point(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
                if (before(pixel) > 0 || !whole.contains(pixel + step) || before(pixel + step) <= 0) continue;
                const double distance =
                    cv::norm(cv::Vec3i(calm.at<cv::Vec3b>(pixel)) - cv::Vec3i(calm.at<cv::Vec3b>(pixel + step)));
                if (distance < min) cells(pixel) = before(pixel + step);
                min = std::min(min, distance);
            }
            has_gaps |= cells(pixel) <= 0;
        }
    }
    return cv::max(cells - 1, 0);
}

class Merger {
public:
    Merger(const cv::Mat1i& cells, int count, const cv::Mat3b& lab) : patches_(count) {
        for (int y = 0; y < cells.rows; ++y) {
            for (int x = 0; x < cells.cols; ++x) {
                patches_[cells(y, x)].area += 1;
                // Shade matters less than colour.
                patches_[cells(y, x)].sum += cv::Vec3d(lab(y, x)).mul({0.5, 1.2, 1.2});
            }
        }
        for (int y = 0; y < cells.rows; ++y) {
            for (int x = 0; x < cells.cols; ++x) {
                add_to_border(cells(y, x), cells(y, std::max(x - 1, 0)));
                add_to_border(cells(y, x), cells(std::max(y - 1, 0), x));
            }
        }
        for (int index = 0; index < count; ++index) offer(index);
    }

    /// And further, where there is no edge to be seen.
    void merge_down_to(int count) {
        constexpr double faintest = 2;
        for (auto left = std::ssize(patches_); !queue_.empty();) {
            const auto [cost, a, b] = queue_.top();
            queue_.pop();
            if (!patches_[a].borders.contains(b) || cost != cost_of(a, b) ||
                (left <= count && difference(a, b) > faintest))
                continue;
            merge(a, b);
            --left;
        }
    }

    [[nodiscard]] int root_of(int index) const {
        while (patches_[index].parent >= 0) index = patches_[index].parent;
        return index;
    }

private:
    struct Border {
        double length = 0;
        double summed_contrast = 0;
    };
    struct Patch {
        double area = 0;
        cv::Vec3d sum;
        std::map<int, Border> borders;
        int parent = -1;
    };

    [[nodiscard]] double contrast(int a, int b) const {
        return cv::norm((patches_[a].sum / patches_[a].area) - (patches_[b].sum / patches_[b].area));
    }

    void add_to_border(int a, int b, std::optional<Border> more = {}) {
        if (a == b) return;
        const Border added = more ? *more : Border{1, contrast(a, b)};
        Border& border = patches_[a].borders[b];
        border = {border.length + added.length, border.summed_contrast + added.summed_contrast};
        patches_[b].borders[a] = border;
    }

    [[nodiscard]] double difference(int a, int b) const {
        const Border& border = patches_[a].borders.at(b);
        return (0.5 * contrast(a, b)) + (border.summed_contrast / border.length);
    }

    /// Small patches merge first, and so do those with a faint or a long border: a wall whose light falls off stays
    /// whole, and outlines stay simple.
    [[nodiscard]] double cost_of(int a, int b) const {
        const Border& border = patches_[a].borders.at(b);
        const double area = patches_[a].area * patches_[b].area / (patches_[a].area + patches_[b].area);
        return std::pow(area, 0.9) / std::sqrt(border.length) * (1 + std::pow(difference(a, b), 2));
    }

    void offer(int index) {
        for (const auto& [other, border] : patches_[index].borders) queue_.emplace(cost_of(index, other), index, other);
    }

    void merge(int a, int b) {
        if (patches_[a].area < patches_[b].area) std::swap(a, b);
        for (const auto& [other, border] : std::exchange(patches_[b].borders, {})) {
            patches_[other].borders.erase(b);
            add_to_border(a, other, border);
        }
        patches_[a].area += patches_[b].area;
        patches_[a].sum += patches_[b].sum;
        patches_[b].parent = a;
        offer(a);
    }

    using Offer = std::tuple<double, int, int>;
    std::vector<Patch> patches_;
    std::priority_queue<Offer, std::vector<Offer>, std::greater<>> queue_;
};

}  // namespace

std::vector<Region> propose_regions(const cv::Mat& photo, const cv::Mat& lit, int count) {
    const cv::Mat small = shrunk(photo, work_px);
    cv::Mat calm;
    cv::bilateralFilter(small, calm, 9, 30, 4);
    cv::Mat lab;
    cv::cvtColor(calm, lab, cv::COLOR_RGB2Lab);
    int cell_count = 0;
    cv::Mat1i labels = cells_of(calm, cell_count);
    Merger merger(labels, std::max(cell_count, 1), lab);
    merger.merge_down_to(count);
    std::map<int, int> numbers;
    for (int& label : labels)
        label = numbers.try_emplace(merger.root_of(label), static_cast<int>(numbers.size())).first->second;

    const cv::Mat light = grey_of(scaled_to(lit, small.size()));
    const double darkest = std::max(0.1 * percentile(light, 0.95), 4.0);
    std::vector<std::string> tags(numbers.size());
    for (int label = 0; label < std::ssize(tags); ++label) {
        const cv::Mat own = labels == label;
        const cv::Scalar colour = cv::mean(small, own);
        if (cv::mean(light, own)[0] > darkest) tags[label] = colour_name(cv::Vec3d(colour[0], colour[1], colour[2]));
    }
    return regions_of(labels, tags, size_of(photo), 1.2);
}

}  // namespace limn::prep
