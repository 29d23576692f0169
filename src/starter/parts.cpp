#include "starter/parts.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>

namespace limn::starter {
namespace {

using surface::Slice;
using RegionTest = std::function<bool(const Region&)>;

RegionTest is_part(Part part) {
    return [part](const Region& region) { return region.part == part; };
}

RegionTest has_shape(Shape shape) {
    return [shape](const Region& region) { return region.shape == shape; };
}

bool is_scenery(const Region& region) {
    return region.part == Part::sky || region.part == Part::water || region.part == Part::ground;
}

/// Finds the selectors that name regions of some kind.
class SelectorSearch {
public:
    SelectorSearch(const surface::Pack& pack, std::span<const surface::Group> groups, std::span<const Region> regions)
        : regions_(regions), all_{"all", "", std::vector<Slice>(regions.size())} {
        std::ranges::iota(all_.members, 0);
        std::map<std::string, std::set<Slice>> tags;
        for (const Slice slice : all_.members) {
            for (const std::string& tag : pack.layers[slice].tags) tags[tag].insert(slice);
        }
        for (const auto& [tag, members] : tags)
            choices_.push_back({"tag", tag, std::vector(members.begin(), members.end())});
        for (const surface::Group& group : groups) choices_.push_back({"group", group.id, group.members});
        for (const Slice slice : all_.members) choices_.push_back({"id", pack.layers[slice].id, {slice}});
    }

    [[nodiscard]] const Selection& all() const { return all_; }

    /// The share of a selection's area that passes the test.
    [[nodiscard]] double share(const Selection& selection, const RegionTest& test) const {
        return area(selection, test) / std::max(area(selection), 1.0);
    }

    [[nodiscard]] double area(const Selection& selection, const RegionTest& test = {}) const {
        double sum = 0;
        for (const Slice slice : selection.members) sum += !test || test(regions_[slice]) ? regions_[slice].area : 0;
        return sum;
    }

    /// The selection that has most of what is wanted and little else. Null if none has the greater part of it.
    [[nodiscard]] const Selection* best(const RegionTest& is_wanted, const RegionTest& is_barred = {}) const {
        const Selection* found = nullptr;
        double area_to_beat = 0.6 * area(all_, is_wanted);
        for (const Selection& choice : choices_) {
            const double wanted = area(choice, is_wanted);
            if (wanted <= area_to_beat || wanted < 0.85 * area(choice) || (is_barred && area(choice, is_barred) > 0))
                continue;
            found = &choice;
            area_to_beat = wanted;
        }
        return found;
    }

    /// Several regions of one shape that the user has put together, and that are a small part of the surface.
    [[nodiscard]] const Selection* row_of(Shape shape) const {
        const Selection* row = best([shape](const Region& region) { return region.shape == shape && !region.part; });
        return row != nullptr && row->members.size() >= 3 && area(*row) < 0.4 * area(all_) ? row : nullptr;
    }

private:
    std::span<const Region> regions_;
    Selection all_;
    std::vector<Selection> choices_;
};

}  // namespace

Parts find_parts(const surface::Pack& pack, std::span<const surface::Group> groups, std::span<const Region> regions) {
    const SelectorSearch search(pack, groups, regions);
    Parts parts{.body = search.all()};
    const auto add = [&](Part part, const Selection* selection) {
        if (selection != nullptr) parts.named.emplace(part, *selection);
    };
    for (const Part part : {Part::window, Part::door, Part::pillar, Part::trunk}) add(part, search.best(is_part(part)));
    add(Part::window, search.row_of(Shape::opening));
    add(Part::pillar, search.row_of(Shape::upright));

    const Selection* subject = search.best(std::not_fn(is_scenery), is_part(Part::sky));
    if (subject != nullptr && std::ranges::any_of(regions, is_part(Part::sky))) {
        parts.body = *subject;
        for (const Part part : {Part::water, Part::ground, Part::sky}) add(part, search.best(is_part(part)));
    }

    if (const auto windows = parts.named.find(Part::window); windows != parts.named.end())
        parts.has_single_windows = search.share(windows->second, has_shape(Shape::opening)) > 0.6;
    parts.is_plant =
        search.share(parts.body, is_part(Part::foliage)) + search.share(parts.body, is_part(Part::trunk)) > 0.5;
    parts.is_rock = search.share(parts.body, is_part(Part::rock)) > 0.5;
    return parts;
}

}  // namespace limn::starter
