#include "surface/pack_file.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <atomic>
#include <functional>
#include <mutex>
#include <thread>

#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/json.hpp"

namespace limn::surface {
namespace {

/// Gives a mask file's bytes. Called from several threads.
using MaskSource = std::function<Result<std::string>(Slice, const Path&)>;
/// Gives the bytes of the map with this key in the manifest. An archive gives none for a map that it was made without.
using MapSource = std::function<Result<std::string>(const std::string& key, const Path&)>;

std::optional<json::Document> read_manifest(const Path& folder, Report& report, FileStamps& files) {
    const Path manifest = files.note(folder / "pack.json");
    if (path_exists(manifest)) return json::Document::read(manifest, report);

    // A show's own scene.json may stand here too, and is no manifest.
    const Path old_name = files.note(folder / "scene.json");
    Report ignored;
    const auto candidate = json::Document::read(old_name, ignored);
    if (!candidate || candidate->root()["layers"].is_missing()) return json::Document::read(manifest, report);
    report.warning(old_name.string() + ": is read as the pack's manifest; rename it to pack.json");
    return json::Document::read(old_name, report);
}

std::optional<Size> read_size(const json::Node& node) {
    const auto sides = node.is_array() ? node.items() : std::vector<json::Node>();
    if (sides.size() != 2 || !sides[0].is_number() || !sides[1].is_number()) {
        node.expected("[width, height] in pixels");
        return std::nullopt;
    }
    const std::int64_t width = sides[0].integer();
    const std::int64_t height = sides[1].integer();
    if (const auto checked = check_canvas_size(width, height); !checked) {
        node.error(checked.error().message);
        return std::nullopt;
    }
    return Size{static_cast<int>(width), static_cast<int>(height)};
}

std::optional<std::array<int, 2>> read_mask_corner(const json::Node& node) {
    if (!node.is_set()) return std::nullopt;
    const auto sides = node.is_array() ? node.items() : std::vector<json::Node>();
    if (sides.size() != 2) {
        node.expected("[x, y] in whole pixels");
        return std::array{0, 0};
    }
    constexpr int max_px = limits::canvas_side_px;
    return std::array{sides[0].integer_in(-max_px, max_px), sides[1].integer_in(-max_px, max_px)};
}

Layer read_layer(const json::Node& node, const Pack& so_far) {
    node.expect_object({"id", "mask", "mask_at", "label", "tags", "bbox", "centroid", "z", "relief", "area_px",
                        "parent", "source_box", "outline"});
    const auto stated = [&](std::string_view key, std::size_t count) {
        return node[key].is_set() ? node[key].numbers(count) : std::vector<double>();
    };
    Layer layer{.id = node["id"].string(),
                .z = node["z"].integer(0),
                .relief = node["relief"].is_set() ? node["relief"].number_in(-1, 1) : 0,
                .stated_bbox = stated("bbox", 4),
                .stated_centroid = stated("centroid", 2),
                .source_box = stated("source_box", 4),
                .mask_path = node["mask"].string(),
                .mask_at = read_mask_corner(node["mask_at"])};
    if (!layer.source_box.empty() && !layer.has_source_box())
        node["source_box"].warning("is empty or inverted, so images are placed in the region's own box");
    if (node["label"].is_set()) layer.label = node["label"].string();
    for (const json::Node& tag : node["tags"].items()) layer.tags.push_back(tag.string());
    if (node["id"].is_string() && so_far.find_layer(layer.id)) {
        node["id"].error(fmt::format("the layer id {} is used twice; each must be unique", quote(layer.id)));
    }
    return layer;
}

Group read_group(const json::Node& node, const Pack& pack) {
    node.expect_object({"id", "members"});
    Group group{.id = node["id"].string()};
    for (const json::Node& member : node["members"].items()) {
        if (const auto slice = member.choice<Slice>("layer id", pack.layer_ids())) group.members.push_back(*slice);
    }
    return group;
}

Placement placement_of(const Layer& layer, Size size) {
    const std::vector<double>& box = layer.stated_bbox;
    const std::vector<double>& centroid = layer.stated_centroid;
    if (box.empty() || centroid.empty()) return layer.mask.placement();
    const auto to_uv = [&](double x, double y) { return Uv{x / size.width, y / size.height}; };
    return {.min = to_uv(box[0], box[1]), .max = to_uv(box[2], box[3]), .centroid = to_uv(centroid[0], centroid[1])};
}

Result<Mask> decode_mask(const Layer& layer, Size size, const Pack* earlier) {
    if (earlier != nullptr && earlier->size == size) {
        const auto same = std::ranges::find_if(earlier->layers, [&](const Layer& other) {
            return other.mask_at == layer.mask_at && other.mask_file == layer.mask_file;
        });
        if (same != earlier->layers.end()) return same->mask;
    }
    Image image = LIMN_TRY(decode_image(layer.mask_file));
    LIMN_TRY(check_canvas_size(image.size.width, image.size.height));
    if (const auto& at = layer.mask_at) return Mask(to_grey(std::move(image)), (*at)[0], (*at)[1], size);
    if (image.size != size) {
        return fail(Code::invalid, "is {}x{}, but the pack's projector_resolution is {}x{}", image.size.width,
                    image.size.height, size.width, size.height);
    }
    return Mask(to_grey(std::move(image)));
}

void read_masks(Pack& pack, const json::Node& layers, const Path& folder, const MaskSource& source,
                const Pack* earlier) {
    const auto read_mask = [&](Slice slice) -> Result<> {
        Layer& layer = pack.layers[slice];
        const Path file = folder / layer.mask_path;
        layer.mask_file = LIMN_TRY(source(slice, file));
        Result<Mask> mask = decode_mask(layer, pack.size, earlier);
        if (!mask) return std::unexpected(mask.error().within(file.string()));
        layer.mask = *std::move(mask);
        layer.placement = placement_of(layer, pack.size);
        return {};
    };
    std::vector<Result<>> results(pack.layers.size());
    std::atomic<Slice> next = 0;
    std::atomic<std::size_t> bytes = 0;
    const auto work = [&] {
        for (Slice slice = next++; slice < results.size() && bytes <= limits::gpu_bytes; slice = next++) {
            results[slice] = read_mask(slice);
            bytes += std::max(pack.layers[slice].mask.stored_bytes(), pack.layers[slice].mask_file.size());
        }
    };
    // Each may hold a whole RGBA image.
    const std::size_t affordable = std::min<std::size_t>(1024 * limits::megabyte / (4 * pack.size.area()), 12);
    std::vector<std::thread> workers(std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, affordable));
    for (std::thread& worker : workers) worker = std::thread(work);
    for (std::thread& worker : workers) worker.join();

