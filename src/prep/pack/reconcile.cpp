#include "prep/pack/reconcile.hpp"

#include <algorithm>
#include <map>
#include <opencv2/imgproc.hpp>

namespace limn::prep {
namespace {

constexpr int nobody = -1;
/// Regions are compared on a grid with this longer side.
constexpr int grid_px = 640;
/// Outlines may have moved by about twice this, each its own way, and all together by `max_shift_px`.
constexpr double blur_px = 3.5;
constexpr int max_shift_px = 16;
constexpr double min_likeness = 0.2;

/// A region on the grid, with a margin.
struct Blot {
    cv::Rect box;
    cv::Mat1f sharp;
    cv::Mat1f soft;
    double area = 0;
    /// In the other cut.
    int partner = nobody;
};
using Cut = std::vector<Blot>;
/// By each region, those of the other cut that lie in it and have no partner.
using Pieces = std::map<int, std::vector<int>>;

Cut blots_of(const Draft& draft, cv::Size grid) {
    constexpr int margin = 10;
    const cv::Matx33d zoom = scaling(to_cv(draft.size), grid);
    Cut cut;
    for (const Region& region : draft.regions) {
        Blot& blot = cut.emplace_back();
        if (region.box.empty()) continue;
        cv::Rect box(cv::Point(transformed(zoom, region.box.tl())), cv::Point(transformed(zoom, region.box.br())));
        box = {box.x, box.y, std::max(box.width, 1), std::max(box.height, 1)};
        // A mask may be shaded.
        scaled_to(region.pixels >= 16, box.size()).convertTo(blot.sharp, CV_32F, 1.0 / 255);
        cv::copyMakeBorder(blot.sharp, blot.sharp, margin, margin, margin, margin, cv::BORDER_CONSTANT);
        blot.box = {box.tl() - cv::Point(margin, margin), blot.sharp.size()};
        blot.soft = blurred(blot.sharp, blur_px);
        blot.area = cv::sum(blot.sharp)[0];
    }
    return cut;
}

cv::Mat outlines_of(const Cut& cut, cv::Size grid) {
    cv::Mat1f outlines(grid, 0);
    for (const Blot& blot : cut) {
        // The canvas's own edge never moves.
        const cv::Rect shown = blot.box & cv::Rect(2, 2, grid.width - 4, grid.height - 4);
        if (shown.empty()) continue;
        cv::Mat outline;
        cv::morphologyEx(blot.sharp, outline, cv::MORPH_GRADIENT, cv::Mat());
        outlines(shown) += outline(shown - blot.box.tl());
    }
    return blurred(outlines, 1.5);
}

/// A camera that was put back a little differently moves every outline alike, and small regions off their old selves.
void shift_onto(Cut& fresh, const Cut& old, cv::Size grid) {
    cv::Mat padded;
    cv::copyMakeBorder(outlines_of(old, grid), padded, max_shift_px, max_shift_px, max_shift_px, max_shift_px,
                       cv::BORDER_CONSTANT);
    cv::Mat1f agreement;
    cv::matchTemplate(padded, outlines_of(fresh, grid), agreement, cv::TM_CCORR);
    const cv::Point unmoved(max_shift_px, max_shift_px);
    cv::Point best;
    cv::minMaxLoc(agreement, nullptr, nullptr, nullptr, &best);
    if (agreement(best) <= 1.05 * agreement(unmoved)) return;
    for (Blot& blot : fresh) blot.box += best - unmoved;
}

double shared(const Blot& a, const Blot& b, cv::Mat1f Blot::* plane) {
    const cv::Rect both = a.box & b.box;
    if (both.empty()) return 0;
    return cv::sum(cv::min(cv::Mat((a.*plane)(both - a.box.tl())), cv::Mat((b.*plane)(both - b.box.tl()))))[0];
}

void pair_up(Cut& a, int in_a, Cut& b, int in_b) {
    if (a[in_a].partner != nobody || b[in_b].partner != nobody) return;
    a[in_a].partner = in_b;
    b[in_b].partner = in_a;
}

Pieces pieces_of(Cut& wholes, Cut& parts) {
    const auto share_in = [](const Blot& part, const Blot& other) {
        return shared(part, other, &Blot::sharp) / part.area;
    };
    Pieces pieces;
    for (int part = 0; part < std::ssize(parts); ++part) {
        if (parts[part].partner != nobody) continue;
        int smallest = nobody;
        for (int whole = 0; whole < std::ssize(wholes); ++whole) {
            const Blot& blot = wholes[whole];
            if (!(share_in(parts[part], blot) >= 0.6)) continue;
            // Regions may overlap: this one only lies on top.
            if (blot.partner != nobody && share_in(parts[part], parts[blot.partner]) >= 0.4) continue;
            if (smallest == nobody || blot.area < wholes[smallest].area) smallest = whole;
        }
        if (smallest != nobody) pieces[smallest].push_back(part);
    }
    for (auto& [whole, own] : pieces) {
        double area = 0;
        for (const int part : own) area += parts[part].area;
        const bool has_heir = wholes[whole].partner != nobody;
        // A window painted on a wall is new, and no split of the wall.
        if (area < (has_heir ? 0.1 : 0.5) * wholes[whole].area) own.clear();
        if (has_heir || own.empty()) continue;
        const auto largest = std::ranges::max_element(own, {}, [&](int part) { return parts[part].area; });
        pair_up(wholes, whole, parts, *largest);
        own.erase(largest);
    }
    std::erase_if(pieces, [](const auto& entry) { return entry.second.empty(); });
    return pieces;
}

class Reconciler {
public:
    Reconciler(Draft& fresh, const Draft& old, const ChosenTags& chosen)
        : fresh_(fresh), old_(old), chosen_(chosen), taken_(old.retired) {
        const cv::Size grid = to_cv(old.size) * grid_px / std::max(old.size.width, old.size.height) + cv::Size(1, 1);
        news_ = blots_of(fresh, grid);
        olds_ = blots_of(old, grid);
        shift_onto(news_, olds_, grid);
    }

