#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>

#include "gpu/picture.hpp"
#include "scene/wgsl_text.hpp"
#include "surface/edge_lines.hpp"

namespace limn::render {

/// One pack's maps on the GPU, as surface.wgsl reads them. Each is made when it is first asked for, and then kept. For
/// any thread but the render thread.
class SurfaceMaps {
public:
    using Map = scene::SurfaceMap;
    using Texture = std::shared_ptr<const gpu::Picture>;
    static constexpr std::size_t map_count = 6;
    /// In the order of scene::SurfaceMap.
    using Textures = std::array<Texture, map_count>;

    /// The device must outlive it.
    SurfaceMaps(gpu::Device& device, std::shared_ptr<const surface::Pack> pack)
        : device_(device), pack_(std::move(pack)) {}

    [[nodiscard]] static scene::SurfaceMapSet all();

    /// Slow for each map that is new. One that is not needed, or that the pack has nothing for, is one texel of its
    /// default. A file that cannot be used adds a warning to the report.
    [[nodiscard]] Result<Textures> textures(const scene::SurfaceMapSet& needed, Report& report);

    /// How many maps have been made from the pack, and the GPU memory that they take.
    [[nodiscard]] std::size_t made_count() const { return made_count_; }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    Result<> make_from_photo(const scene::SurfaceMapSet& needed, Textures& wanted, Report& report);
    Result<> make_from_edges(const scene::SurfaceMapSet& needed, Textures& wanted);
    Result<> make_from_depth(const scene::SurfaceMapSet& needed, Textures& wanted, Report& report);
    [[nodiscard]] Texture& slot(Map map) { return made_[std::to_underlying(map)]; }
    Result<> upload(Map map, Size size, std::span<const std::byte> texels);

    gpu::Device& device_;
    std::shared_ptr<const surface::Pack> pack_;
    std::atomic<std::size_t> made_count_ = 0;
    std::atomic<std::size_t> bytes_ = 0;
    Textures made_;

    // Each mutex guards two of the maps and the members after it, so a thread waits only for work that it needs.
    std::mutex photo_mutex_;
    std::mutex edges_mutex_;
    std::optional<surface::EdgeLines> lines_;
    std::mutex depth_mutex_;
    Report depth_report_;
    bool is_flat_ = false;
};

}  // namespace limn::render
