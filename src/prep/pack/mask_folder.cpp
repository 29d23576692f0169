#include "prep/pack/mask_folder.hpp"

#include <algorithm>
#include <map>
#include <opencv2/imgproc.hpp>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/picture_folder.hpp"
#include "prep/progress.hpp"
#include "surface/mask.hpp"

namespace limn::prep {
namespace {

namespace fs = std::filesystem;

struct MaskFile {
    Path path;
    Size size;
    /// The engine would read the file itself as the same mask.
    bool is_as_stored = true;
    Region region;
};

/// Photoshop writes the layer "leaf" as "tree_0003_leaf", or in a group "tree_0001s_0003_leaf". Gives "leaf".
std::optional<std::string> photoshop_layer(const std::string& stem) {
    for (std::size_t at = stem.find('_'); at != std::string::npos && at + 6 < stem.size();
         at = stem.find('_', at + 1)) {
        if (stem.find_first_not_of("0123456789", at + 1) == at + 5 && stem[at + 5] == '_') return stem.substr(at + 6);
    }
    return std::nullopt;
}

Result<> give_ids(std::vector<MaskFile>& masks, const Path& folder) {
    const auto stem_of = [](const MaskFile& mask) { return mask.path.stem().string(); };
    std::multiset<std::string> layers;
    for (const MaskFile& mask : masks) layers.insert(photoshop_layer(stem_of(mask)).value_or(""));
    const bool are_layers = !layers.contains("");
    std::set<std::string> taken(layers.begin(), layers.end());
    constexpr Names<5> said_by_machines{"", "mask", "segment", "seg", "region"};

    std::map<std::string, Path> owners;
    for (MaskFile& mask : masks) {
        Region& region = mask.region;
        const std::string name = are_layers ? photoshop_layer(stem_of(mask)).value_or("") : stem_of(mask);
        region.id = are_layers && layers.count(name) > 1 ? claim_number(slug_of(name), taken) : slug_of(name);
        const std::string kind = region.id.substr(0, region.id.find_last_not_of("0123456789_-") + 1);
        region.is_named = !std::ranges::contains(said_by_machines, kind);
        if (!kind.empty() && kind != region.id) region.tags.push_back(kind);
        if (const Path parent = mask.path.parent_path(); !fs::equivalent(parent, folder)) {
            const std::string tag = slug_of(parent.filename().string());
            if (!std::ranges::contains(region.tags, tag)) region.tags.push_back(tag);
            if (!region.is_named) region.id = tag + '_' + region.id;
        }
        if (const auto [first, is_new] = owners.emplace(region.id, mask.path); !is_new)
            return fail(Code::invalid, "{} and {} would both be the region {}; rename one", first->second.string(),
                        mask.path.string(), quote(region.id));
    }
    return {};
}

/// Scripts save 0 and 1, or 0 to 255, in 16 bits without scaling them. Gives those numbers, or else nothing.
cv::Mat unscaled_numbers(Image grey16) {
    if (grey16.bytes.empty()) return {};
    std::vector<cv::Mat> low_and_high;
    cv::split(to_mat(std::move(grey16)), low_and_high);
    const double brightest = cv::norm(low_and_high[0], cv::NORM_INF);
    const bool is_unscaled = cv::countNonZero(low_and_high[1]) == 0 && (brightest == 1 || brightest == 255);
    return is_unscaled ? low_and_high[0] : cv::Mat();
}

Result<> read_pixels(MaskFile& mask) {
    DecodedPicture picture = LIMN_TRY(read_picture_file(mask.path, PictureUse::labels));
    const cv::Mat numbers = unscaled_numbers(std::move(picture.grey16));
    cv::Mat grey = numbers.empty() ? to_mat(surface::to_grey(std::move(picture.image))) : numbers;
    mask.size = size_of(grey);
    const bool is_boolean = cv::norm(grey, cv::NORM_INF) == 1;
    if (is_boolean) grey *= 255;
    // The ripples of JPEG and its like would light the dark.
    if (picture.is_lossy) cv::threshold(grey, grey, 24, 0, cv::THRESH_TOZERO);
    mask.is_as_stored = numbers.empty() && !is_boolean && !picture.is_lossy;
    mask.region.set_mask(grey);
    return {};
}

Size commonest_size(const std::vector<MaskFile>& masks) {
    const auto votes = [&](const MaskFile& mask) {
        return std::pair(std::ranges::count(masks, mask.size, &MaskFile::size), mask.size.area());
    };
    return std::ranges::max_element(masks, {}, votes)->size;
}

Result<> resample(MaskFile& mask, Size size) {
    if (mask.size == size) return {};
    if (!has_shape_of(mask.size, size))
        return fail(
            Code::invalid,
            "{}: is {}x{}, which is not the shape of the pack's {}x{}; export the whole canvas, with no trimming",
            mask.path.string(), mask.size.width, mask.size.height, size.width, size.height);
    mask.region.set_mask(scaled_to(mask.region.mask(mask.size), to_cv(size)));
    mask.is_as_stored = false;
    return {};
}

}  // namespace

Result<Draft> read_mask_folder(const Path& folder, std::optional<Size> size, const Path& out) {
    std::error_code ignored;
    if (!fs::is_directory(folder, ignored)) return fail(Code::not_found, "{}: is no folder", folder.string());
    if (fs::equivalent(folder, out, ignored))
        return fail(Code::invalid, "{}: holds the masks, so the pack needs another folder", out.string());
    std::vector<MaskFile> masks;
    for (const Path& file : pictures_in(folder)) masks.push_back({.path = file});
    for (const Path& inner : entries_of(folder)) {
        if (inner.filename().string().starts_with('.') || fs::equivalent(inner, out, ignored) ||
            path_exists(inner / "pack.json"))
            continue;
        for (const Path& file : pictures_in(inner)) masks.push_back({.path = file});
    }
    if (masks.empty()) return fail(Code::not_found, "{}: has no pictures; export one for each region", folder.string());
    if (masks.size() > limits::regions)
        return fail(Code::too_many_regions, "{}: has {} masks, over the limit of {} regions; merge some",
                    folder.string(), masks.size(), limits::regions);
    LIMN_TRY(give_ids(masks, folder));

    Progress progress("reading masks", masks.size());
    for (MaskFile& mask : masks) {
        LIMN_TRY(read_pixels(mask));
        progress.step();
    }
    Draft draft{.size = size.value_or(within_side_limit(commonest_size(masks), limits::canvas_side_px))};
    for (MaskFile& mask : masks) {
        LIMN_TRY(resample(mask, draft.size));
        if (mask.is_as_stored && fs::equivalent(mask.path.parent_path(), out / "masks", ignored))
            mask.region.file = "masks" / mask.path.filename();
        if (mask.region.box.empty()) {
            log::warning(mask.path.string() + ": is all dark, and is left out");
        } else {
            draft.regions.push_back(std::move(mask.region));
        }
    }
    if (draft.regions.empty())
        return fail(Code::invalid, "{}: every mask is dark; a region is white, or opaque", folder.string());
    return draft;
}

}  // namespace limn::prep
