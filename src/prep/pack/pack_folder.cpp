#include "prep/pack/pack_folder.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/json.hpp"
#include "prep/output_picture.hpp"
#include "prep/progress.hpp"
#include "surface/depth_map.hpp"
#include "surface/pack_file.hpp"

namespace limn::prep {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr std::size_t max_undos = 20;
constexpr Names<2> photo_keys{"source_capture", "surface"};

/// Reads a pack's manifest and identity, but not its masks.
Result<Draft> read_outline(const std::string& manifest, const Path& folder) {
    Report report;
    const auto document = json::Document::parse(manifest, (folder / "pack.json").string(), report);
    if (!document) return fail(Code::invalid, "{}", report.text());
    const std::vector<double> size = document->root()["projector_resolution"].numbers(2);
    Draft draft{.size = {static_cast<int>(size[0]), static_cast<int>(size[1])}, .manifest = document->root().raw()};
    for (const json::Node& layer : document->root()["layers"].items()) {
        Region region{
            .id = layer["id"].string(), .is_named = true, .file = layer["mask"].string(), .entry = layer.raw()};
        for (const json::Node& tag : layer["tags"].items()) region.tags.push_back(tag.string());
        draft.regions.push_back(std::move(region));
    }
    if (const Path file = folder / "identity.json"; path_exists(file))
        draft.identity = surface::Identity::read(file, report).value_or(surface::Identity{});
    if (report.failed()) return fail(Code::invalid, "{}", report.text());
    draft.manifest.erase("layers");
    return draft;
}

Result<Draft> read_outline(const Path& folder) {
    return read_outline(LIMN_TRY(read_text(folder / "pack.json", limits::json_bytes)), folder);
}

/// The masks and photos that a pack names inside its own folder, which go to the history when they are replaced. A
/// depth map stays where it is, since the user made it, and the history is pruned.
std::set<Path> files_of(const Draft& draft) {
    std::set<Path> files;
    for (const Region& region : draft.regions) files.insert(Path(region.file).lexically_normal());
    for (const std::string_view key : photo_keys) {
        if (const Json file = draft.manifest.value(key, Json()); file.is_string())
            files.insert(Path(file.get<std::string>()).lexically_normal());
    }
    std::erase_if(files, [](const Path& file) { return file.empty() || file.is_absolute() || *file.begin() == ".."; });
    return files;
}

void move_file(const Path& from, const Path& to) {
    // A failure is harmless, since the file then stays where it was.
    std::error_code ignored;
    fs::create_directories(to.parent_path(), ignored);
    fs::rename(from, to, ignored);
}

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

std::string manifest_of(const Draft& draft) {
    Json manifest = draft.manifest;
    manifest.update({{"version", 1}, {"projector_resolution", {draft.size.width, draft.size.height}}});
    std::int64_t top = -1;
    for (const Region& region : draft.regions) {
        if (const Json z = region.entry.value("z", Json()); z.is_number()) top = std::max(top, z.get<std::int64_t>());
    }
    std::string layers;
    for (const Region& region : draft.regions) {
        Json entry = region.entry;
        if (!entry.contains("id")) entry["z"] = ++top;
        entry.update({{"mask", region.file}, {"tags", region.tags}});
        entry.erase("id");
        layers += fmt::format("{}    {{\"id\":{},{}", layers.empty() ? "" : ",\n", trimmed(json::line(region.id)),
                              trimmed(json::line(entry)).substr(1));
    }
    // A line for each region, so that a person can read it.
    const std::string rest = json::pretty(manifest);
    return fmt::format("{},\n  \"layers\": [\n{}\n  ]\n}}\n", rest.substr(0, rest.rfind("\n}")), layers);
}

}  // namespace

Result<PackFolder> PackFolder::open(const Path& folder) {
    PackFolder opened;
    opened.folder_ = folder;
    Report report;
    FileStamps unwatched;
    const auto pack = surface::load_pack(folder, report, unwatched);
    if (!pack && !path_exists(folder / "pack.json")) return opened;
    if (!pack)
        return fail(Code::invalid, "{}\nThe pack that is there does not load; mend it, or choose another folder",
                    report.text());

    opened.manifest_text_ = pack->manifest;
    opened.hash_ = pack->hash;
    opened.photo_ = pack->photo;
    opened.depth_ = pack->depth;
    Draft draft = LIMN_TRY(read_outline(pack->manifest, folder));
    for (std::size_t index = 0; index < draft.regions.size(); ++index) {
        Region& region = draft.regions[index];
        const surface::Mask& mask = pack->layers[index].mask;
        const Rect box = surface::bounding_box(mask.coverage());
        region.box = {{box.x0, box.y0}, to_cv(box.size())};
        region.pixels.create(region.box.size(), CV_8U);
        for (int y = box.y0; y < box.y1; ++y) {
            for (int x = box.x0; x < box.x1; ++x)
                region.pixels.at<std::uint8_t>(y - box.y0, x - box.x0) = mask.at(x, y);
        }
        draft.retired.insert(region.id);
    }
    for (const Path& version_folder : opened.history()) {
        for (const Region& region : read_outline(version_folder).value_or(Draft{}).regions)
            draft.retired.insert(region.id);
    }
    opened.pack_ = std::move(draft);
    return opened;
}

