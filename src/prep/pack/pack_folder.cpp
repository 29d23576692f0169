#include "prep/pack/pack_folder.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "base/limits.hpp"
#include "prep/pack/depth_file.hpp"
#include "prep/pack/manifest.hpp"
#include "prep/pack/patch.hpp"
#include "prep/progress.hpp"
#include "surface/depth_map.hpp"
#include "surface/pack_file.hpp"

namespace limn::prep {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_undos = 20;

/// Dims the photo, so that lit regions stand out from it.
cv::Mat darkened(const cv::Mat& photo) {
    const double white = std::max(percentile(grey_of(photo), 0.99), 1);
    cv::Mat1b curve(1, 256);
    for (int value = 0; value < 256; ++value)
        curve(value) = cv::saturate_cast<std::uint8_t>(150 * std::pow(value / white, 1.3));
    cv::Mat dark;
    cv::LUT(photo, curve, dark);
    return dark;
}

/// A mask of the whole canvas is the easier to paint on, but on the widest canvases hundreds take minutes to load.
bool crops_masks(Size canvas) {
    return std::max(canvas.width, canvas.height) > limits::side_px;
}

Patch patch_of(const surface::Mask& mask) {
    const Rect box = surface::bounding_box(mask.coverage());
    return box.empty() ? Patch() : Patch::cropped(to_mat(mask.cropped(box)), {box.x0, box.y0});
}

bool has_same_photo(const surface::Pack& a, const surface::Pack& b) {
    const auto bytes = &surface::MapFile::bytes;
    return a.photo && b.photo && a.size == b.size &&
           std::ranges::equal(a.photo->files(), b.photo->files(), {}, bytes, bytes);
}

void measure(Region& region) {
    const cv::Moments mass = cv::moments(region.pixels);
    const cv::Rect bright = cv::boundingRect(region.pixels >= 128);
    const cv::Rect box = bright.empty() ? region.box : bright + region.box.tl();
    const auto centre = [&](double moment, int corner) {
        return std::round(100 * (corner + (moment / mass.m00))) / 100;
    };
    region.entry.update({{"bbox", {box.x, box.y, box.br().x, box.br().y}},
                         {"centroid", {centre(mass.m10, region.box.x), centre(mass.m01, region.box.y)}},
                         {"area_px", std::lround(mass.m00 / 255)}});
}

}  // namespace

Result<PackFolder> PackFolder::open(const Path& folder, const PackFolder* earlier) {
    PackFolder opened;
    opened.folder_ = folder;
    Report report;
    auto pack = surface::load_pack(folder, report, opened.stamps_, earlier ? earlier->loaded_.get() : nullptr);
    if (!pack && !path_exists(folder / "pack.json")) return opened;
    if (!pack)
        return fail(Code::invalid, "{}\nThe pack that is there does not load; mend it, or choose another folder",
                    report.text());

    if (earlier != nullptr && has_same_photo(*pack, *earlier->loaded_)) opened.decoded_photo_ = earlier->decoded_photo_;
    Draft draft = LIMN_TRY(read_manifest(pack->manifest, folder));
    for (std::size_t index = 0; index < draft.regions.size(); ++index) {
        Region& region = draft.regions[index];
        const Patch mask = patch_of(pack->layers[index].mask);
        region.box = mask.box;
        region.pixels = mask.pixels;
        draft.retired.insert(region.id);
    }
    for (const Path& version_folder : opened.versions(Step::undo)) {
        for (const Region& region : read_manifest(version_folder).value_or(Draft{}).regions)
            draft.retired.insert(region.id);
    }
    opened.pack_ = std::move(draft);
    opened.loaded_ = std::make_shared<surface::Pack>(*std::move(pack));
    return opened;
}

Result<> PackFolder::reread_identity() {
    if (pack_) pack_->identity = LIMN_TRY(read_manifest(loaded_->manifest, folder_)).identity;
    return {};
}

const Draft& PackFolder::existing() const {
    static const Draft none;
    return pack_ ? *pack_ : none;
}