    std::vector<Change> run() {
        match_by_overlap();
        const Pieces splits = pieces_of(olds_, news_);
        const Pieces merges = pieces_of(news_, olds_);
        match_by_name();
        fresh_.manifest = old_.manifest;
        fresh_.identity = old_.identity;
        name_the_chosen();
        inherit();
        for (const auto& [whole, pieces] : splits) split(whole, pieces);
        for (const auto& [heir, pieces] : merges) merge(heir, pieces);
        name_the_new();
        restore_chosen_tags();
        for (std::size_t index = 0; index < olds_.size(); ++index) {
            if (olds_[index].partner == nobody) changes_.push_back({Change::Kind::lost, {old_.regions[index].id}});
        }
        // Picks count in the pack's order.
        const std::vector<std::string_view> order = old_.ids();
        std::ranges::stable_sort(fresh_.regions, {},
                                 [&](const Region& region) { return std::ranges::find(order, region.id); });
        return changes_;
    }

private:
    [[nodiscard]] bool are_namesakes(int fresh, int old) const {
        return fresh_.regions[fresh].is_named && fresh_.regions[fresh].id == old_.regions[old].id;
    }

    void match_by_overlap() {
        std::vector<std::tuple<double, int, int>> pairs;
        for (int fresh = 0; fresh < std::ssize(news_); ++fresh) {
            for (int old = 0; old < std::ssize(olds_); ++old) {
                const double both = shared(news_[fresh], olds_[old], &Blot::soft);
                const double likeness = both / (news_[fresh].area + olds_[old].area - both);
                if (likeness >= min_likeness)
                    pairs.emplace_back(likeness + (are_namesakes(fresh, old) ? 0.02 : 0), fresh, old);
            }
        }
        std::ranges::sort(pairs, std::greater<>());
        for (const auto& [likeness, fresh, old] : pairs) pair_up(news_, fresh, olds_, old);
    }

    /// A mask that has moved, and whose file still has its name.
    void match_by_name() {
        for (int fresh = 0; fresh < std::ssize(news_); ++fresh) {
            for (int old = 0; old < std::ssize(olds_); ++old) {
                if (!are_namesakes(fresh, old) || news_[fresh].partner != nobody || olds_[old].partner != nobody)
                    continue;
                pair_up(news_, fresh, olds_, old);
                changes_.push_back({Change::Kind::reshaped, {old_.regions[old].id}});
            }
        }
    }

    /// This comes before the splits are named, so that the numbers follow the order of the cut.
    void name_the_chosen() {
        for (std::size_t index = 0; index < news_.size(); ++index) {
            Region& region = fresh_.regions[index];
            if (region.tags.empty() || !chosen_.tags.contains(region.tags.front())) continue;
            chosen_tag_of_[index] = region.tags.front();
            if (news_[index].partner == nobody) chosen_.name(region, taken_);
        }
    }

    void restore_chosen_tags() {
        for (const auto& [index, tag] : chosen_tag_of_) {
            std::vector<std::string>& tags = fresh_.regions[index].tags;
            if (!std::ranges::contains(tags, tag)) tags.push_back(tag);
        }
    }

