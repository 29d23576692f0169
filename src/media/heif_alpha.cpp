#include "media/heif_alpha.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "base/bytes.hpp"

// ISO/IEC 23008-12: an alpha item refers to its picture with `auxl`, and has an `auxC` property that says "alpha".
namespace limn::media {
namespace {

/// Takes a big-endian number from the front. Bytes past the end are left out.
std::uint32_t take_number(std::string_view& bytes, std::size_t size) {
    size = std::min(size, bytes.size());
    const auto number = static_cast<std::uint32_t>(number_at(bytes, 0, size));
    bytes.remove_prefix(size);
    return number;
}

struct Box {
    std::string_view type;
    std::string_view content;
};

std::vector<Box> boxes_in(std::string_view bytes) {
    constexpr std::size_t max_boxes = 65536;
    std::vector<Box> boxes;
    while (bytes.size() >= 8 && boxes.size() < max_boxes) {
        const std::size_t size = take_number(bytes, 4);
        if (size < 8 || size - 4 > bytes.size()) break;
        boxes.push_back({bytes.substr(0, 4), bytes.substr(4, size - 8)});
        bytes.remove_prefix(size - 4);
    }
    return boxes;
}

std::string_view box_in(std::string_view bytes, std::string_view type) {
    const std::vector<Box> boxes = boxes_in(bytes);
    const auto found = std::ranges::find(boxes, type, &Box::type);
    return found != boxes.end() ? found->content : std::string_view();
}

bool names_alpha(std::string_view bytes) {
    return bytes.contains(":auxiliary:alpha") || bytes.contains(":hevc:2015:auxid:1");
}

std::set<std::uint32_t> items_that_are_alpha(std::string_view item_properties) {
    const std::vector<Box> properties = boxes_in(box_in(item_properties, "ipco"));
    const auto says_alpha = [&](std::size_t number) {
        if (number < 1 || number > properties.size()) return false;
        const auto& [type, content] = properties[number - 1];
        return type == "auxC" && names_alpha(content);
    };
    std::string_view table = box_in(item_properties, "ipma");
    const std::size_t id_bytes = take_number(table, 1) == 0 ? 2 : 4;
    const bool are_wide = (take_number(table, 3) & 1) != 0;
    take_number(table, 4);
    std::set<std::uint32_t> items;
    while (!table.empty()) {
        const std::uint32_t item = take_number(table, id_bytes);
        for (std::uint32_t left = take_number(table, 1); left > 0; --left) {
            if (says_alpha(are_wide ? take_number(table, 2) & 0x7FFF : take_number(table, 1) & 0x7F))
                items.insert(item);
        }
    }
    return items;
}

}  // namespace

std::optional<std::int64_t> heif_alpha_item(std::string_view file, std::int64_t picture) {
    std::string_view meta = box_in(file, "meta");
    take_number(meta, 4);
    const std::set<std::uint32_t> alphas = items_that_are_alpha(box_in(meta, "iprp"));
    std::string_view references = box_in(meta, "iref");
    const std::size_t id_bytes = take_number(references, 4) >> 24 == 0 ? 2 : 4;
    for (auto [type, content] : boxes_in(references)) {
        const std::uint32_t from = take_number(content, id_bytes);
        take_number(content, 2);
        while (type == "auxl" && alphas.contains(from) && !content.empty()) {
            if (std::cmp_equal(take_number(content, id_bytes), picture)) return from;
        }
    }
    return std::nullopt;
}

std::optional<int> heif_alpha_track(std::string_view file) {
    for (const auto& [type, track] : boxes_in(box_in(file, "moov"))) {
        if (box_in(box_in(track, "tref"), "auxl").empty() || !names_alpha(track)) continue;
        // The id follows the version, the flags and two times.
        std::string_view header = box_in(track, "tkhd");
        take_number(header, take_number(header, 1) == 0 ? 11 : 19);
        return static_cast<int>(take_number(header, 4));
    }
    return std::nullopt;
}

}  // namespace limn::media