cv::Mat PackFolder::photo() const {
    if (decoded_photo_.empty() && loaded_->photo_image() != nullptr) decoded_photo_ = to_mat(*loaded_->photo_image());
    return decoded_photo_;
}

Result<cv::Mat> PackFolder::depth() const {
    return loaded_->depth ? decode_depth_map(*loaded_->depth, loaded_->size) : cv::Mat();
}

Result<FolderLock> PackFolder::lock() const {
    // The pack's own folder may be the show's, which a running engine keeps locked.
    const Path masks_folder = folder_ / "masks";
    std::error_code problem;
    fs::create_directories(masks_folder, problem);
    if (problem) return fail(Code::system, "{}: cannot make it: {}", masks_folder.string(), problem.message());
    FolderLock held = LIMN_TRY(FolderLock::take(masks_folder));
    if (read_text(folder_ / "pack.json", limits::json_bytes).value_or(loaded_->manifest) != loaded_->manifest)
        return fail(Code::stale_pack, "{}: was changed meanwhile, so nothing was written; try again", folder_.string());
    return held;
}

Result<> PackFolder::write_pictures(Draft& draft, std::vector<Path>& written) const {
    const auto free_name = [&](const std::string& stem) {
        std::string name = stem + ".png";
        for (int number = 2; path_exists(folder_ / name); ++number) name = fmt::format("{}-{}.png", stem, number);
        written.push_back(folder_ / name);
        return name;
    };
    std::vector<std::function<Result<>()>> writes;
    for (const std::string_view key : draft.photo.empty() ? std::span<const std::string_view>() : photo_keys) {
        const std::string name = free_name(key == "surface" ? "surface" : "photo");
        draft.manifest[key] = name;
        writes.emplace_back([&, key, name] {
            return write_file(folder_ / name, png_of(key == "surface" ? darkened(draft.photo) : draft.photo));
        });
    }
    if (!draft.depth.empty()) {
        const std::string name = free_name("depth");
        draft.manifest["depth"] = name;
        writes.emplace_back([&, name] { return write_file(folder_ / name, png_of(draft.depth)); });
    }
    for (Region& region : draft.regions) {
        if (!region.file.empty()) continue;
        std::string stem = slug_of(region.id).substr(0, 64);
        std::ranges::replace_if(stem, [](unsigned char byte) { return byte > 127; }, '_');
        region.file = free_name(fmt::format("masks/{:03}_{}", &region - draft.regions.data(), stem));
        measure(region);
        region.entry.erase("mask_at");
        const bool is_cropped = crops_masks(draft.size) && !region.box.empty();
        if (is_cropped) region.entry["mask_at"] = {region.box.x, region.box.y};
        writes.emplace_back([&, is_cropped] {
            return write_file(folder_ / region.file, png_of(is_cropped ? region.pixels : region.mask(draft.size)));
        });
    }
    std::vector<Result<>> outcomes(writes.size());
    Progress progress("writing masks", writes.size());
    cv::parallel_for_({0, static_cast<int>(writes.size())}, [&](const cv::Range& range) {
        for (int index = range.start; index < range.end; ++index) {
            outcomes[index] = writes[index]();
            progress.step();
        }
    });
    for (const Result<>& outcome : outcomes) LIMN_TRY(outcome);
    return {};
}

Result<> PackFolder::save(Draft draft) const {
    const FolderLock held = LIMN_TRY(lock());
    std::vector<Path> version_folders = versions(Step::undo);
    version_folders.push_back(new_version(Step::undo));

    std::vector<Path> written{version_folders.back()};
    Result<> saved = write_pictures(draft, written).and_then([&] {
        return commit(draft, manifest_of(draft), version_folders.back());
    });
    version_folders.resize(version_folders.size() - std::min(version_folders.size(), max_undos));
    version_folders.push_back(versions_folder(Step::redo));
    std::error_code ignored;
    for (const Path& unwanted : saved ? version_folders : written) fs::remove_all(unwanted, ignored);
    return saved;
}

}  // namespace limn::prep