    if (bytes > limits::gpu_bytes) {
        layers.error(
            fmt::format("the masks need more than the memory budget of {} MB", limits::gpu_bytes / limits::megabyte));
    }
    const std::vector<json::Node> nodes = layers.items();
    for (Slice slice = 0; slice < results.size(); ++slice) {
        const json::Node mask = nodes[slice]["mask"];
        if (!results[slice] && mask.is_string()) mask.error(results[slice].error().message);
    }
}

/// Whether a file is a whole PNG of this size, by its header and its end.
bool is_whole_png_of_size(std::string_view file, Size size) {
    constexpr std::size_t size_offset = 16;
    std::string sides;
    for (const int side : {size.width, size.height})
        sides += {0, 0, static_cast<char>(side >> 8), static_cast<char>(side & 0xFF)};
    return picture_kind(file) == PictureKind::png && file.size() > size_offset &&
           file.substr(size_offset).starts_with(sides) && file.substr(file.size() - 8).starts_with("IEND");
}

/// The show can play without a map, so one that cannot be read only warns.
void read_maps(Pack& pack, const json::Node& root, const Path& folder, const MapSource& source) {
    const auto read_map = [&](const std::string& key) -> std::optional<MapFile> {
        if (!root[key].is_string()) return std::nullopt;
        const Path file = folder / replaced(root[key].string(), "\\", "/");
        auto bytes = source(key, file);
        if (bytes && !bytes->empty()) return MapFile{.key = key, .origin = file, .bytes = *std::move(bytes)};
        if (!bytes) root[key].warning(bytes.error().message + "; it is not used");
        return std::nullopt;
    };
    std::vector<MapFile> photos;
    for (const char* key : {"source_capture", "surface"}) {
        if (auto file = read_map(key)) photos.push_back(*std::move(file));
        // This one is sure to be chosen, so each look need not keep the other.
        if (!photos.empty() && is_whole_png_of_size(photos.back().bytes, pack.size)) break;
    }
    if (!photos.empty()) pack.photo = std::make_shared<Photo>(pack.size, std::move(photos));
    if (root["depth"].is_set() && !root["depth"].is_string()) root["depth"].expected("the path of a PNG");
    pack.depth = read_map("depth");
}

/// All but the masks and the maps.
std::optional<Pack> read_outline(const json::Document& manifest) {
    const json::Node root = manifest.root();
    root.expect_object(
        {"version", "projector_resolution", "surface", "source_capture", "depth", "references", "layers", "groups"});
    if (!root["version"].expect_version_1()) return std::nullopt;
    const auto size = read_size(root["projector_resolution"]);
    if (!size) return std::nullopt;
    const json::Node layers = root["layers"];
    if (!layers.is_array() || layers.raw().empty()) {
        layers.expected("a list of at least one layer");
        return std::nullopt;
    }
    Pack pack{.size = *size, .manifest = manifest.text()};
    for (const json::Node& node : layers.items(limits::regions)) pack.layers.push_back(read_layer(node, pack));
    if (pack.layers.empty()) return std::nullopt;
    for (const json::Node& node : root["groups"].items()) pack.groups.push_back(read_group(node, pack));
    return pack;
}

std::optional<Pack> read_pack(const json::Document& manifest, const Path& folder, const MaskSource& source,
                              const MapSource& map_source, Report& report, const Pack* earlier = nullptr) {
    const std::size_t errors_before = report.error_count();
    auto pack = read_outline(manifest);
    if (!pack) return std::nullopt;
    read_masks(*pack, manifest.root()["layers"], folder, source, earlier);
    read_maps(*pack, manifest.root(), folder, map_source);
    if (report.error_count() > errors_before) return std::nullopt;
    pack->hash = fnv1a64(pack->manifest);
    for (const Layer& layer : pack->layers) pack->hash = fnv1a64(layer.mask_file, pack->hash);
    for (const MapFile* map : pack->map_files()) pack->hash = fnv1a64(map->bytes, pack->hash);
    return pack;
}

}  // namespace

