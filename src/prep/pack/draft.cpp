#include "prep/pack/draft.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "prep/progress.hpp"

namespace limn::prep {
namespace {

/// Of the labels from 0 up to `count`. One that has no pixel has an empty box.
std::vector<cv::Rect> boxes_of_labels(const cv::Mat1i& labels, std::size_t count) {
    std::vector<cv::Rect> boxes(count);
    for (int y = 0; y < labels.rows; ++y) {
        for (int x = 0; x < labels.cols; ++x) {
            if (const int label = labels(y, x); label >= 0 && std::cmp_less(label, count))
                boxes[label] |= cv::Rect(x, y, 1, 1);
        }
    }
    return boxes;
}

}  // namespace

void Region::set_mask(const cv::Mat& mask) {
    box = cv::boundingRect(mask);
    pixels = mask(box).clone();
    file.clear();
}

cv::Mat Region::mask(Size canvas) const {
    cv::Mat whole = cv::Mat::zeros(to_cv(canvas), CV_8U);
    if (!box.empty()) pixels.copyTo(whole(box));
    return whole;
}

std::vector<std::string_view> Draft::ids() const {
    std::vector<std::string_view> all(regions.size());
    std::ranges::transform(regions, all.begin(), &Region::id);
    return all;
}

void Draft::enrol(const std::string& id, const std::string& member) {
    const auto add_to = [&](auto& members) {
        const auto has = [&](const std::string& one) {
            return std::find(members.begin(), members.end(), one) != members.end();
        };
        if (has(member) && !has(id)) members.push_back(id);
    };
    if (manifest.contains("groups")) {
        for (nlohmann::json& group : manifest["groups"]) add_to(group["members"]);
    }
    for (auto& [name, members] : identity.groups) add_to(members);
}

void Draft::forget_lost() {
    const std::vector<std::string_view> known = ids();
    const auto is_lost = [&](const std::string& id) { return !std::ranges::contains(known, id); };
    nlohmann::json groups = nlohmann::json::array();
    for (nlohmann::json group : manifest.value("groups", nlohmann::json())) {
        if (group["members"].is_array()) std::erase_if(group["members"].get_ref<nlohmann::json::array_t&>(), is_lost);
        if (!group["members"].empty()) groups.push_back(group);
    }
    manifest["groups"] = groups;
    for (auto& [name, members] : identity.groups) std::erase_if(members, is_lost);
    std::erase_if(identity.groups, [](const auto& group) { return group.second.empty(); });
    std::erase_if(identity.labels, [&](const auto& label) { return is_lost(label.first); });
}

std::string Change::describe() const {
    const std::string all = fmt::to_string(fmt::join(ids, ", "));
    switch (kind) {
        case Kind::added: return fmt::format("new: {}", all);
        case Kind::lost: return fmt::format("lost: {}", all);
        case Kind::split: return fmt::format("split: {} is now {}", ids.front(), all);
        case Kind::merged: return fmt::format("merged: {} are now {}", all, ids.front());
        case Kind::reshaped: return fmt::format("reshaped: {}", all);
    }
    std::unreachable();
}

nlohmann::json Change::to_json() const {
    constexpr std::array kinds{"added", "lost", "split", "merged", "reshaped"};
    return {{"kind", kinds[std::to_underlying(kind)]}, {"ids", ids}};
}

std::string slug_of(std::string_view name) {
    std::string slug;
    bool has_gap = false;
    for (const unsigned char byte : name) {
        const bool is_kept = std::isalnum(byte) != 0 || byte == '_' || byte == '-' || byte > 127;
        if (is_kept && has_gap && !slug.empty()) slug += '_';
        if (is_kept) slug += static_cast<char>(byte);
        has_gap = !is_kept;
    }
    return slug.empty() ? "region" : slug;
}

std::string claim_id(const std::string& settings, std::set<std::string>& taken) {
    std::string id = settings;
    for (int number = 2; !taken.insert(id).second; ++number) id = fmt::format("{}_{}", settings, number);
    return id;
}

std::string claim_number(const std::string& tag, std::set<std::string>& taken) {
    for (int number = 1;; ++number) {
        if (std::string id = fmt::format("{}_{:02}", tag, number); taken.insert(id).second) return id;
    }
}

std::string colour_name(cv::Vec3b rgb) {
    const auto [min, max] = std::minmax({rgb[0], rgb[1], rgb[2]});
    if (max - min < std::max(max / 6, 12)) return std::array{"dark", "grey", "grey", "white"}[(max + 10) / 70];
    cv::Mat3f hsv;
    cv::cvtColor(cv::Mat3f(1, 1, cv::Vec3f(rgb)), hsv, cv::COLOR_RGB2HSV);
    constexpr auto hues = std::to_array<std::pair<float, const char*>>({{22, "red"},
                                                                        {46, "orange"},
                                                                        {72, "yellow"},
                                                                        {160, "green"},
                                                                        {198, "cyan"},
                                                                        {218, "azure"},
                                                                        {260, "blue"},
                                                                        {290, "violet"},
                                                                        {340, "magenta"},
                                                                        {361, "red"}});
    const float hue = hsv(0)[0];
    if (hue > 10 && hue < 55 && max < 170) return "brown";
    if (hue > 15 && hue < 60 && max - min < max / 2) return "sand";
    return std::ranges::upper_bound(hues, hue, {}, &std::pair<float, const char*>::first)->second;
}

cv::Mat crisply_scaled(const cv::Mat& mask, Size size, double smoothing) {
    cv::Mat scaled = scaled_to(smoothing > 0 ? blurred(mask, smoothing) : mask, to_cv(size));
    const double edge_px = std::max(1.0, std::max(2.5 * smoothing, 1.0) * size.width / mask.cols);
    scaled.convertTo(scaled, CV_8U, edge_px, 127.5 * (1 - edge_px));
    return scaled;
}

void number_in_reading_order(std::vector<Region>& regions, std::set<std::string>& taken) {
    const auto middle = [](const Region& region) {
        return (cv::Point2d(region.box.tl()) + cv::Point2d(region.box.br())) / 2;
    };
    // Two regions stand side by side if each has its middle at a height that the other covers.
    const auto is_beside = [&](const Region& a, const Region& b) {
        return 2 * std::abs(middle(a).y - middle(b).y) < std::min(a.box.height, b.box.height);
    };
    // A row is followed from one region to the next, so that it may slant, as it does in perspective.
    std::ranges::stable_sort(regions, {}, [&](const Region& region) { return middle(region).x; });
    std::vector<std::vector<Region>> rows;
    for (Region& region : regions) {
        const auto step = [&](const std::vector<Region>& row) {
            return is_beside(row.back(), region) ? std::abs(middle(row.back()).y - middle(region).y) : INFINITY;
        };
        const auto nearest = std::ranges::min_element(rows, {}, step);
        const bool joins = nearest != rows.end() && std::isfinite(step(*nearest));
        (joins ? *nearest : rows.emplace_back()).push_back(std::move(region));
    }
    std::ranges::stable_sort(rows, {}, [&](const std::vector<Region>& row) {
        double sum = 0;
        for (const Region& region : row) sum += middle(region).y;
        return sum / static_cast<double>(row.size());
    });
    regions.clear();
    for (std::vector<Region>& row : rows) std::ranges::move(row, std::back_inserter(regions));
    for (Region& region : regions) region.id = claim_number(region.tags.front(), taken);
}

std::vector<Region> regions_of(const cv::Mat1i& labels, const std::vector<std::string>& tags, Size canvas,
                               double smoothing) {
    std::vector<Region> regions(tags.size());
    // Labels that are the masks as they stand are cut out by their boxes, which spares a pass over the canvas for each.
    const bool are_exact = smoothing == 0 && size_of(labels) == canvas;
    const std::vector<cv::Rect> boxes = are_exact ? boxes_of_labels(labels, tags.size()) : std::vector<cv::Rect>();
    const auto cut = [&](Region& region, int label) {
        if (!are_exact) {
            region.set_mask(crisply_scaled(labels == label, canvas, smoothing));
        } else if (region.box = boxes[label]; !region.box.empty()) {
            region.pixels = labels(region.box) == label;
        }
    };
    Progress progress("cutting masks", tags.size());
    cv::parallel_for_({0, static_cast<int>(tags.size())}, [&](const cv::Range& range) {
        for (int label = range.start; label < range.end; ++label) {
            regions[label].tags = {tags[label]};
            if (!tags[label].empty()) cut(regions[label], label);
            progress.step();
        }
    });
    std::erase_if(regions, [](const Region& region) { return region.box.empty(); });
    std::set<std::string> taken;
    number_in_reading_order(regions, taken);
    return regions;
}

}  // namespace limn::prep