cv::Mat PackFolder::photo() const {
    const Image* image = photo_ ? photo_->image() : nullptr;
    return image != nullptr ? to_mat(*image) : cv::Mat();
}

Result<cv::Mat> PackFolder::depth() const {
    cv::Mat depth;
    if (!pack_ || !depth_) return depth;
    surface::FloatImage read = LIMN_TRY(surface::read_depth_file(*depth_, pack_->size));
    cv::Mat(to_cv(read.size), CV_32F, read.values.data()).convertTo(depth, CV_16U, 65535);
    return depth;
}

std::vector<Path> PackFolder::history() const {
    std::vector<Path> version_folders = entries_of(folder_ / ".history");
    std::erase_if(version_folders, [](const Path& version_folder) {
        return version_folder.filename() == "undone" || !path_exists(version_folder / "pack.json");
    });
    return version_folders;
}

Result<FolderLock> PackFolder::lock() const {
    // The pack's own folder may be the show's, which a running engine keeps locked.
    const Path masks_folder = folder_ / "masks";
    std::error_code problem;
    fs::create_directories(masks_folder, problem);
    if (problem) return fail(Code::system, "{}: cannot make it: {}", masks_folder.string(), problem.message());
    FolderLock held = LIMN_TRY(FolderLock::take(masks_folder));
    if (read_text(folder_ / "pack.json", limits::json_bytes).value_or(manifest_text_) != manifest_text_)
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
        writes.emplace_back([&] { return write_file(folder_ / region.file, png_of(region.mask(draft.size))); });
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

Result<> PackFolder::commit(const Draft& draft, const std::string& manifest, const Path& version_folder) const {
    const Draft none;
    const Draft& old = pack_ ? *pack_ : none;
    if (pack_) {
        // The file is copied as it is, since it may have comments.
        const auto identity = read_file(folder_ / "identity.json", limits::json_bytes);
        LIMN_TRY(write_file(version_folder / "identity.json", identity.value_or(old.identity.text())));
        LIMN_TRY(write_file(version_folder / "pack.json", manifest_text_));
    }
    LIMN_TRY(write_file(folder_ / "pack.json", manifest));
    if (draft.identity != old.identity) {
        const auto saved = write_file(folder_ / "identity.json", draft.identity.text());
        if (!saved) log::warning(saved.error().message);
    }
    const std::set<Path> kept = files_of(draft);
    for (const Path& file : files_of(old)) {
        if (!kept.contains(file)) move_file(folder_ / file, version_folder / file);
    }
    return {};
}

Result<> PackFolder::save(Draft draft) const {
    const FolderLock held = LIMN_TRY(lock());
    std::vector<Path> version_folders = history();
    const long last = version_folders.empty() ? 0 : std::strtol(version_folders.back().filename().c_str(), nullptr, 10);
    version_folders.push_back(folder_ / ".history" / fmt::format("{:06}", last + 1));

    std::vector<Path> written{version_folders.back()};
    Result<> saved = write_pictures(draft, written).and_then([&] {
        return commit(draft, manifest_of(draft), version_folders.back());
    });
    version_folders.resize(version_folders.size() - std::min(version_folders.size(), max_undos));
    std::error_code ignored;
    for (const Path& unwanted : saved ? version_folders : written) fs::remove_all(unwanted, ignored);
    return saved;
}

Result<Draft> PackFolder::previous() const {
    const std::vector<Path> version_folders = history();
    if (version_folders.empty() || !pack_)
        return fail(Code::not_found, "{}: has no earlier version to go back to", folder_.string());
    Draft draft = LIMN_TRY(read_outline(version_folders.back()));
    const surface::Identity then = std::exchange(draft.identity, pack_->identity);
    const std::vector<std::string_view> present = pack_->ids();
    for (const auto& [id, label] : then.labels) {
        if (!std::ranges::contains(present, id)) draft.identity.labels[id] = label;
    }
    for (const auto& [name, members] : then.groups) {
        // The whole group is restored, since a merge may have replaced the member that comes back.
        if (std::ranges::any_of(members, [&](const std::string& id) { return !std::ranges::contains(present, id); }))
            draft.identity.groups[name] = members;
    }
    draft.forget_lost();
    return draft;
}

Result<> PackFolder::restore(const Draft& previous) const {
    const FolderLock held = LIMN_TRY(lock());
    const Path version_folder = history().back();
    const std::string manifest = LIMN_TRY(read_text(version_folder / "pack.json", limits::json_bytes));
    for (const Path& file : files_of(previous)) {
        if (path_exists(version_folder / file) && path_exists(folder_ / file)) LIMN_TRY(set_aside(folder_ / file));
        move_file(version_folder / file, folder_ / file);
    }
    const Path undone = version_folder.parent_path() / "undone";
    std::error_code ignored;
    fs::remove_all(undone, ignored);
    LIMN_TRY(commit(previous, manifest, undone));
    fs::remove_all(version_folder, ignored);
    return {};
}

}  // namespace limn::prep