std::optional<Pack> load_pack(const Path& folder, Report& report, FileStamps& files, const Pack* earlier) {
    const auto manifest = read_manifest(folder, report, files);
    if (!manifest) return std::nullopt;
    std::mutex files_mutex;
    const auto from_disk = [&](Slice, const Path& file) {
        std::unique_lock lock(files_mutex);
        files.note(file);
        lock.unlock();
        return read_file(file, limits::image_file_bytes);
    };
    const auto map_from_disk = [&](const std::string&, const Path& file) -> Result<std::string> {
        auto bytes = read_file(files.note(file), limits::image_file_bytes);
        if (bytes && bytes->empty()) return fail(Code::invalid, "{}: is empty", file.string());
        return bytes;
    };
    return read_pack(*manifest, folder, from_disk, map_from_disk, report, earlier);
}

std::string archive_of(const Pack& pack) {
    auto files = nlohmann::json::array({pack.manifest});
    for (const Layer& layer : pack.layers)
        files.push_back(nlohmann::json::binary({layer.mask_file.begin(), layer.mask_file.end()}));
    // The maps come last, by their keys.
    nlohmann::json maps;
    for (const MapFile* map : pack.map_files())
        maps[map->key] = nlohmann::json::binary({map->bytes.begin(), map->bytes.end()});
    if (!maps.is_null()) files.push_back(std::move(maps));
    std::string archive;
    nlohmann::json::to_cbor(files, archive);
    return archive;
}

std::optional<Pack> load_archive(std::string_view bytes, const Path& file, Report& report) {
    const auto files = nlohmann::json::from_cbor(bytes, true, false);
    if (!files.is_array() || files.empty() || !files[0].is_string()) {
        report.error(file.string() + ": is damaged");
        return std::nullopt;
    }
    const auto from_archive = [&](Slice slice, const Path&) -> Result<std::string> {
        if (slice + 1 >= files.size() || !files[slice + 1].is_binary()) return "";
        return std::string(files[slice + 1].get_binary().begin(), files[slice + 1].get_binary().end());
    };
    const auto map_from_archive = [&](const std::string& key, const Path&) -> Result<std::string> {
        const auto map = files.back().find(key);
        if (map == files.back().end() || !map->is_binary()) return "";
        return std::string(map->get_binary().begin(), map->get_binary().end());
    };
    const auto manifest = json::Document::parse(files[0].get<std::string>(), file.string(), report);
    return manifest ? read_pack(*manifest, file, from_archive, map_from_archive, report) : std::nullopt;
}

}  // namespace limn::surface
