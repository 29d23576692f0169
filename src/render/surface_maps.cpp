#include "render/surface_maps.hpp"

#include <bit>
#include <future>

#include "gpu/upload.hpp"
#include "surface/depth_map.hpp"
#include "surface/detail_map.hpp"
#include "surface/edge_maps.hpp"

namespace limn::render {
namespace {

using scene::SurfaceMap;

/// For a value from 0 to 65504. Scaling moves its exponent to where a half float has it.
constexpr std::uint16_t to_half(float value) {
    return (std::bit_cast<std::uint32_t>(value * 0x1p-112F) + 0x1000) >> 13;
}

struct MapFormat {
    WGPUTextureFormat format;
    /// The one texel of a pack with no such map, low byte first.
    std::array<std::uint16_t, 4> default_texel;
};

/// In the order of SurfaceMap.
constexpr std::array<MapFormat, SurfaceMaps::map_count> map_formats{{
    {WGPUTextureFormat_R8Unorm, {static_cast<std::uint16_t>(0.01F + (1 / surface::detail_step))}},
    {WGPUTextureFormat_RGBA8UnormSrgb, {0xFFFF, 0xFFFF}},
    {WGPUTextureFormat_R8Unorm, {0}},
    {WGPUTextureFormat_RGBA16Float, {to_half(2 * limits::canvas_side_px), 0, 0, 0}},
    {WGPUTextureFormat_R16Float, {to_half(surface::flat_depth)}},
    {WGPUTextureFormat_RG8Unorm, {0x8080}},
}};

Result<SurfaceMaps::Texture> default_map(gpu::Device& device, const MapFormat& map) {
    gpu::Picture picture = LIMN_TRY(gpu::Picture::create(device, "a map's default", {1, 1}, map.format));
    picture.write(0, {reinterpret_cast<const std::uint8_t*>(map.default_texel.data()), picture.bytes()});
    return std::make_shared<gpu::Picture>(std::move(picture));
}

Image with_opaque_alpha(const Image& rgb) {
    Image rgba = Image::blank(rgb.size, 4);
    surface::for_each_band(rgb.size, [&](int first, int end) {
        const std::uint8_t* from = rgb.at(0, first);
        std::uint8_t* to = rgba.at(0, first);
        for (std::size_t left = Size{rgb.size.width, end - first}.area(); left > 0; --left, from += 3, to += 4) {
            to[0] = from[0];
            to[1] = from[1];
            to[2] = from[2];
            to[3] = 255;
        }
    });
    return rgba;
}

std::vector<std::uint16_t> line_texels(const surface::EdgeLines& lines, Size canvas) {
    constexpr float max_half = 65504;
    std::vector<std::uint16_t> texels(4 * lines.size.area());
    surface::find_nearest_lines(lines, canvas, [&](int y, std::span<const surface::NearestLine> row) {
        std::uint16_t* texel = &texels[4 * row.size() * y];
        for (const auto& [distance, along, length, seed] : row) {
            for (const float value : {distance, along, std::min(length, max_half), seed}) *texel++ = to_half(value);
        }
    });
    return texels;
}

template <class T>
std::span<const std::byte> bytes_of(const std::vector<T>& values) {
    return std::as_bytes(std::span(values));
}

}  // namespace

scene::SurfaceMapSet SurfaceMaps::all() {
    return {Map::detail, Map::color, Map::edge, Map::line, Map::depth, Map::normal};
}

Result<> SurfaceMaps::upload(Map map, Size size, std::span<const std::byte> texels) {
    const gpu::ContentScope content_scope;
    gpu::Picture picture = LIMN_TRY(
        gpu::Picture::create(device_, "a map of the surface", size, map_formats[std::to_underlying(map)].format));
    LIMN_TRY(gpu::upload_once(device_, picture, texels));
    ++made_count_;
    bytes_ += picture.bytes();
    slot(map) = std::make_shared<gpu::Picture>(std::move(picture));
    return {};
}

Result<> SurfaceMaps::make_from_photo(const scene::SurfaceMapSet& needed, Textures& wanted, Report& report) {
    if (!pack_->photo) return {};
    report.append(pack_->photo->report());
    const Image* photo = pack_->photo->image();
    if (photo == nullptr) return {};
    for (const Map map : {Map::detail, Map::color}) {
        if (!needed.contains(map)) continue;
        const std::scoped_lock lock(photo_mutex_);
        if (!slot(map)) {
            const Image image = map == Map::detail ? surface::detail_map(*photo) : with_opaque_alpha(*photo);
            LIMN_TRY(upload(map, image.size, bytes_of(image.bytes)));
        }
        wanted[std::to_underlying(map)] = slot(map);
    }
    return {};
}

Result<> SurfaceMaps::make_from_edges(const scene::SurfaceMapSet& needed, Textures& wanted) {
    const std::scoped_lock lock(edges_mutex_);
    if (!lines_) lines_ = surface::find_edge_lines(*pack_);
    const surface::EdgeLines& lines = *lines_;
    if (lines.lines.empty()) return {};
    if (needed.contains(Map::edge) && !slot(Map::edge))
        LIMN_TRY(upload(Map::edge, lines.size, bytes_of(surface::edge_map(lines).bytes)));
    if (needed.contains(Map::line) && !slot(Map::line))
        LIMN_TRY(upload(Map::line, lines.size, bytes_of(line_texels(lines, pack_->size))));
    for (const Map map : {Map::edge, Map::line}) wanted[std::to_underlying(map)] = slot(map);
    return {};
}

Result<> SurfaceMaps::make_from_depth(const scene::SurfaceMapSet& needed, Textures& wanted, Report& report) {
    const std::scoped_lock lock(depth_mutex_);
    const auto is_missing = [&](Map map) { return needed.contains(map) && !slot(map); };
    if (!is_flat_ && (is_missing(Map::depth) || is_missing(Map::normal))) {
        const std::optional<surface::FloatImage> depth = surface::depth_map(*pack_, depth_report_);
        is_flat_ = !depth;
        if (depth && is_missing(Map::depth)) {
            std::vector<std::uint16_t> texels(depth->values.size());
            std::ranges::transform(depth->values, texels.begin(), [](float value) { return to_half(value); });
            LIMN_TRY(upload(Map::depth, depth->size, bytes_of(texels)));
        }
        if (depth && is_missing(Map::normal))
            LIMN_TRY(upload(Map::normal, depth->size, bytes_of(surface::normal_map(*depth).bytes)));
    }
    report.append(depth_report_);
    for (const Map map : {Map::depth, Map::normal}) wanted[std::to_underlying(map)] = slot(map);
    return {};
}

Result<SurfaceMaps::Textures> SurfaceMaps::textures(const scene::SurfaceMapSet& needed, Report& report) {
    const auto needs = [&](Map a, Map b) { return needed.contains(a) || needed.contains(b); };
    Textures wanted;
    // Most of the time goes on decoding two files, and on steps that one thread does, so the groups are made at once.
    Report depth_report;
    std::vector<std::future<Result<>>> others;
    if (needs(Map::depth, Map::normal))
        others.push_back(std::async(std::launch::async, [&] { return make_from_depth(needed, wanted, depth_report); }));
    if (needs(Map::edge, Map::line))
        others.push_back(std::async(std::launch::async, [&] { return make_from_edges(needed, wanted); }));
    if (needs(Map::detail, Map::color) || needs(Map::edge, Map::line))
        LIMN_TRY(make_from_photo(needed, wanted, report));
    for (std::future<Result<>>& other : others) LIMN_TRY(other.get());
    report.append(depth_report);

    for (std::size_t map = 0; map < map_count; ++map) {
        if (!wanted[map]) wanted[map] = LIMN_TRY(default_map(device_, map_formats[map]));
    }
    return wanted;
}

}  // namespace limn::render
