#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "starter/regions.hpp"

namespace limn::starter {

/// Regions that one selector can name.
struct Selection {
    /// "all", "tag", "group" or "id".
    std::string key;
    std::string value;
    std::vector<surface::Slice> members;
};

struct Parts {
    /// What the main effect of a look lights. It is every region, unless the sky can be left out.
    Selection body;
    /// Only those that one selector names nearly all of, since one window lit among twenty looks like a fault. Water,
    /// ground and sky are here only if the body leaves them out.
    std::map<Part, Selection> named;
    /// Whether each window is a region of its own, and so can hold a room.
    bool has_single_windows = false;
    /// Whether the body is mostly of one of these.
    bool is_plant = false;
    bool is_rock = false;
};

[[nodiscard]] Parts find_parts(const surface::Pack& pack, std::span<const surface::Group> groups,
                               std::span<const Region> regions);

}  // namespace limn::starter
