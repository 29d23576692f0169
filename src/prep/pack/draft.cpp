#include "prep/pack/draft.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "prep/progress.hpp"

namespace limn::prep {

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

std::vector<Region> regions_of(const cv::Mat1i& labels, const std::vector<std::string>& tags, Size canvas,
                               double smoothing) {
    std::vector<Region> regions(tags.size());
    Progress progress("cutting masks", tags.size());
    cv::parallel_for_({0, static_cast<int>(tags.size())}, [&](const cv::Range& range) {
        for (int label = range.start; label < range.end; ++label) {
            regions[label].tags = {tags[label]};
            if (!tags[label].empty()) regions[label].set_mask(crisply_scaled(labels == label, canvas, smoothing));
            progress.step();
        }
    });
    std::erase_if(regions, [](const Region& region) { return region.box.empty(); });

    // A row is the regions whose tops are near that of its first.
    std::ranges::stable_sort(regions, {}, [](const Region& region) { return region.box.y; });
    for (auto row = regions.begin(); row != regions.end();) {
        const int lowest = row->box.y + (canvas.height / 40);
        const auto next = std::find_if(row, regions.end(), [&](const Region& region) { return region.box.y > lowest; });
        std::ranges::stable_sort(row, next, {}, [](const Region& region) { return region.box.x; });
        row = next;
    }
    std::set<std::string> taken;
    for (Region& region : regions) region.id = claim_number(region.tags.front(), taken);
    return regions;
}

}  // namespace limn::prep