    void inherit() {
        const cv::Matx33d zoom = scaling(to_cv(old_.size), to_cv(fresh_.size));
        for (std::size_t index = 0; index < news_.size(); ++index) {
            if (news_[index].partner == nobody) continue;
            Region& region = fresh_.regions[index];
            const Region& old = old_.regions[news_[index].partner];
            if (!region.tags.empty() && !old.tags.empty()) ++old_tags_of_class_[region.tags.front()][old.tags.front()];
            region.id = old.id;
            region.tags = old.tags;
            region.entry = old.entry;
            for (const char* of_old_mask : {"mask_at", "bbox", "centroid", "area_px", "outline"})
                region.entry.erase(of_old_mask);
            if (!region.entry.value("source_box", nlohmann::json()).is_array()) continue;
            int axis = 0;
            for (nlohmann::json& side : region.entry["source_box"]) {
                side = std::lround(side.get<double>() * zoom(axis, axis));
                axis = 1 - axis;
            }
        }
    }

    void split(int whole, const std::vector<int>& pieces) {
        const Region& old = old_.regions[whole];
        Change change{Change::Kind::split, {old.id}};
        for (const int piece : pieces) {
            if (std::exchange(news_[piece].partner, whole) != nobody) continue;
            Region& region = fresh_.regions[piece];
            // A new show's one region says nothing of its parts, so they keep the names and tags of their colours.
            const bool is_first_cut = old_.regions.size() == 1 && old.tags.empty() && !region.tags.empty();
            const std::vector<std::string> tags = region.tags;
            if (!chosen_tag_of_.contains(piece))
                region.id = is_first_cut && !region.is_named ? claim_number(tags.front(), taken_)
                                                             : claim_id(region.is_named ? region.id : old.id, taken_);
            note_split(fresh_, fresh_.regions[olds_[whole].partner], region);
            if (is_first_cut) region.tags = tags;
            change.ids.push_back(region.id);
        }
        if (change.ids.size() > 1) changes_.push_back(change);
    }

    void merge(int heir, const std::vector<int>& pieces) {
        Change change{Change::Kind::merged, {fresh_.regions[heir].id}};
        for (const int piece : pieces) {
            if (std::exchange(olds_[piece].partner, heir) != nobody) continue;
            note_merge(fresh_, fresh_.regions[heir], old_.regions[piece]);
            change.ids.push_back(old_.regions[piece].id);
        }
        if (change.ids.size() > 1) changes_.push_back(change);
    }

    /// Colours may have been shuffled, so a class is known by the tag that its other members had.
    [[nodiscard]] std::string tag_of_class(const std::string& colour) const {
        if (const auto found = old_tags_of_class_.find(colour); found != old_tags_of_class_.end())
            return std::ranges::max_element(found->second, {}, [](const auto& votes) { return votes.second; })->first;
        std::set<std::string> in_use;
        for (const Region& region : old_.regions) in_use.insert_range(region.tags);
        return claim_id(colour, in_use);
    }

    void name_new(Region& region) {
        if (region.is_named) {
            // A person may bring a region back, under a name that is not in use.
            if (!std::ranges::contains(old_.ids(), region.id) && std::ranges::count(fresh_.ids(), region.id) == 1)
                taken_.erase(region.id);
            region.id = claim_id(region.id, taken_);
        } else {
            if (!region.tags.empty()) region.tags.front() = tag_of_class(region.tags.front());
            region.id = claim_number(region.tags.empty() ? "region" : region.tags.front(), taken_);
        }
    }

    void name_the_new() {
        for (std::size_t index = 0; index < news_.size(); ++index) {
            if (news_[index].partner != nobody) continue;
            Region& region = fresh_.regions[index];
            if (!chosen_tag_of_.contains(index)) name_new(region);
            changes_.push_back({Change::Kind::added, {region.id}});
        }
    }

    Draft& fresh_;
    const Draft& old_;
    const ChosenTags& chosen_;
    /// By the index of a new region.
    std::map<std::size_t, std::string> chosen_tag_of_;
    std::set<std::string> taken_;
    Cut news_;
    Cut olds_;
    std::map<std::string, std::map<std::string, int>> old_tags_of_class_;
    std::vector<Change> changes_;
};

}  // namespace

std::vector<Change> reconcile(Draft& fresh, const Draft& old, const ChosenTags& chosen) {
    return Reconciler(fresh, old, chosen).run();
}

void note_split(Draft& draft, const Region& whole, Region& piece) {
    piece.tags = whole.tags;
    // An image that was placed over the whole then stays where it is.
    if (whole.entry.contains("source_box")) piece.entry["source_box"] = whole.entry["source_box"];
    if (whole.entry.contains("relief")) piece.entry["relief"] = whole.entry["relief"];
    draft.enrol(piece.id, whole.id);
}

void note_merge(Draft& draft, Region& heir, const Region& absorbed) {
    for (const std::string& tag : absorbed.tags) {
        if (!std::ranges::contains(heir.tags, tag)) heir.tags.push_back(tag);
    }
    draft.enrol(heir.id, absorbed.id);
}

}  // namespace limn::prep
