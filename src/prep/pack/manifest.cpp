#include "prep/pack/manifest.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/json.hpp"

namespace limn::prep {
namespace {

using Json = nlohmann::json;

/// Outlines past this are left out, since a manifest over the limit would not load. Those regions can still be traced.
constexpr std::size_t max_bytes_with_outlines = limits::json_bytes / 2;

}  // namespace

Result<Draft> read_manifest(const std::string& manifest, const Path& folder) {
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

Result<Draft> read_manifest(const Path& folder) {
    return read_manifest(LIMN_TRY(read_text(folder / "pack.json", limits::json_bytes)), folder);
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
        if (layers.size() + json::line(entry).size() > max_bytes_with_outlines) entry.erase("outline");
        layers += fmt::format("{}    {{\"id\":{},{}", layers.empty() ? "" : ",\n", trimmed(json::line(region.id)),
                              trimmed(json::line(entry)).substr(1));
    }
    // A line for each region, so that a person can read it.
    const std::string rest = json::pretty(manifest);
    return fmt::format("{},\n  \"layers\": [\n{}\n  ]\n}}\n", rest.substr(0, rest.rfind("\n}")), layers);
}

}  // namespace limn::prep
