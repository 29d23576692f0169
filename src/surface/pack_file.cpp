#include "surface/pack_file.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

#include "base/json.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace limn::surface {
namespace {

/// What the manifest says about a layer's pixels.
struct MaskEntry {
    json::Node node;
    Path file;  // Empty if the manifest names none.
    std::optional<Placement> placement;
};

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
    if (const auto checked = check_size(width, height); !checked) {
        node.error(checked.error().message);
        return std::nullopt;
    }
    return Size{static_cast<int>(width), static_cast<int>(height)};
}

std::optional<Placement> read_placement(const json::Node& layer, Size size) {
    const auto box = layer["bbox"].is_set() ? layer["bbox"].numbers(4) : std::vector<double>();
    const auto centroid = layer["centroid"].is_set() ? layer["centroid"].numbers(2) : std::vector<double>();
    if (box.empty() || centroid.empty()) return std::nullopt;
    const auto to_uv = [&](double x, double y) { return Uv{x / size.width, y / size.height}; };
    return Placement{
        .min = to_uv(box[0], box[1]), .max = to_uv(box[2], box[3]), .centroid = to_uv(centroid[0], centroid[1])};
}

Layer read_layer(const json::Node& node, const Pack& so_far) {
    node.expect_object({"id", "mask", "label", "tags", "bbox", "centroid", "z", "area_px", "parent", "source_box"});
    Layer layer{.id = node["id"].string(), .label = node["label"].string(""), .z = node["z"].integer(0)};
    for (const json::Node& tag : node["tags"].items()) layer.tags.push_back(tag.string());
    if (node["id"].is_string() && so_far.find_layer(layer.id)) {
        node["id"].error(fmt::format("the layer id {} is used twice; each must be unique", quote(layer.id)));
    }
    return layer;
}

std::vector<Slice> read_members(const json::Node& list, const Pack& pack, Severity if_unknown) {
    std::vector<Slice> members;
    for (const json::Node& member : list.items()) {
        const std::string id = member.string();
        if (const auto slice = pack.find_layer(id)) {
            members.push_back(*slice);
        } else if (member.is_string()) {
            member.unknown("layer id", id, pack.layer_ids(), if_unknown);
        }
    }
    return members;
}

Result<Mask> read_mask(const Path& file, Size size) {
    Image image = LIMN_TRY(read_image(file));
    if (image.size != size) {
        return fail(Code::invalid, "{}: is {}x{}, but the pack's projector_resolution is {}x{}", file.string(),
                    image.size.width, image.size.height, size.width, size.height);
    }
    return Mask(to_grey(std::move(image)));
}

void read_masks(const std::vector<MaskEntry>& entries, const json::Node& layers, Pack& pack) {
    std::vector<Result<Mask>> masks(entries.size());
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> stored_bytes = 0;
    const auto work = [&] {
        for (std::size_t i = next++; i < entries.size() && stored_bytes <= limits::gpu_bytes; i = next++) {
            if (!entries[i].file.empty()) masks[i] = read_mask(entries[i].file, pack.size);
            if (masks[i]) stored_bytes += masks[i]->stored_bytes();
        }
    };
    // Few threads: each may hold a 256 MB image, and a show may be playing.
    std::vector<std::thread> workers(std::clamp(std::thread::hardware_concurrency(), 1U, 4U));
    for (std::thread& worker : workers) worker = std::thread(work);
    for (std::thread& worker : workers) worker.join();

    if (stored_bytes > limits::gpu_bytes) {
        layers.error(fmt::format("the masks need more than the GPU memory budget of {} MB",
                                 limits::gpu_bytes / limits::megabyte));
    }
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (!masks[i]) {
            entries[i].node.error(masks[i].error().message);
            continue;
        }
        pack.layers[i].mask = *std::move(masks[i]);
        pack.layers[i].placement = entries[i].placement.value_or(pack.layers[i].mask.placement());
    }
}

/// The sidecar outlives the cuts of the surface that it names, so nothing in it may keep a pack from loading.
void merge_identity(const Path& file, Pack& pack, Report& report) {
    if (!path_exists(file)) return;
    Report problems;
    std::vector<Group> groups;
    std::vector<std::pair<Slice, std::string>> labels;
    if (const auto document = json::Document::read(file, problems)) {
        const json::Node root = document->root();
        root.expect_object({"version", "groups", "labels"});
        if (root["version"].is_set()) root["version"].expect_version_1();
        for (const auto& [id, members] : root["groups"].members()) {
            groups.push_back({.id = id, .members = read_members(members, pack, Severity::warning)});
        }
        for (const auto& [id, label] : root["labels"].members()) {
            if (const auto slice = pack.find_layer(id)) {
                labels.emplace_back(*slice, label.string());
            } else {
                label.unknown("layer id", id, pack.layer_ids(), Severity::warning);
            }
        }
    }
    report.append(problems, Severity::warning);
    if (problems.failed()) {
        report.warning(file.string() + ": is ignored; the pack's own groups and labels are used");
        return;
    }
    for (Group& group : groups) {
        const auto same = std::ranges::find(pack.groups, group.id, &Group::id);
        (same != pack.groups.end() ? *same : pack.groups.emplace_back()) = std::move(group);
    }
    for (auto& [slice, label] : labels) pack.layers[slice].label = std::move(label);
}

}  // namespace

std::optional<Pack> load_pack(const Path& folder, Report& report, FileStamps& files) {
    const std::size_t errors_before = report.error_count();
    const auto document = read_manifest(folder, report, files);
    if (!document) return std::nullopt;
    const json::Node root = document->root();
    root.expect_object(
        {"version", "projector_resolution", "surface", "source_capture", "references", "layers", "groups"});
    if (!root["version"].expect_version_1()) return std::nullopt;
    const auto size = read_size(root["projector_resolution"]);
    if (!size) return std::nullopt;

    Pack pack{.size = *size};
    std::vector<MaskEntry> entries;
    const json::Node layers = root["layers"];
    if (!layers.is_array() || layers.items().empty()) {
        layers.expected("a list of at least one layer");
        return std::nullopt;
    }
    for (const json::Node& node : layers.items(limits::regions)) {
        pack.layers.push_back(read_layer(node, pack));
        const json::Node mask = node["mask"];
        const Path file = files.note(folder / mask.string());
        entries.push_back(
            {.node = mask, .file = mask.is_string() ? file : "", .placement = read_placement(node, *size)});
    }
    if (pack.layers.empty()) return std::nullopt;
    for (const json::Node& node : root["groups"].items()) {
        node.expect_object({"id", "members"});
        pack.groups.push_back(
            {.id = node["id"].string(), .members = read_members(node["members"], pack, Severity::error)});
    }
    read_masks(entries, layers, pack);
    merge_identity(files.note(folder / "identity.json"), pack, report);
    if (report.error_count() > errors_before) return std::nullopt;
    return pack;
}

}  // namespace limn::surface
